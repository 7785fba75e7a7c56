#pragma once

#include "model/sampled_stack.h"

#include <cstdint>
#include <vector>

namespace cyclesight {

class FirmwareImage;

struct CallChain {
    std::vector<std::uint32_t> callers; ///< Return addresses, innermost first. The Thumb bit may be set.
    bool complete = false;              ///< It reaches the outermost function of its task or interrupt.
};

/// Finds the callers of a stack of the form Raw. It accepts any values, and may run on any thread.
CallChain unwind(const FirmwareImage &image, const SampledStack &stack);

/// Whether an interrupt that was held up by masking would be taken at this address.
bool followsUnmasking(const FirmwareImage &image, std::uint32_t pc);

} // namespace cyclesight

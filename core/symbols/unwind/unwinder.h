#pragma once

#include "model/sampled_stack.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace cyclesight {

class FirmwareImage;

struct CallChain {
    std::vector<std::uint32_t> callers; ///< Return addresses, innermost first. The Thumb bit may be set.
    bool complete = false;              ///< It reaches the outermost function of its task or interrupt.
};

/// Finds the callers of a stack of the form Raw. It accepts any values, and may run on any thread.
CallChain unwind(const FirmwareImage &image, const SampledStack &stack);

/// The instruction that unmasked interrupts, if one that was held up would be taken at `pc`.
std::optional<std::uint32_t> unmaskingBefore(const FirmwareImage &image, std::uint32_t pc);

/// The WFI or WFE instruction, if a core that slept in it would be found at `pc`.
std::optional<std::uint32_t> sleepBefore(const FirmwareImage &image, std::uint32_t pc);

} // namespace cyclesight

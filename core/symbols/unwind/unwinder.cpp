#include "symbols/unwind/unwinder.h"

namespace cyclesight {

CallChain unwind(const FirmwareImage & /*image*/, const SampledStack & /*stack*/)
{
    return {};
}

bool followsUnmasking(const FirmwareImage & /*image*/, std::uint32_t /*pc*/)
{
    return false;
}

} // namespace cyclesight

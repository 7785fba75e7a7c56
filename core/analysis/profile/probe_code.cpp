#include "analysis/profile/probe_code.h"

#include "probe_files.h"
#include "symbols/firmware_image.h"

#include <algorithm>

namespace cyclesight {

ProbeCode::ProbeCode(const FirmwareImage *image)
    : m_linked(image != nullptr && std::ranges::count(image->elf().symbols(), "PERF_Poll", &ElfSymbol::name) != 0)
{
}

ProfileFunction::Kind ProbeCode::kindOf(std::string_view function, std::string_view path) const
{
    using Kind = ProfileFunction::Kind;
    // The firmware may use the prefix too, so the file decides where it is known.
    const std::string_view file = path.substr(path.find_last_of("/\\") + 1);
    if ((!function.starts_with("perf_") && !function.starts_with("PERF_")) ||
        (file.empty() ? !m_linked : std::ranges::count(probeFiles, file) == 0)) {
        return Kind::Named;
    }
    return function == "PERF_Poll" || file == "perf_link.c" ? Kind::Polling : Kind::Probe;
}

} // namespace cyclesight

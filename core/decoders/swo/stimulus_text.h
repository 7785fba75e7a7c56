#pragma once

#include "decoders/swo/itm_parser.h"
#include "model/records.h"

#include <array>
#include <string>

namespace cyclesight::swo {

/// Makes console lines of what the firmware writes to the stimulus ports. Each port has lines of its own. Those of any
/// port but 0 begin with its number, and a write that is not text becomes a line with a hexadecimal number.
class StimulusText {
public:
    void add(const Packet &packet, Records &out);
    /// Ends the unfinished lines.
    void flush(Records &out);

private:
    void endLine(std::size_t port, Records &out);

    std::array<std::string, 32> m_lines;
};

} // namespace cyclesight::swo

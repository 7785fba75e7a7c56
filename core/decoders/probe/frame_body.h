#pragma once

#include "decoders/probe/framing.h"
#include "decoders/probe/samples_record.h"
#include "model/records.h"

#include <array>
#include <map>
#include <optional>

namespace cyclesight::wire {

bool isKnownVersion(std::uint8_t version);

/// Turns the bodies of one link's frames into records.
///
/// A board sends reports only for counters that changed, and lists the others. This repeats their last report, unless
/// a lost frame may have held a newer one.
class BodyReader {
public:
    /// Appends the Frame, with `bytes` at 0, and then its records. If the body contradicts itself, returns false and
    /// leaves `out` as it was. Its version must be a known one.
    bool read(Bytes body, Records &out);

private:
    struct LastReport {
        record::Report report;
        std::uint64_t doubtfulMark = 0;
        std::uint64_t incompleteMark = 0;
        std::uint64_t losses = 0; ///< The core's count when it arrived.
    };

    struct Core {
        std::optional<std::uint32_t> sequence;
        record::Ticks sentAt = 0;
        std::uint64_t losses = 0;
        std::map<record::Key, LastReport> reports;
        LostSamples lostSamples;
    };

    Core &followSequence(record::Frame &frame, std::uint32_t sequence);

    std::array<Core, 4> m_cores;
};

} // namespace cyclesight::wire

#pragma once

#include "decoders/probe/frame_body.h"
#include "model/records.h"

#include <cstdint>
#include <span>
#include <vector>

namespace cyclesight {

/// Turns the bytes of one link into records. It may attach at any byte, holds less than a kilobyte of them between
/// calls, and never throws on bad input. For one thread.
///
/// Text between frames is passed on as it comes, in any encoding that extends ASCII.
/// The cut frames at the two ends of a stream are a little Noise, not Damage.
class FrameDecoder {
public:
    /// Appends to `out`.
    void feed(std::span<const std::uint8_t> bytes, Records &out);

    /// Ends the stream, as at the end of a file or an unplug. The decoder is then as new.
    void finish(Records &out);

private:
    using Bytes = std::span<const std::uint8_t>;

    void takeChunk(Bytes chunk, Records &out);
    void takeFrame(Bytes body, std::size_t wireBytes, Records &out);
    void takeOther(Bytes bytes, bool beforeFrame, Records &out);
    void takeGarbage(Bytes bytes, Records &out);
    void releasePending(Records &out);

    std::vector<std::uint8_t> m_pending; ///< Since the last zero, less the text that was passed on.
    std::vector<std::uint8_t> m_body;
    wire::BodyReader m_bodies;
    bool m_foundFrame = false;
    bool m_damageCounted = false;   ///< The garbage under way has its Damage already.
    std::size_t m_garbageBytes = 0; ///< Since the last frame, text or Damage.
};

} // namespace cyclesight

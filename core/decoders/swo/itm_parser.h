#pragma once

#include <cstdint>
#include <vector>

/// The packets of Arm's ITM and DWT, as appendix D4 of the ARMv7-M Architecture Reference Manual defines them.
namespace cyclesight::swo {

struct Packet {
    enum class Kind : std::uint8_t {
        Stimulus,        ///< The firmware wrote `size` bytes of `value` to `port`.
        PcSample,        ///< `value` is the PC.
        SleepSample,     ///< The core slept when a sample was due.
        ExceptionEnter,  ///< `value` is the exception's number, here and in the next two.
        ExceptionExit,   ///< Its handler has ended.
        ExceptionResume, ///< The core is back in that handler, or with 0 in thread mode.
        Timestamp,       ///< The time of the packets before it: `value` ticks after the previous time stamp.
        LateTimestamp,   ///< The same, but it or its packet had to wait for the pin.
        Overflow,        ///< The board dropped packets here.
        Unreadable,      ///< Bytes were damaged here.
    };
    Kind kind = Kind::Stimulus;
    std::uint8_t port = 0;
    std::uint8_t size = 0;
    std::uint32_t value = 0;
};

/// What some bytes gave. The format has no checksum, so the counts are the only sign of whether they were read rightly.
struct Parsed {
    std::vector<Packet> packets;
    std::size_t valid = 0; ///< Packets from the firmware or the DWT, also those of no use here, such as watchpoints.
    std::size_t malformed = 0;
};

/// A plain value, so a copy can try bytes out.
class ItmParser {
public:
    void parse(std::uint8_t byte, Parsed &out);

private:
    enum class State : std::uint8_t { Header, Zeros, Payload, Continued };

    void begin(std::uint8_t header, Parsed &out);
    void endPayload(Parsed &out) const;
    void continueWith(std::uint8_t byte, Parsed &out);

    State m_state = State::Header;
    std::uint8_t m_header = 0;
    std::uint8_t m_count = 0; ///< Of the bytes after the header.
    std::uint32_t m_value = 0;
};

} // namespace cyclesight::swo

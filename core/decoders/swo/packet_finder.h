#pragma once

#include "decoders/swo/itm_parser.h"

#include <array>
#include <optional>
#include <string_view>

namespace cyclesight::swo {

/// One way to read the bytes of the pin: as plain ITM packets, or as one stream inside the 16-byte frames of the TPIU.
/// A plain value, so a copy can try bytes out.
class StreamReader {
public:
    /// The first `skip` bytes are the rest of a packet or a frame. Without a `stream`, there are no frames.
    explicit StreamReader(std::size_t skip, std::optional<std::uint8_t> stream = std::nullopt)
        : m_skip(skip), m_wanted(stream)
    {
    }

    Parsed read(std::string_view bytes);
    bool framed() const { return m_wanted.has_value(); }

private:
    void addToFrame(std::uint8_t byte, Parsed &out);
    void unpackFrame(Parsed &out);

    std::size_t m_skip;
    std::optional<std::uint8_t> m_wanted;
    ItmParser m_parser;
    std::array<std::uint8_t, 16> m_frame{};
    std::size_t m_filled = 0;
    std::uint32_t m_lastFour = 0;
    std::uint8_t m_stream = 0;
};

/// Finds the packets in bytes that may begin anywhere, have TPIU frames or not, and lose a byte at any time. It keeps
/// its way of reading for as long as that gives valid packets, and otherwise tries every way.
class PacketFinder {
public:
    /// This many bytes tell the ways apart.
    static constexpr std::size_t windowBytes = 512;

    /// The packets of the next bytes of the stream, or nothing if no way fits them. `last` accepts less evidence
    /// from a stream that is short and had no noise, because no more will come.
    std::optional<std::vector<Packet>> read(std::string_view window, bool last);
    bool inStep() const { return m_reader.has_value(); }

private:
    std::optional<StreamReader> m_reader;
    std::size_t m_bytesWithoutPacket = 0;
    bool m_hadNoise = false;
};

} // namespace cyclesight::swo

#include "decoders/swo/packet_finder.h"

#include <algorithm>
#include <numeric>

namespace cyclesight::swo {
namespace {

constexpr std::size_t frameBytes = 16;

/// Random bytes give about one malformed packet per two valid ones.
bool isPlausible(const Parsed &parsed)
{
    return parsed.malformed * 16 <= parsed.valid;
}

/// Almost any bytes can pass for stimulus packets, so the other kinds count more.
std::ptrdiff_t scoreOf(const Parsed &parsed)
{
    const auto stimuli = std::ranges::count(parsed.packets, Packet::Kind::Stimulus, &Packet::kind);
    return 2 * static_cast<std::ptrdiff_t>(parsed.valid) - stimuli - 8 * static_cast<std::ptrdiff_t>(parsed.malformed);
}

/// The streams that are selected most often, if frames begin at an offset of this parity. ITM is usually stream 1.
std::vector<std::uint8_t> likelyStreams(std::string_view window, std::size_t parity)
{
    constexpr std::size_t firstReserved = 0x70;
    std::array<std::size_t, 128> selections{};
    for (std::size_t index = parity; index < window.size(); index += 2) {
        const auto byte = static_cast<std::uint8_t>(window[index]);
        selections[byte >> 1] += byte & 1;
    }
    std::vector<std::uint8_t> streams(firstReserved - 1);
    std::iota(streams.begin(), streams.end(), std::uint8_t{1});
    std::stable_sort(streams.begin() + 1, streams.end(),
                     [&](std::uint8_t left, std::uint8_t right) { return selections[left] > selections[right]; });
    streams.resize(3);
    std::erase_if(streams, [&](std::uint8_t stream) { return selections[stream] == 0; });
    return streams;
}

/// The simpler ways come first, and win a tie.
std::vector<StreamReader> waysToRead(std::string_view window)
{
    constexpr std::size_t longestPacket = 5;
    std::vector<StreamReader> ways;
    for (std::size_t skip = 0; skip < longestPacket; ++skip) {
        ways.emplace_back(skip);
    }
    const std::array streams{likelyStreams(window, 0), likelyStreams(window, 1)};
    for (std::size_t skip = 0; skip < frameBytes; ++skip) {
        for (const std::uint8_t stream : streams[skip % 2]) {
            ways.emplace_back(skip, stream);
        }
    }
    return ways;
}

} // namespace

Parsed StreamReader::read(std::string_view bytes)
{
    const std::size_t skipped = std::min(m_skip, bytes.size());
    m_skip -= skipped;
    Parsed out;
    for (const char each : bytes.substr(skipped)) {
        if (const auto byte = static_cast<std::uint8_t>(each); m_wanted) {
            addToFrame(byte, out);
        } else {
            m_parser.parse(byte, out);
        }
    }
    return out;
}

void StreamReader::addToFrame(std::uint8_t byte, Parsed &out)
{
    constexpr std::uint32_t frameSync = 0xFFFFFF7F;
    constexpr std::uint32_t padding = 0xFF7F;
    m_lastFour = m_lastFour << 8 | byte;
    m_frame[m_filled++] = byte;
    if (m_lastFour == frameSync) {
        m_filled = 0;
    } else if (m_filled % 2 == 0 && (m_lastFour & 0xFFFF) == padding) {
        m_filled -= 2;
    } else if (m_filled == frameBytes) {
        m_filled = 0;
        unpackFrame(out);
    }
}

/// An even byte with its lowest bit set selects a stream. The last byte has one bit for each even byte: the lowest bit
/// of its data, or whether the selection takes effect only after the next byte.
void StreamReader::unpackFrame(Parsed &out)
{
    const auto take = [&](unsigned byte) {
        if (m_stream == m_wanted) {
            m_parser.parse(static_cast<std::uint8_t>(byte), out);
        }
    };
    for (std::size_t index = 0; index < frameBytes; index += 2) {
        const unsigned spareBit = m_frame.back() >> (index / 2) & 1U;
        const bool selects = (m_frame[index] & 1) != 0;
        const auto selected = static_cast<std::uint8_t>(m_frame[index] >> 1);
        if (!selects) {
            take(m_frame[index] | spareBit);
        } else if (spareBit == 0) {
            m_stream = selected;
        }
        if (index + 2 < frameBytes) {
            take(m_frame[index + 1]);
        }
        m_stream = selects ? selected : m_stream;
    }
}

std::optional<std::vector<Packet>> PacketFinder::read(std::string_view window, bool last)
{
    constexpr std::size_t enoughPackets = 16;
    // Frames that are read from the wrong place may select no stream of ours, and so never give a malformed packet.
    constexpr std::size_t longestSilence = 8 * windowBytes;

    std::optional<Parsed> best;
    const bool wasInStep = inStep();
    if (m_reader) {
        best = m_reader->read(window);
        m_bytesWithoutPacket = best->packets.empty() && best->valid == 0 ? m_bytesWithoutPacket + window.size() : 0;
        if (best->malformed == 0 && m_bytesWithoutPacket == 0) {
            return std::move(best->packets);
        }
        if (!isPlausible(*best) || m_bytesWithoutPacket > longestSilence) {
            best.reset();
            m_reader.reset();
        }
    }
    // A few malformed packets among many valid ones are no reason to change: plain packets find their step again.
    if (best && best->valid >= enoughPackets && !m_reader->framed()) {
        return std::move(best->packets);
    }
    bool changed = false;
    for (StreamReader &way : waysToRead(window)) {
        Parsed parsed = way.read(window);
        const std::size_t needed = last && !wasInStep && !m_hadNoise ? 1 : enoughPackets;
        if (parsed.valid >= needed && isPlausible(parsed) && (!best || scoreOf(parsed) > scoreOf(*best))) {
            best = std::move(parsed);
            m_reader = way;
            m_bytesWithoutPacket = 0;
            changed = true;
        }
    }
    if (!best) {
        m_hadNoise = true;
        return std::nullopt;
    }
    if (changed && wasInStep) {
        best->packets.insert(best->packets.begin(), {Packet::Kind::Unreadable});
    }
    return std::move(best->packets);
}

} // namespace cyclesight::swo

#include "decoders/swo/itm_parser.h"

#include <array>

namespace cyclesight::swo {
namespace {

constexpr std::uint8_t overflowHeader = 0x70;
constexpr std::uint8_t firstPageHeader = 0x08;
constexpr std::uint8_t globalTimeLowHeader = 0x94;
constexpr std::uint8_t globalTimeHighHeader = 0xB4;
constexpr std::uint8_t eventCounterHeader = 0x05;
constexpr std::uint8_t exceptionHeader = 0x0E;
constexpr std::uint8_t sleepSampleHeader = 0x15;
constexpr std::uint8_t pcSampleHeader = 0x17;
constexpr std::uint8_t pmuOverflowHeader = 0x1D;

std::uint8_t payloadSize(std::uint8_t header)
{
    return (header & 3) == 3 ? 4 : header & 3;
}

bool isLocalTimestamp(std::uint8_t header)
{
    return (header & 0xCF) == 0xC0;
}

void reject(Parsed &out)
{
    ++out.malformed;
    out.packets.push_back({Packet::Kind::Unreadable});
}

} // namespace

void ItmParser::parse(std::uint8_t byte, Parsed &out)
{
    switch (m_state) {
    case State::Header:
        begin(byte, out);
        break;
    case State::Zeros:
        // Zeros stand only before the 0x80 that ends a synchronisation packet.
        if (byte == 0x80) {
            m_state = State::Header;
        } else if (byte != 0) {
            reject(out);
            begin(byte, out);
        }
        break;
    case State::Payload:
        m_value |= std::uint32_t{byte} << (8 * m_count++);
        if (m_count == payloadSize(m_header)) {
            m_state = State::Header;
            endPayload(out);
        }
        break;
    case State::Continued:
        continueWith(byte, out);
        break;
    }
}

void ItmParser::begin(std::uint8_t header, Parsed &out)
{
    m_state = State::Header;
    m_header = header;
    m_count = 0;
    m_value = 0;
    if (payloadSize(header) != 0) {
        m_state = State::Payload;
    } else if (header == 0) {
        m_state = State::Zeros;
    } else if (header == overflowHeader) {
        out.packets.push_back({Packet::Kind::Overflow});
    } else if ((header & 0x8F) == 0) {
        out.packets.push_back({.kind = Packet::Kind::Timestamp, .value = std::uint32_t{header} >> 4});
    } else if (isLocalTimestamp(header) || header == globalTimeLowHeader || header == globalTimeHighHeader) {
        m_state = State::Continued;
    } else if (header != firstPageHeader) {
        reject(out);
    }
}

void ItmParser::endPayload(Parsed &out) const
{
    using enum Packet::Kind;
    const auto source = static_cast<std::uint8_t>(m_header >> 3);
    const bool fromWatchpoint = source >= 8 && source < 24;
    const std::uint32_t action = m_value >> 12 & 3;
    if ((m_header & 4) == 0) {
        out.packets.push_back({Stimulus, source, m_count, m_value});
    } else if (m_header == pcSampleHeader && m_value % 2 == 0) {
        out.packets.push_back({.kind = PcSample, .value = m_value});
    } else if (m_header == sleepSampleHeader && m_value == 0) {
        out.packets.push_back({SleepSample});
    } else if (m_header == exceptionHeader && action != 0 && (m_value & 0x8E00) == 0) {
        constexpr std::array kinds{ExceptionEnter, ExceptionExit, ExceptionResume};
        out.packets.push_back({.kind = kinds[action - 1], .value = m_value & 0x1FF});
    } else if (!fromWatchpoint && m_header != eventCounterHeader && m_header != pmuOverflowHeader) {
        reject(out);
        return;
    }
    ++out.valid;
}

void ItmParser::continueWith(std::uint8_t byte, Parsed &out)
{
    const bool local = isLocalTimestamp(m_header);
    if (local) {
        m_value |= (byte & 0x7FU) << (7 * m_count);
    }
    ++m_count;
    if ((byte & 0x80) == 0) {
        m_state = State::Header;
        if (local) {
            const bool late = (m_header & 0x30) != 0;
            out.packets.push_back(
                {.kind = late ? Packet::Kind::LateTimestamp : Packet::Kind::Timestamp, .value = m_value});
        }
    } else if (m_count == (m_header == globalTimeHighHeader ? 6 : 4)) {
        m_state = State::Header;
        reject(out);
    }
}

} // namespace cyclesight::swo

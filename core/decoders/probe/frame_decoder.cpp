#include "decoders/probe/frame_decoder.h"

#include "decoders/probe/framing.h"

#include <perf_wire.h>

#include <algorithm>
#include <cstring>

namespace cyclesight {
namespace {

using wire::Bytes;

constexpr std::size_t longestFrame = PERF_WIRE_MAX_FRAME;
constexpr std::size_t maxPending = 3 * longestFrame;

/// A frame whose marker is damaged can begin with a few bytes that read as text.
constexpr std::size_t shortestCertainText = 4;

/// In random bytes, this many printable ones precede a line feed only about once per 3 MB.
constexpr std::size_t shortestEmbeddedLine = 10;

bool isPrintable(std::uint8_t byte)
{
    return (byte >= ' ' && byte < 0x7F) || byte == '\t' || byte == '\r' || byte == 0x1B;
}

bool isBinary(std::uint8_t byte)
{
    return byte < 0x80 && !isPrintable(byte) && (byte < '\a' || byte > '\r');
}

/// Bytes above ASCII that do not fit UTF-8. A character may be cut at either end.
std::size_t strayBytes(Bytes bytes)
{
    std::size_t stray = 0;
    std::size_t missing = 0;
    std::size_t allowed = 3;
    for (const std::uint8_t byte : bytes) {
        if (byte >= 0x80 && byte < 0xC0) {
            stray += allowed == 0 ? 1 : 0;
            allowed -= allowed == 0 ? 0 : 1;
            missing -= missing == 0 ? 0 : 1;
            continue;
        }
        stray += missing != 0 ? 1 : 0;
        stray += byte == 0xC0 || byte == 0xC1 || byte > 0xF4 ? 1 : 0;
        missing = byte < 0xC2 || byte > 0xF4 ? 0 : byte < 0xE0 ? 1 : byte < 0xF0 ? 2 : 3;
        allowed = missing;
    }
    return stray;
}

bool isText(Bytes line)
{
    return std::ranges::none_of(line, isBinary) && strayBytes(line) * 4 <= line.size();
}

/// How many leading bytes are certainly text. With `whole`, no more bytes will follow before the next zero.
std::size_t leadingText(Bytes bytes, bool whole)
{
    std::size_t lineStart = 0;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        // The version of a later protocol is a control character too.
        const bool frame = bytes[at] == PERF_WIRE_MARKER && (at + 2 < bytes.size() ? isBinary(bytes[at + 2]) : !whole);
        if (frame || bytes[at] == '\n') {
            const std::size_t end = frame ? at : at + 1;
            if (!isText(bytes.subspan(lineStart, end - lineStart))) {
                return lineStart;
            }
            if (frame) {
                return end;
            }
            lineStart = end;
        }
    }
    return isText(bytes.subspan(lineStart)) ? bytes.size() : lineStart;
}

/// The first line of plain words within other bytes, as a printf leaves in a frame or after noise; empty if none.
Bytes embeddedLine(Bytes bytes)
{
    std::size_t start = 0;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        if (bytes[at] == '\n' && at - start >= shortestEmbeddedLine) {
            return bytes.subspan(start, at + 1 - start);
        }
        start = isPrintable(bytes[at]) ? start : at + 1;
    }
    return {};
}

void appendText(Bytes text, Records &out)
{
    if (!text.empty()) {
        out.emplace_back(record::Text{{text.begin(), text.end()}});
    }
}

void appendNoise(std::size_t bytes, Records &out)
{
    auto *const last = out.empty() ? nullptr : std::get_if<record::Noise>(&out.back());
    if (last != nullptr && last->bytes < 1U << 30) {
        last->bytes += bytes;
    } else if (bytes != 0) {
        out.emplace_back(record::Noise{static_cast<std::uint32_t>(bytes)});
    }
}

} // namespace

void FrameDecoder::feed(Bytes bytes, Records &out)
{
    while (!bytes.empty()) {
        const Bytes piece = bytes.first(std::min(bytes.size(), maxPending));
        const auto *const zero = static_cast<const std::uint8_t *>(std::memchr(piece.data(), 0, piece.size()));
        const Bytes chunk = zero != nullptr ? Bytes(piece.data(), zero) : piece;
        bytes = bytes.subspan(chunk.size() + (zero != nullptr ? 1 : 0));
        if (zero != nullptr && m_pending.empty()) {
            takeChunk(chunk, out);
            continue;
        }
        m_pending.insert(m_pending.end(), chunk.begin(), chunk.end());
        if (zero != nullptr) {
            takeChunk(m_pending, out);
            m_pending.clear();
        } else {
            releasePending(out);
        }
    }
}

void FrameDecoder::finish(Records &out)
{
    const Bytes rest = m_pending;
    const std::size_t text = m_garbageBytes == 0 ? leadingText(rest, false) : 0;
    appendText(rest.first(text), out);
    m_foundFrame = false;
    m_damageCounted = true;
    m_garbageBytes = maxPending;
    takeGarbage(rest.subspan(text), out);
    *this = {};
}

void FrameDecoder::takeChunk(Bytes chunk, Records &out)
{
    // The marker can also stand inside a frame or a text, so each one is tried.
    for (std::size_t start = chunk.size() - std::min(chunk.size(), longestFrame); start < chunk.size(); ++start) {
        const Bytes body = chunk[start] == PERF_WIRE_MARKER ? wire::unwrap(chunk.subspan(start), m_body) : Bytes();
        if (!body.empty()) {
            takeOther(chunk.first(start), true, out);
            takeFrame(body, chunk.size() - start + 1, out);
            return;
        }
    }
    takeOther(chunk, false, out);
    // A line that is held low, or a much too high baud rate, gives nothing but zeros.
    if (!m_foundFrame || m_garbageBytes > longestFrame) {
        appendNoise(1, out);
    }
    m_garbageBytes += m_garbageBytes != 0 || chunk.empty() ? 1 : 0;
}

void FrameDecoder::takeFrame(Bytes body, std::size_t wireBytes, Records &out)
{
    m_foundFrame = true;
    m_damageCounted = false;
    m_garbageBytes = 0;
    if (!wire::isKnownVersion(body[0])) {
        out.emplace_back(record::UnknownVersion{body[0]});
        return;
    }
    const std::size_t index = out.size();
    if (m_bodies.read(body, out)) {
        std::get<record::Frame>(out[index]).bytes = static_cast<std::uint32_t>(wireBytes);
    } else {
        out.emplace_back(record::Damage{static_cast<std::uint32_t>(wireBytes)});
    }
}

void FrameDecoder::takeOther(Bytes bytes, bool beforeFrame, Records &out)
{
    if (bytes.empty()) {
        return;
    }
    std::size_t text = leadingText(bytes, true);
    // The pieces of a damaged frame can look like text by chance, but only the last is followed by a frame.
    const bool amidGarbage = m_garbageBytes != 0 && !(beforeFrame && text == bytes.size());
    const bool beforeMarker = text < bytes.size() && bytes[text] == PERF_WIRE_MARKER;
    if (amidGarbage ? text < 2 * shortestCertainText
                    : text < shortestCertainText && text < bytes.size() && !beforeMarker) {
        text = 0;
    }
    appendText(bytes.first(text), out);
    takeGarbage(bytes.subspan(text), out);
}

void FrameDecoder::takeGarbage(Bytes bytes, Records &out)
{
    if (bytes.empty()) {
        return;
    }
    // A byte that became zero cuts a frame in two, and only the first piece starts as a frame does.
    // Before any valid frame, only the first frame of a boot can be told from the cut-off end of another.
    const bool wasFrame = bytes.size() > 3 && bytes[0] == PERF_WIRE_MARKER && wire::isKnownVersion(bytes[2]) &&
                          (m_foundFrame ? m_garbageBytes <= 2 * longestFrame
                                        : m_garbageBytes == 0 && (bytes[3] & ~PERF_HEADER_CORE) == PERF_HEADER_FIRST);
    if (wasFrame || (m_foundFrame && !m_damageCounted)) {
        out.emplace_back(record::Damage{static_cast<std::uint32_t>(bytes.size())});
        m_damageCounted = true;
        m_garbageBytes = 0;
    } else if (!m_damageCounted || m_garbageBytes > longestFrame) {
        appendNoise(bytes.size(), out);
    }
    m_garbageBytes += bytes.size();
    for (Bytes line = embeddedLine(bytes); !line.empty(); line = embeddedLine(bytes)) {
        appendText(line, out);
        bytes = bytes.subspan(line.data() + line.size() - bytes.data());
    }
}

void FrameDecoder::releasePending(Records &out)
{
    Bytes rest = m_pending;
    while (!rest.empty()) {
        const std::size_t text = leadingText(rest, false);
        const std::size_t enough = m_garbageBytes != 0 ? 4 * shortestCertainText
                                   : m_foundFrame      ? shortestCertainText
                                                       : 1;
        if (text >= enough) {
            appendText(rest.first(text), out);
            rest = rest.subspan(text);
            m_garbageBytes = 0;
            continue;
        }
        // No frame can hold what lies before the last marker within reach, so that part need not wait for a zero.
        const Bytes reach = rest.last(std::min(rest.size(), longestFrame));
        const Bytes settled(rest.data(), std::find(reach.data(), reach.data() + reach.size(), PERF_WIRE_MARKER));
        const Bytes line = embeddedLine(settled);
        const std::size_t garbage = !line.empty()                    ? line.data() + line.size() - rest.data()
                                    : rest.size() > 2 * longestFrame ? rest.size() - longestFrame
                                                                     : 0;
        if (garbage == 0) {
            break;
        }
        takeGarbage(rest.first(garbage), out);
        rest = rest.subspan(garbage);
        m_garbageBytes = line.empty() || m_foundFrame ? m_garbageBytes : 0;
    }
    m_pending.erase(m_pending.begin(), m_pending.end() - static_cast<std::ptrdiff_t>(rest.size()));
}

} // namespace cyclesight

#include "decoders/probe/between_frames.h"

#include <perf_wire.h>

#include <algorithm>

namespace cyclesight::wire {
namespace {

/// Random bytes give so long a run before a line feed about once in 3 MB.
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
    std::size_t owed = 0;
    std::size_t allowed = 3;
    for (const std::uint8_t byte : bytes) {
        if (byte >= 0x80 && byte < 0xC0) {
            stray += allowed == 0 ? 1 : 0;
            allowed -= allowed == 0 ? 0 : 1;
            owed -= owed == 0 ? 0 : 1;
            continue;
        }
        stray += owed != 0 ? 1 : 0;
        stray += byte == 0xC0 || byte == 0xC1 || byte > 0xF4 ? 1 : 0;
        owed = byte < 0xC2 || byte > 0xF4 ? 0 : byte < 0xE0 ? 1 : byte < 0xF0 ? 2 : 3;
        allowed = owed;
    }
    return stray;
}

bool isText(Bytes line)
{
    return std::ranges::none_of(line, isBinary) && strayBytes(line) * 4 <= line.size();
}

} // namespace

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

} // namespace cyclesight::wire

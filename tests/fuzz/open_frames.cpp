#include "fuzz/open_frames.h"

#include "decoders/probe/field_reader.h"
#include "decoders/probe/frame_body.h"

#include <perf_wire.h>

#include <algorithm>
#include <array>

namespace cyclesight::fuzz {
namespace {

using Separator = std::array<std::uint8_t, 2>;
constexpr Separator afterPiece{'~', '~'};
constexpr Separator beforeRecord{'^', '^'};

void append(Input &input, wire::Bytes bytes)
{
    input.insert(input.end(), bytes.begin(), bytes.end());
}

/// Takes what lies before the next separator off `rest`, and the separator too.
wire::Bytes takeUpTo(const Separator &separator, wire::Bytes &rest)
{
    const wire::Bytes part(rest.begin(), std::search(rest.begin(), rest.end(), separator.begin(), separator.end()));
    rest = rest.subspan(std::min(part.size() + separator.size(), rest.size()));
    return part;
}

/// A body that is not a heading and records, such as a command's, stays as it is.
Input openRecords(wire::Bytes body)
{
    constexpr std::size_t versionAndHeader = 3;
    wire::FieldReader fields(body);
    Input opened;
    append(opened, fields.take(versionAndHeader));
    do {
        opened.push_back(fields.byte());
    } while (opened.back() >= 0x80);
    while (!fields.atEnd() && fields.valid()) {
        append(opened, beforeRecord);
        opened.push_back(fields.byte());
        append(opened, fields.take(fields.byte()));
    }
    return fields.valid() ? opened : Input(body.begin(), body.end());
}

Input sealRecords(wire::Bytes opened)
{
    Input body;
    append(body, takeUpTo(beforeRecord, opened));
    while (!opened.empty()) {
        if (const wire::Bytes record = takeUpTo(beforeRecord, opened); !record.empty()) {
            body.push_back(record[0]);
            body.push_back(static_cast<std::uint8_t>(record.size() - 1));
            append(body, record.subspan(1));
        }
    }
    return body;
}

} // namespace

Input openFrames(wire::Bytes wire)
{
    Input input;
    Input storage;
    while (!wire.empty()) {
        const auto zero = std::ranges::find(wire, 0);
        const auto marker = std::find(wire.begin(), zero, PERF_WIRE_MARKER);
        for (const Input &piece : {Input(wire.begin(), marker), openRecords(wire::unwrap({marker, zero}, storage))}) {
            if (!piece.empty()) {
                append(input, piece);
                append(input, afterPiece);
            }
        }
        wire = {zero == wire.end() ? zero : zero + 1, wire.end()};
    }
    return input;
}

std::vector<Input> sealFrames(wire::Bytes input)
{
    std::vector<Input> pieces;
    while (!input.empty()) {
        const wire::Bytes piece = takeUpTo(afterPiece, input);
        const Input body = sealRecords(piece);
        const bool isBody =
            !body.empty() && wire::isKnownVersion(body[0]) && body.size() + PERF_WIRE_CHECK_SIZE <= PERF_WIRE_MAX_BODY;
        pieces.push_back(isBody ? wire::wrap(body) : Input(piece.begin(), piece.end()));
    }
    return pieces;
}

} // namespace cyclesight::fuzz

#include "fuzz/open_frames.h"

#include "wire/framing.h"

#include <perf_wire.h>

#include <algorithm>
#include <array>

namespace cyclesight::fuzz {
namespace {

constexpr std::array<std::uint8_t, 2> pieceSeparator{'~', '~'};

} // namespace

Input openFrames(wire::Bytes wire)
{
    Input input;
    Input storage;
    const auto append = [&input](wire::Bytes piece) {
        if (!piece.empty()) {
            input.insert(input.end(), piece.begin(), piece.end());
            input.insert(input.end(), pieceSeparator.begin(), pieceSeparator.end());
        }
    };
    while (!wire.empty()) {
        const auto zero = std::ranges::find(wire, 0);
        const auto marker = std::find(wire.begin(), zero, PERF_WIRE_MARKER);
        append({wire.begin(), marker});
        append(wire::unwrap({marker, zero}, storage));
        wire = {zero == wire.end() ? zero : zero + 1, wire.end()};
    }
    return input;
}

std::vector<Input> sealFrames(wire::Bytes input)
{
    std::vector<Input> pieces;
    while (!input.empty()) {
        const auto end = std::search(input.begin(), input.end(), pieceSeparator.begin(), pieceSeparator.end());
        const wire::Bytes piece(input.begin(), end);
        const bool isBody = !piece.empty() && piece[0] == PERF_WIRE_VERSION &&
                            piece.size() + PERF_WIRE_CHECK_SIZE <= PERF_WIRE_MAX_BODY;
        pieces.push_back(isBody ? wire::wrap(piece) : Input(piece.begin(), piece.end()));
        input = input.subspan(std::min(piece.size() + pieceSeparator.size(), input.size()));
    }
    return pieces;
}

} // namespace cyclesight::fuzz

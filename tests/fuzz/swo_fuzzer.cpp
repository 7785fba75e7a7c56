// SWO, from a file or live, into a session and its figures.
#include "decoders/swo/swo_decoder.h"
#include "fuzz/reading.h"
#include "store/write/session_builder.h"
#include "support/swo_stream.h"

namespace cyclesight::fuzz {

std::vector<Input> seeds()
{
    using namespace test::itm;
    const QByteArray plain = (pc(0x08000100) + asleep() + text("on\n") + packet(0x0B, 35)).repeated(5);
    const QByteArray nested = exception(Enter, 44) + stamp(90) + pc(0x200) + stamp(3) + exception(Enter, 15) +
                              stamp(9) + exception(Exit, 15) + stamp(20000, true) + exception(Resume, 44) + stamp(2) +
                              exception(Exit, 44) + stamp(98) + overflow() + interrupt(15, 1000, 50);
    return inputsOf({plain, nested, framed(plain), framed(nested, 0x23), plain.repeated(9) + nested.repeated(9)});
}

void tryInput(std::span<const std::uint8_t> input)
{
    SessionBuilder builder({}, "fuzzer");
    const bool live = input.size() % 2 != 0;
    const SwoSettings settings{input.size() % 3 == 0 ? std::nullopt : std::optional<std::uint64_t>(8'000'000)};
    SessionBuilder::WallTime now{std::chrono::hours(500'000)};
    const auto arrival = [&] { return live ? ArrivalTime(now) : std::nullopt; };
    const auto decoder = swoFormat().makeDecoder({.live = live, .swo = settings},
                                                 [&](Records &records) { builder.add(records, arrival()); });
    for (const QByteArray &piece : piecesOf(input)) {
        decoder->feed(viewOf(piece), arrival());
        if (live) {
            now += std::chrono::milliseconds(5 * piece.size());
            decoder->tick(now);
        }
    }
    decoder->finish();
    examine(builder.finish());
}

} // namespace cyclesight::fuzz

// SystemView recordings, into a session and its figures.
#include "decoders/systemview/systemview_decoder.h"
#include "fuzz/reading.h"
#include "support/systemview_stream.h"

namespace cyclesight::fuzz {

std::vector<Input> seeds()
{
    using namespace test::sysview;
    const QByteArray loops = start() + controlLoop().repeated(3);
    const QByteArray others = enter(9, 15) + begin(1, 2) + leave(5) + run(1, 2) + ready(1, 1) + block(1, 2) +
                              end(600'000, 2) + eventOf(1, 19, numbers({9})) + eventOf(3, 20) +
                              eventOf(5, 26, string("%d %s") + numbers({1, 2, 5, 6})) + eventOf(50, 1, numbers({4})) +
                              eventOf(1, 29, numbers({2})) + eventOf(1, 11);
    return inputsOf({loops, loops + others + start(48'000'000) + others, twoCores(loops, start() + others)});
}

void tryInput(std::span<const std::uint8_t> input)
{
    examineFile(systemViewFormat(), input);
}

} // namespace cyclesight::fuzz

#include "decoders/probe/frame_decoder.h"
#include "support/scripted_board.h"

#include <benchmark/benchmark.h>

#include <random>

namespace {

constexpr int spanCount = 500'000;

void decodeNestedSpans(benchmark::State &state)
{
    cyclesight::test::ScriptedBoard board;
    std::mt19937 random(1);
    for (int turn = 0; turn < spanCount / 5; ++turn) {
        PERF_START("loop");
        for (const char *name : {"sensor", "filter", "control", "packet"}) {
            PERF_MEASURE(name, board.advance(1000 + random() % 19'000));
        }
        PERF_STOP("loop");
        board.poll();
    }
    board.flush();
    const std::vector<std::uint8_t> bytes = board.takeBytes();

    cyclesight::Records records;
    while (state.KeepRunningBatch(spanCount)) {
        cyclesight::FrameDecoder decoder;
        for (std::span rest(bytes); !rest.empty();) {
            const std::size_t size = std::min<std::size_t>(rest.size(), 4096);
            records.clear();
            decoder.feed(rest.first(size), records);
            rest = rest.subspan(size);
        }
    }
    state.SetItemsProcessed(state.iterations());
}

} // namespace

BENCHMARK(decodeNestedSpans);
BENCHMARK_MAIN();

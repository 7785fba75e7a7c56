#include "support/workload.h"

#include "decoders/probe/frame_decoder.h"
#include "store/write/session_builder.h"
#include "support/measuring.h"
#include "support/scripted_board.h"

#include <random>

namespace cyclesight::bench {

void runWorkload(const Workload &workload, const std::function<void(std::span<const std::uint8_t>)> &take)
{
    std::vector<std::string> names;
    names.reserve(static_cast<std::size_t>(workload.counters));
    for (int counter = 0; counter < workload.counters; ++counter) {
        names.push_back("module" + std::to_string(counter / 4) + "/step" + std::to_string(counter % 4));
    }
    test::ScriptedBoard board(workload.hertz);
    std::minstd_rand random(workload.seed);
    const auto work = [&] { board.advance((1000 + random() % 19'001) * (random() % 1'000'000 == 0 ? 50 : 1)); };

    constexpr std::uint64_t spansAGroup = 4;
    for (std::uint64_t group = 0; group < workload.spans / spansAGroup; ++group) {
        const std::size_t first = random() % (names.size() / spansAGroup) * spansAGroup;
        const std::string *name = &names[first];
        board.switchToCore(static_cast<unsigned>(first / PERF_MAX_COUNTERS));
        work();
        PERF_Start(name[0].c_str());
        work();
        PERF_Start(name[1].c_str());
        work();
        PERF_Stop(name[1].c_str());
        work();
        PERF_Start(name[2].c_str());
        work();
        PERF_Start(name[3].c_str());
        work();
        PERF_Stop(name[3].c_str());
        work();
        PERF_Stop(name[2].c_str());
        work();
        PERF_Stop(name[0].c_str());
        board.poll();
        if (group % 2048 == 0) {
            take(board.takeBytes());
        }
    }
    board.flush();
    take(board.takeBytes());
}

double recordWorkload(const Workload &workload, const std::filesystem::path &session)
{
    SessionBuilder builder(session, "workload");
    FrameDecoder decoder;
    Records records;
    double seconds = 0;
    runWorkload(workload, [&](std::span<const std::uint8_t> bytes) {
        seconds += processorSeconds([&] {
            records.clear();
            decoder.feed(bytes, records);
            builder.add(records);
        });
    });
    return seconds + processorSeconds([&] { builder.finish(); });
}

} // namespace cyclesight::bench

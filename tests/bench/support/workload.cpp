#include "support/workload.h"

#include "decoders/probe/frame_decoder.h"
#include "store/write/session_builder.h"
#include "support/measuring.h"
#include "support/scripted_board.h"

#include <random>

namespace cyclesight::bench {
namespace {

constexpr int maxProbeCounters = 1024;
constexpr std::uint64_t spansPerGroup = 4;

std::string nameOf(int counter)
{
    return "module" + std::to_string(counter / 4) + "/step" + std::to_string(counter % 4);
}

record::Ticks ticksOfWork(std::minstd_rand &random)
{
    return (1000 + random() % 19'001) * (random() % 1'000'000 == 0 ? 50 : 1);
}

/// The same program as records, for more counters than the probe holds. Those that ran are reported four times per
/// second.
double recordWithoutProbe(const Workload &workload, SessionBuilder &builder)
{
    Records records{record::Frame{.first = true}, record::DeviceInfo{.clockHz = workload.hertz}};
    std::vector<record::Report> reports;
    for (int counter = 0; counter < workload.counters; ++counter) {
        const auto key = static_cast<record::Key>(counter);
        reports.push_back({.key = key, .min = UINT64_MAX, .recentMin = UINT64_MAX});
        records.insert(records.end(), {record::Name{.key = key, .text = nameOf(counter)}, record::Report{.key = key}});
    }
    std::minstd_rand random(workload.seed);
    record::Ticks now = 0;
    // Ends a span that began at `start`, and returns its elapsed time.
    const auto stop = [&](std::size_t counter, std::uint8_t depth, record::Ticks start, record::Ticks children) {
        now += ticksOfWork(random);
        const record::Ticks elapsed = now - start;
        record::Report &report = reports[counter];
        records.emplace_back(
            record::Span{report.key, record::mainContext, now, elapsed, elapsed, elapsed - children, depth});
        ++report.calls;
        report.sum = report.total = report.net += elapsed;
        report.self += elapsed - children;
        report.min = std::min(report.min, report.recentMin = std::min(report.recentMin, elapsed));
        report.max = std::max(report.max, report.recentMax = std::max(report.recentMax, elapsed));
        return elapsed;
    };
    const auto start = [&] { return now += ticksOfWork(random); };
    double seconds = 0;
    for (std::uint64_t spans = 0; spans < workload.spans;) {
        const record::Ticks due = now + workload.hertz / 4;
        while (now < due) {
            spans += spansPerGroup;
            const std::size_t first = random() % (reports.size() / spansPerGroup) * spansPerGroup;
            const record::Ticks outer = start();
            const record::Ticks firstChild = stop(first + 1, 1, start(), 0);
            const record::Ticks middle = start();
            const record::Ticks inner = stop(first + 3, 2, start(), 0);
            stop(first, 0, outer, firstChild + stop(first + 2, 1, middle, inner));
        }
        records.emplace_back(record::Frame{.sentAt = now});
        for (record::Report &report : reports) {
            if (report.recentMax != 0) {
                records.emplace_back(report);
                report.recentMin = UINT64_MAX;
                report.recentMax = 0;
            }
        }
        seconds += processorSeconds([&] { builder.add(records); });
        records.clear();
    }
    return seconds + processorSeconds([&] { builder.finish(); });
}

} // namespace

void runWorkload(const Workload &workload, const std::function<void(std::span<const std::uint8_t>)> &take)
{
    std::vector<std::string> names;
    names.reserve(static_cast<std::size_t>(workload.counters));
    for (int counter = 0; counter < workload.counters; ++counter) {
        names.push_back(nameOf(counter));
    }
    test::ScriptedBoard board(workload.hertz);
    std::minstd_rand random(workload.seed);
    const auto work = [&] { board.advance(ticksOfWork(random)); };

    for (std::uint64_t group = 0; group < workload.spans / spansPerGroup; ++group) {
        const std::size_t first = random() % (names.size() / spansPerGroup) * spansPerGroup;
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
    if (workload.counters > maxProbeCounters) {
        return recordWithoutProbe(workload, builder);
    }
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

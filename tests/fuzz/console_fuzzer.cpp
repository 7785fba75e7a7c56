// Printed reports, from a saved log or live, into a session and its figures.
#include "decoders/console/console_decoder.h"
#include "fuzz/reading.h"
#include "store/write/session_builder.h"

namespace cyclesight::fuzz {

std::vector<Input> seeds()
{
    const QByteArray csv = "Name,CallCount,TotalCycles,AvgCycles,MinCycles,MaxCycles,AvgTimeUs\n"
                           "pid,10,1000,100,90,110,1.5\n\"f<a,b>\",2,\"1,060\",530,520,540,7.95\n";
    const QByteArray json = R"({"performance_report": {"cpu_freq_mhz": 100, "counters": [
        {"name": "pid", "call_count": 20, "total_cycles": 2100, "avg_cycles": 105, "min_cycles": 90, "max_cycles": 150},
        ]}}
)";
    const QByteArray box = "║ CPU: 100 MHz ║\n│ 名称 │ 调用次 │ 平均周期 │ 最小周期 │ 最大周期 │ 平均时间 │\n"
                           "│ pid │ 5 │ 100 │ 90 │ 110 │ 1.00 │\n└──┘\n[PERF] 所有计数器已重置\n";
    const QByteArray own = "Performance report: 1000.00 us at 100000000 Hz\npid 12 2688 2520 2856 26.88 32.3 4\n"
                           "Task Run cycles Share %\nIDLE 900 90.0\nmain 100 10.0\n";
    const QByteArray stages = "Profiling \"boot\" sequence:\nEvent | Timestamp (ms) | Delta (us)\n"
                              "clocks : 9 us | + 9 us\nradio | 1.809 | 1800\n";
    const QByteArray tasks = "[12:00:01.5] net\t600\t\t60%\r\n\x1b[32mIDLE\t399\t\t<1%\x1b[0m\r\n";
    const QByteArray calls = "loop: 412 us\nI (5) app: loop: 1.5 ms\nloop=3us adc=4us\nCONV took 41 ticks (0 ms).\n"
                             "Timing: DSP 14 ms, inference 92 ms\n";
    const QByteArray rows = "a: b: 5 events, 410us elapsed, 82.00us avg, min 70us max 190us 4.2us rms\n"
                            "01 - (  MIX)  1000  90  61  9.0%  6.1%  3660\nx MIN= 12 MAX= 88 AVG= 20 OVR= 0\n";
    const QByteArray threads =
        " main : STACK: unused 640 usage 384 / 1024 (37 %); CPU: 4 %\n : Total CPU cycles used: 41\n"
        "| Task | Run Time | Percentage\n| IDLE | 70 | 35%\n| IDLE | 99 | 49%\nnet\tB\t3\t41\t1\t0\n";
    return inputsOf({calls, rows + rows, threads + tasks, calls + csv + rows, csv, json, box, own, stages, tasks,
                     csv + stages, own + own + tasks + json + box});
}

void tryInput(std::span<const std::uint8_t> input)
{
    SessionBuilder builder({}, "fuzzer");
    const bool live = input.size() % 2 != 0;
    SessionBuilder::WallTime now{std::chrono::hours(500'000)};
    const auto arrival = [&] { return live ? ArrivalTime(now) : std::nullopt; };
    ConsoleDecoder decoder({.live = live}, [&](Records &records) { builder.add(records, arrival()); });
    for (const QByteArray &piece : piecesOf(input)) {
        decoder.feed(viewOf(piece), arrival());
        if (live) {
            now += std::chrono::milliseconds(piece.size());
            decoder.tick(now);
        }
    }
    decoder.finish();
    examine(builder.finish());
}

} // namespace cyclesight::fuzz

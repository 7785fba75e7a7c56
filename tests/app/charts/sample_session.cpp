#include "sample_session.h"

#include "store/write/session_builder.h"

namespace cyclesight::test {
namespace {

constexpr record::Ticks ticksPerMicrosecond = 100;
constexpr record::Ticks loopPeriod = 10000 * ticksPerMicrosecond;
constexpr int loops = 400;
constexpr int loopsPerReport = 10;

record::Ticks scriptedTime(std::size_t counter, int loop)
{
    if (counter == 0) {
        return (loop == 200 ? 6000 : 2900 + loop % 5 * 50) * ticksPerMicrosecond;
    }
    return (counter == 1 ? 1000 : counter) * ticksPerMicrosecond;
}

void count(record::Report &report, record::Ticks elapsed, bool firstSinceReport)
{
    report.min = report.calls == 0 ? elapsed : std::min(report.min, elapsed);
    report.max = std::max(report.max, elapsed);
    report.recentMin = firstSinceReport ? elapsed : std::min(report.recentMin, elapsed);
    report.recentMax = firstSinceReport ? elapsed : std::max(report.recentMax, elapsed);
    report.misses += report.budget != 0 && elapsed > report.budget ? 1 : 0;
    report.calls += 1;
    report.sum += elapsed;
    report.total = report.sum;
    report.net = report.sum;
    report.self = report.sum;
}

} // namespace

Session sampleSession(const QStringList &names)
{
    Records records{record::Frame{.first = true}, record::DeviceInfo{.clockHz = 100'000'000, .maxCounters = 1000}};
    std::vector<record::Report> reports;
    for (const QString &name : names) {
        const auto key = static_cast<record::Key>(reports.size());
        records.emplace_back(record::Name{.key = key, .text = name.toStdString()});
        reports.push_back({.key = key, .budget = reports.empty() ? 4000 * ticksPerMicrosecond : 0});
    }
    for (int loop = 0; loop < loops; ++loop) {
        record::Ticks now = loop * loopPeriod;
        records.emplace_back(record::Frame{.sentAt = now + loopPeriod});
        for (std::size_t counter = 0; counter < reports.size(); ++counter) {
            const record::Ticks elapsed = scriptedTime(counter, loop);
            now += elapsed;
            count(reports[counter], elapsed, loop % loopsPerReport == 0);
            records.emplace_back(record::Span{
                .key = reports[counter].key, .end = now, .elapsed = elapsed, .net = elapsed, .self = elapsed});
        }
        if ((loop + 1) % loopsPerReport == 0) {
            records.insert(records.end(), reports.begin(), reports.end());
        }
    }
    SessionBuilder builder({}, "/dev/ttyACM0");
    builder.add(records);
    return builder.finish();
}

} // namespace cyclesight::test

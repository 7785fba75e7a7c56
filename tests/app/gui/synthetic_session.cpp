#include "synthetic_session.h"

#include "platform/paths.h"

namespace cyclesight::test {

namespace {

using namespace std::chrono_literals;

constexpr record::Ticks syntheticClockHz = 100'000'000;
constexpr record::Ticks roundTicks = syntheticClockHz / 100;
constexpr int roundsPerReport = 10;

} // namespace

SyntheticSession::SyntheticSession(std::vector<Counter> counters, const QString &file)
    : m_builder(toPath(file), "synthetic"), m_counters(std::move(counters))
{
    m_builder.add({record::Frame{.first = true, .bytes = 20}, record::DeviceInfo{.clockHz = syntheticClockHz}});
}

void SyntheticSession::run(std::chrono::milliseconds time)
{
    for (auto left = time; left > 0ms; left -= 100ms) {
        runOneReportPeriod();
    }
}

void SyntheticSession::add(Record record)
{
    m_builder.add({record::Frame{.bytes = 20, .sentAt = m_now}, std::move(record)});
}

void SyntheticSession::runOneReportPeriod()
{
    Records records{record::Frame{.bytes = 200, .sentAt = m_now + roundsPerReport * roundTicks}};
    while (m_reports.size() < m_counters.size()) {
        const auto key = static_cast<record::Key>(m_reports.size());
        records.emplace_back(record::Name{.key = key, .text = m_counters[m_reports.size()].name});
        m_reports.push_back({.key = key, .min = std::numeric_limits<record::Ticks>::max()});
    }
    for (int round = 0; round < roundsPerReport; ++round) {
        record::Ticks end = m_now;
        for (std::size_t index = 0; index < m_counters.size(); ++index) {
            const Counter &counter = m_counters[index];
            const record::Ticks elapsed = counter.cycles + m_random() % (counter.noise + 1);
            end += elapsed;
            record::Report &report = m_reports[index];
            records.emplace_back(
                record::Span{.key = report.key, .end = end, .elapsed = elapsed, .net = elapsed, .self = elapsed});
            report.calls += 1;
            report.sum += elapsed;
            report.total = report.sum;
            report.net = report.sum;
            report.self = report.sum;
            report.min = std::min(report.min, elapsed);
            report.max = std::max(report.max, elapsed);
            report.recentMin = round == 0 ? elapsed : std::min(report.recentMin, elapsed);
            report.recentMax = round == 0 ? elapsed : std::max(report.recentMax, elapsed);
            report.budget = counter.budget;
            report.misses += counter.budget != 0 && elapsed > counter.budget ? 1 : 0;
        }
        m_now += roundTicks;
    }
    records.insert(records.end(), m_reports.begin(), m_reports.end());
    m_builder.add(records);
}

void writeMotorSession(const QString &file)
{
    SyntheticSession session({{.name = "motor/fir", .cycles = 300'000},
                              {.name = "motor/pid", .cycles = 50'000, .budget = 100'000},
                              {.name = "quick", .cycles = 25'000},
                              {.name = "bubble", .cycles = 100'000},
                              {.name = awkwardName, .cycles = 10'000}},
                             file);
    for (int second = 0; second < 20; ++second) {
        session.counters()[1].cycles = second == 12 ? 200'000 : 50'000;
        session.run(100ms);
        session.counters()[1].cycles = 50'000;
        session.add(record::Text{"tick " + std::to_string(second) + "\n"});
        session.run(900ms);
    }
    session.finish();
}

} // namespace cyclesight::test

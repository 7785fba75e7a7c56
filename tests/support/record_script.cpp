#include "support/record_script.h"

#include <bit>

namespace cyclesight::test {

RecordScript::RecordScript(std::uint64_t hz, std::uint8_t core) : m_hz(hz), m_core(core)
{
    add(record::Frame{.core = core, .first = true});
    add(record::DeviceInfo{.clockHz = hz});
}

record::Key RecordScript::key(const std::string &name, CounterKind kind)
{
    const auto next = static_cast<record::Key>(m_names.size());
    const auto [entry, added] = m_names.try_emplace(name, record::Name{next, kind, name});
    if (added) {
        m_reports[next].key = next;
        add(entry->second);
    }
    return entry->second.key;
}

void RecordScript::setBudget(const std::string &name, record::Ticks budget)
{
    m_reports[key(name)].budget = budget;
}

void RecordScript::call(const std::string &name, record::Ticks self, const std::function<void()> &children)
{
    const record::Ticks start = m_now;
    const record::Key id = key(name);
    m_now += self;
    const record::Ticks outerChildTicks = std::exchange(m_childTicks, 0);
    if (children) {
        ++m_depth;
        children();
        --m_depth;
    }
    const record::Ticks elapsed = m_now - start;
    const record::Span span{id, record::mainContext, m_now, elapsed, elapsed, elapsed - m_childTicks, m_depth};
    m_childTicks = outerChildTicks + elapsed;

    record::Report &sums = m_reports[id];
    const bool firstSinceReport = sums.calls == m_callsReported[id];
    sums.min = sums.calls == 0 ? elapsed : std::min(sums.min, elapsed);
    sums.max = std::max(sums.max, elapsed);
    sums.recentMin = firstSinceReport ? elapsed : std::min(sums.recentMin, elapsed);
    sums.recentMax = firstSinceReport ? elapsed : std::max(sums.recentMax, elapsed);
    ++sums.calls;
    sums.sum = sums.total = sums.net = sums.sum + elapsed;
    sums.self += span.self;
    sums.misses += sums.budget != 0 && elapsed > sums.budget ? 1 : 0;
    if (sendsBuckets) {
        if (!sums.buckets) {
            // As in the probe, the first call decides what the buckets cover.
            const int bits = static_cast<int>(std::bit_width(elapsed));
            sums.buckets.emplace().shift = static_cast<std::uint8_t>(std::max(bits - 8, 0));
        }
        std::size_t bucket = 0;
        while (elapsed > sums.buckets->highest(bucket)) {
            ++bucket;
        }
        ++sums.buckets->counts[bucket];
    }
    m_calls.push_back({name, span, sendsSpans});
    if (sendsSpans) {
        add(span);
    }
}

void RecordScript::frame()
{
    add(record::Frame{.core = m_core, .missed = std::exchange(m_missed, 0), .bytes = 100, .sentAt = m_now});
}

void RecordScript::doubt(const std::string &name)
{
    record::Report &sums = m_reports[key(name)];
    sums.doubtful = sums.newlyDoubtful = true;
}

void RecordScript::leak(const std::string &name)
{
    record::Report &sums = m_reports[key(name)];
    sums.incomplete = sums.newlyIncomplete = true;
}

void RecordScript::report()
{
    frame();
    for (auto &[id, sums] : m_reports) {
        add(sums);
        sums.newlyDoubtful = sums.newlyIncomplete = false;
        m_callsReported[id] = sums.calls;
    }
    m_reportedAt = m_now;
}

void RecordScript::setDeviceInfo()
{
    frame();
    add(record::DeviceInfo{.clockHz = m_hz});
    for (const auto &[text, name] : m_names) {
        add(name);
    }
}

void RecordScript::lose()
{
    m_records.clear();
    ++m_missed;
}

void RecordScript::runRandomly(std::mt19937 &random, int loops, double shareOfSpansSent)
{
    const auto ticks = [&](record::Ticks least, record::Ticks most) {
        const record::Ticks usual = std::uniform_int_distribution(least, most)(random);
        return random() % 20'000 == 0 ? usual * 30 : usual;
    };
    for (int loop = 0; loop < loops; ++loop) {
        if (loop % 16 == 0) {
            sendsSpans = std::bernoulli_distribution(shareOfSpansSent)(random);
            frame();
        }
        call("loop", ticks(5, 9), [&] {
            call("control/read", ticks(20, 24));
            call("control/filter", ticks(1, 3), [&] { call("dot", ticks(200, 900)); });
            call("stage" + std::to_string(random() % 4), ticks(0, 300));
        });
        wait(ticks(1, 400));
        if (m_now - m_reportedAt >= m_hz / 4) {
            report();
        }
    }
    report();
}

Totals RecordScript::truth(const std::string &name, TimeRange range) const
{
    std::vector<double> elapsed;
    Totals totals;
    for (const Call &each : m_calls) {
        if (each.name == name && range.contains(endOf(each))) {
            elapsed.push_back(static_cast<double>(each.span.elapsed));
            totals.total += {elapsed.back()};
            totals.self += {static_cast<double>(each.span.self)};
        }
    }
    totals.calls = elapsed.size();
    if (!elapsed.empty()) {
        totals.min = {std::ranges::min(elapsed)};
        totals.max = {std::ranges::max(elapsed)};
    }
    return totals;
}

Session sessionOf(RecordScript &script)
{
    SessionBuilder builder({}, "script");
    builder.add(script.take());
    return builder.finish();
}

} // namespace cyclesight::test

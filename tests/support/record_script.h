#pragma once

#include "store/write/session_builder.h"

#include <functional>
#include <map>
#include <random>

namespace cyclesight::test {

/// Writes the records that a probe would send, and keeps the truth beside them. It reaches cases that are slow or
/// hard to get from the real probe; the system tests cover that.
class RecordScript {
public:
    struct Call {
        std::string name;
        record::Span span;
        bool sent = true;
    };

    /// Starts with a first frame and a device info.
    explicit RecordScript(std::uint64_t hz = 1'000'000, std::uint8_t core = 0);

    record::Key key(const std::string &name, CounterKind kind = CounterKind::Code);
    void setBudget(const std::string &name, record::Ticks budget);
    void wait(record::Ticks ticks) { m_now += ticks; }
    /// A span of `self` ticks, and then whatever `children` does.
    void call(const std::string &name, record::Ticks self, const std::function<void()> &children = {});
    /// A frame with every counter's report.
    void report();
    /// A frame with the device info and every name.
    void setDeviceInfo();
    void frame();
    /// The counter's last call was open during a fault of the clock. Its next report says so.
    void doubt(const std::string &name);
    /// A start of the counter was never stopped. Its next report says so.
    void leak(const std::string &name);
    void add(Record record) { m_records.push_back(std::move(record)); }
    /// Nested calls of eight counters with a few spikes, reported four times a second.
    void runRandomly(std::mt19937 &random, int loops, double shareOfSpansSent = 1);

    bool sendsSpans = true;
    bool sendsBuckets = false; ///< Set it before the first call. Without it, the reports are those of release 0.1.

    /// The records since the last call.
    Records take() { return std::exchange(m_records, {}); }
    /// The same, as if the link had lost them.
    void lose();
    record::Ticks now() const { return m_now; }
    const std::vector<Call> &calls() const { return m_calls; }
    /// The naive sums over the calls that end in the range.
    Totals truth(const std::string &name, TimeRange range = TimeRange::always()) const;
    Seconds endOf(const Call &call) const
    {
        return Seconds(static_cast<double>(call.span.end) / static_cast<double>(m_hz));
    }

private:
    std::uint64_t m_hz;
    std::uint8_t m_core;
    record::Ticks m_now = 0;
    record::Ticks m_childTicks = 0;
    record::Ticks m_reportedAt = 0;
    std::uint8_t m_depth = 0;
    std::uint32_t m_missed = 0;
    std::map<std::string, record::Name> m_names;
    std::map<record::Key, record::Report> m_reports;
    std::map<record::Key, std::uint64_t> m_callsReported;
    Records m_records;
    std::vector<Call> m_calls;
};

/// A finished temporary session of the script's records so far.
Session sessionOf(RecordScript &script);

} // namespace cyclesight::test

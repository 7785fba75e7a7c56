#pragma once

#include "store/write/session_builder.h"

#include <QString>

#include <random>

namespace cyclesight::test {

/// A session built from records, for tests of the window that need no wire: a 100 MHz board whose loop calls each
/// counter once every 10 ms, and reports after every tenth round.
class SyntheticSession {
public:
    struct Counter {
        std::string name;
        record::Ticks cycles = 0; ///< Of each call.
        record::Ticks noise = 0;  ///< Up to this much more, at random.
        record::Ticks budget = 0;
    };

    /// Without a file, the session is a temporary one.
    explicit SyntheticSession(std::vector<Counter> counters, const QString &file = {});

    /// They may be changed, and added to, between runs.
    std::vector<Counter> &counters() { return m_counters; }
    /// In steps of 100 ms.
    void run(std::chrono::milliseconds time);
    void add(Record record);

    Session snapshot() { return m_builder.snapshot(); }
    Session finish() { return m_builder.finish(); }

private:
    void runOneReportPeriod();

    SessionBuilder m_builder;
    std::vector<Counter> m_counters;
    std::vector<record::Report> m_reports;
    record::Ticks m_now = 0;
    std::minstd_rand m_random;
};

/// For 20 s: motor/fir takes 3 ms and motor/pid 0.5 ms, quick 0.25 ms and bubble 1 ms, and `awkwardName` 0.1 ms. At
/// 12 s, pid takes 2 ms for ten calls, and so misses its budget of 1 ms. Each second prints "tick N".
void writeMotorSession(const QString &file);

inline constexpr auto awkwardName = R"(Queue<int>::push & "x")";

} // namespace cyclesight::test

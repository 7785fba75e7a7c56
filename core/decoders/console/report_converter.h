#pragma once

#include "decoders/console/running_totals.h"
#include "decoders/console/statistics_totals.h"
#include "decoders/console/task_totals.h"

#include <QSet>

namespace cyclesight::console {

/// Turns what was printed into the records that a probe would have sent. A saved log has no times, so there each
/// report takes one second, unless it says how long it observed.
class ReportConverter {
public:
    /// `liveSeconds` is the time since the capture began, for a live source.
    void add(const ParsedItem &item, std::optional<double> liveSeconds, Records &out);
    /// Converts the reports that were waiting for more rows, or for a repetition in another format.
    void flush(Records &out);

    bool knowsRate() const { return m_hz.has_value(); }
    void setRate(std::uint64_t hz) { m_hz = hz; }

private:
    void endReport(Records &out);
    void convertReport(const PrintedReport &report, Records &out);
    void convertStages(const StageRun &run, Records &out);
    void convertTasks(Records &out);
    void convertCall(const PrintedCall &call, Records &out);
    void convertStatistics(Records &out);
    /// The units for figures in cycles or in seconds. No value, with a warning, if they cannot join those before them.
    std::optional<record::DeviceInfo> unitsThatFit(bool cycles, Records &out);
    bool countsCyclesWithoutRate() const;
    void warnOnce(const QString &text, Records &out);
    /// Starts a frame that many seconds after the previous one. If the units have changed, it starts a boot first.
    void beginFrame(record::DeviceInfo units, double seconds, Records &out);
    record::DeviceInfo unitsFor(bool cycles) const;
    record::Key keyOf(const QString &name, CounterKind kind, Records &out);
    void addCall(const QString &name, CounterKind kind, record::Ticks end, record::Ticks elapsed, Records &out);

    std::optional<std::uint64_t> m_hz;
    std::optional<record::DeviceInfo> m_deviceInfo;
    std::optional<double> m_liveSeconds;
    double m_bootSeconds = 0;
    record::Ticks m_now = 0;
    RunningTotals m_totals;
    PrintedReport m_previous;
    PrintedReport m_current;
    QSet<QString> m_currentNames;
    std::vector<TaskFigures> m_tasks;
    QSet<QString> m_taskNames;
    std::map<std::pair<bool, QString>, record::Key> m_keys;
    std::map<record::Key, record::Report> m_sent;
    TaskTotals m_taskTotals;
    std::vector<PrintedStatistics> m_statistics;
    std::map<record::Key, StatisticsTotals> m_statisticsTotals;
    QSet<QString> m_warnings;
    bool m_hasPatternTimes = false; ///< A pattern has given figures in seconds.
    std::map<record::Key, record::Ticks> m_selfBeforeAttach;
    bool m_reported = false;
};

/// The clock rate that the row's mean in cycles and in microseconds gives, to three digits.
std::optional<double> megahertzOf(const CounterFigures &row);

} // namespace cyclesight::console

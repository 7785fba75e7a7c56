#pragma once

#include "decoders/console/csv_report_parser.h"
#include "decoders/console/json_report_parser.h"
#include "decoders/console/report_player.h"
#include "decoders/console/stage_parser.h"
#include "decoders/console/table_parser.h"
#include "store/write/session_builder.h"

#include <deque>

namespace cyclesight {

/// Finds other profilers' reports in a board's text, live or from a saved log, and gives them to the builder along
/// with the text itself. For one thread.
class ConsoleReader {
public:
    using Arrival = std::optional<SessionBuilder::WallTime>;

    static constexpr std::size_t longestLine = 1 << 20;

    explicit ConsoleReader(SessionBuilder &builder) : m_builder(builder) {}

    void read(std::string_view text, Arrival arrival);
    /// A table has no mark at its end, so a live one is handed on once nothing has been added for a moment. True if
    /// that gave the builder something.
    bool settle(SessionBuilder::WallTime now);
    /// The text broke off or ended.
    void finish();
    /// The probe's own stream has begun. Its reports are exact, and what it prints would count twice.
    void retire();

    bool foundReports() const { return m_foundReports; }
    /// The first thing that looked like a report and could not be read, with its line.
    const QString &firstProblem() const { return m_firstProblem; }

private:
    void readLine();
    void take(const console::Prints &prints);
    void release();
    void deduceRate();
    void pass();

    SessionBuilder &m_builder;
    console::JsonReportParser m_json;
    console::CsvReportParser m_csv;
    console::TableParser m_tables;
    console::StageParser m_stages;
    console::ReportPlayer m_player;
    std::string m_line;
    bool m_afterReturn = false;
    bool m_lineTooLong = false;
    std::uint64_t m_lineNumber = 0;
    /// A log may name its clock rate only after its first table, so it is held back until then, within a bound.
    std::deque<std::variant<console::Printed, record::Text>> m_held;
    bool m_holding = true;
    Arrival m_firstArrival;
    Arrival m_arrival;
    Arrival m_unsettledSince;
    Records m_records;
    bool m_foundReports = false;
    bool m_retired = false;
    QString m_firstProblem;
    QStringList m_problems;
};

} // namespace cyclesight

#pragma once

#include "decoders/console/csv_report_parser.h"
#include "decoders/console/json_report_parser.h"
#include "decoders/console/pattern_parser.h"
#include "decoders/console/report_converter.h"
#include "decoders/console/stage_parser.h"
#include "decoders/console/table_parser.h"
#include "decoders/decoder.h"

#include <deque>

namespace cyclesight {

/// Finds printed reports in a board's text, live or from a saved log. It sends their figures, and the text itself.
class ConsoleDecoder final : public Decoder {
public:
    static constexpr std::size_t longestLine = 1 << 20;

    ConsoleDecoder(const InputInfo &input, RecordSink sink)
        : m_inputName(input.name), m_sink(std::move(sink)), m_patterns(input.patterns)
    {
    }

    void feed(std::string_view text, ArrivalTime arrival) override;
    /// A table has no mark at its end, so a live one is sent once nothing has been added for a moment.
    void tick(std::chrono::system_clock::time_point now) override;
    void finish() override;
    bool foundData() const override { return m_foundReports; }
    /// Names the first line that looked like a report and could not be read.
    std::string whyNoData() const override;

    /// The user's own, for the lines that come from now on.
    void setPatterns(std::shared_ptr<const LinePatterns> patterns);
    /// Instead of `finish`: sends the text that is still held, and drops the figures.
    void abandon();

private:
    void readLine();
    bool readReportLine(std::string_view line, console::ParsedItems &items);
    void take(const console::ParsedItems &items);
    void release();
    void deduceRate();
    void warn(const QString &text);
    void send();

    std::string m_inputName;
    RecordSink m_sink;
    console::JsonReportParser m_json;
    console::CsvReportParser m_csv;
    console::TableParser m_tables;
    console::StageParser m_stages;
    console::PatternParser m_patterns;
    console::ReportConverter m_converter;
    std::string m_line;
    bool m_afterReturn = false;
    bool m_lineTooLong = false;
    std::uint64_t m_lineNumber = 0;
    /// A log may name its clock rate only after its first table, so it is held back until then, within a bound.
    std::deque<std::variant<console::ParsedItem, record::Text>> m_held;
    bool m_holding = true;
    ArrivalTime m_firstArrival;
    ArrivalTime m_arrival;
    ArrivalTime m_pendingSince;
    ArrivalTime m_lastRowAt; ///< Set while `m_patterns` may hold rows.
    Records m_records;
    bool m_foundReports = false;
    QString m_firstProblem;
    QStringList m_problems;
};

} // namespace cyclesight

#pragma once

#include "decoders/console/line_matcher.h"
#include "decoders/console/table_splitting.h"

#include <QHash>
#include <QSet>

namespace cyclesight::console {

/// Reads the lines that patterns describe. Calls are passed on at once, and rows as whole tables.
class PatternParser {
public:
    /// With a cautious pattern, a name becomes a counter once this many lines have had it.
    static constexpr std::size_t linesToTrustName = 3;

    /// `own` may be null.
    explicit PatternParser(std::shared_ptr<const LinePatterns> own) : m_own(std::move(own)), m_matcher(m_own.get()) {}

    /// True if the line was a row of a table.
    bool read(std::string_view line, std::uint64_t number, ParsedItems &found);
    /// Ends the table that is being read.
    void finish(ParsedItems &found);
    /// Ends the table, and reads later lines with these patterns. Names keep what is known of them.
    void setPatterns(std::shared_ptr<const LinePatterns> own, ParsedItems &found);

    /// A name that had a time, but on too few lines. Empty if there is none.
    QString untrustedName() const { return m_waitingCalls.isEmpty() ? QString() : m_waitingCalls.begin().key(); }

private:
    struct OtherLine {
        std::uint64_t number = 0;
        std::string text;
    };

    void addCall(const LineMatch &match, PrintedCall call, ParsedItems &found);
    void addRow(const LinePattern &pattern, PatternRow row, std::string_view line, ParsedItems &found);
    bool continueRow(const TaskFigures &more);
    void addOtherLine(std::string_view line, std::uint64_t number, ParsedItems &found);
    bool resemblesRow(std::string_view line) const;
    void endRun(ParsedItems &found);
    void endTable(ParsedItems &found);
    bool isTrusted(const PatternRows &table) const;
    void remark(const LinePattern &pattern, ParsedItems &found);

    std::shared_ptr<const LinePatterns> m_own;
    LineMatcher m_matcher;
    QHash<QString, std::string> m_firstTags; ///< Of each name that has had a call.
    QHash<QString, std::vector<PrintedCall>> m_waitingCalls;
    QSet<QString> m_trustedNames;
    QSet<QString> m_remarks;

    const LinePattern *m_pattern = nullptr; ///< Of the rows that are held.
    PatternRows m_table;                    ///< The rows before the last other lines. `m_run` may continue them.
    PatternRows m_run;                      ///< The rows since then.
    QSet<QString> m_runNames;
    std::vector<OtherLine> m_between; ///< The other lines between the two.
    std::vector<OtherLine> m_others;  ///< The last few since the last row.
    std::string m_lastRow;
};

} // namespace cyclesight::console

#pragma once

#include "analysis/compare/counter_comparison.h"
#include "analysis/compare/run_comparison.h"
#include "text/figure_text.h"

#include <QStringList>

/// A comparison as people read it, the same in the window, the terminal and the report.
namespace cyclesight {

/// "slower", "same" and so on, as scripts get it.
std::string_view verdictName(Verdict verdict);
/// The same, translated.
QString verdictText(Verdict verdict);

std::string_view verdictName(DeadlineVerdict verdict);
QString verdictText(DeadlineVerdict verdict);

/// A fraction, with its sign: "+5.2 %".
QString changeText(const Figure<double> &change);
/// A difference of shares, in percentage points: "−3.1 pt".
QString shareChangeText(const Figure<double> &change);
/// As changes: "+4.1 to +6.3 %".
QString intervalText(const std::optional<RatioInterval> &interval);

/// The columns of every table of changes.
struct ChangeColumn {
    enum Index : std::uint8_t { Name, Result, Before, After, Mean, Confidence, Median, P99, Max, Share, Misses };
};
/// Without the misses if no counter has a budget.
QStringList changeHeadings(const RunComparison &comparison);
/// Of all columns.
QStringList changeCells(const CounterChange &change, const ClockRate &rate, TimeUnit unit = TimeUnit::Time);

/// "2 slower, 1 faster, 9 same".
QString verdictCountsText(const RunComparison &comparison);
/// The answer in a sentence: the worst change or, without one, the best. Then the change in size, if known.
QString conclusionText(const RunComparison &comparison);
/// What else a reader should know: the CPU load, tasks, large counters that came or went, and what to do about
/// "unsure".
QStringList summaryLines(const RunComparison &comparison);
/// "Compared a.cys (0:00.0 to 0:10.0) with b.cys (0:00.0 to 0:09.8)."
QString rangesText(const RunComparison &comparison);
/// The misses and the longest call on both sides, for a counter that has a deadline verdict.
QString deadlineText(const CounterChange &change, const ClockRate &rate);
/// For a counter that was added or removed.
QString oneSidedText(const CounterChange &change);
/// Why a counter got its verdict.
QString reasonText(const Judgement &judgement, double minimumEffect);
QString problemText(const RunProblem &problem);
/// "a.cys", or "a.cys and 2 more".
QString sideText(const Runs &runs);

/// "quick is 3.1× faster than bubble".
QString counterComparisonText(const CounterComparison &comparison);

} // namespace cyclesight

#pragma once

#include "analysis/compare/counter_comparison.h"

/// The figures as scripts get them. JSON and CSV both write these lists, so they cannot disagree. The names are public
/// and never change.
namespace cyclesight {

struct Field {
    std::string name;
    std::string number; ///< In decimals that read back as the same double, in any locale. Empty if unknown.
    bool estimated = false;
};
using Fields = std::vector<Field>;

Field fieldOf(std::string name, const Figure<double> &number);
/// Unavailable if the session knows no cycles.
Figure<double> inCycles(const Figure<Cycles> &time, const ClockRate &rate);

/// All of a counter but its name. Every row gives the same fields in the same order.
Fields counterFields(const CounterRow &row, const ClockRate &rate);
/// The two fields of its mean, under a prefix such as "before_".
void appendMeans(Fields &fields, const std::string &prefix, const CounterRow &row, const ClockRate &rate);
Fields taskFields(const TaskRow &task);
Fields comparisonFields(const CounterComparison &comparison);

/// Of the second counter against the first: "faster", "slower", "same" or "unsure".
std::string verdictOf(const CounterComparison &comparison);

/// Empty unless the number is finite.
std::string numberText(double number);
/// With U+FFFD for whatever a board sent that is not UTF-8.
std::string validUtf8(const std::string &text);

} // namespace cyclesight

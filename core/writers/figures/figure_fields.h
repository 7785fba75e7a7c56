#pragma once

#include "analysis/compare/counter_comparison.h"
#include "analysis/compare/run_comparison.h"
#include "writers/output/fields.h"

/// The figures as scripts get them. JSON and CSV both write these lists, so they cannot disagree. The names are public
/// and never change.
namespace cyclesight {

/// Unavailable if the session does not know that unit.
Figure<double> inCycles(const Figure<Cycles> &time, const ClockRate &rate);
Figure<double> inMicroseconds(const Figure<Cycles> &time, const ClockRate &rate);

/// Each of these always gives the same fields in the same order. The name is not among them.
Fields counterFields(const CounterRow &row, const ClockRate &rate);
/// A counter's fields that are newer than the CSV column `estimated`, and so come after it.
Fields laterCounterFields(const CounterRow &row, const ClockRate &rate);
Fields taskFields(const TaskRow &task, const ClockRate &rate);
Fields lockFields(const ObjectRow &lock, const ClockRate &rate);
Fields queueFields(const ObjectRow &queue, const ClockRate &rate);
Fields comparisonFields(const CounterComparison &comparison);
Fields changeFields(const CounterChange &change);
Fields laterChangeFields(const CounterChange &change);

} // namespace cyclesight

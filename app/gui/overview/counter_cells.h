#pragma once

#include "gui/overview/counter_model.h"

/// What the table's columns are called, and what stands in them.
namespace cyclesight {

struct ColumnHeading {
    QString title;
    QString meaning;
};
ColumnHeading columnHeading(int column);

QString cellText(const CounterRow &row, int column, const ClockRate &rate, TimeUnit unit);
QString cellText(const ModuleRow &module, int column, const ClockRate &rate, TimeUnit unit);
QVariant cellSortKey(const CounterRow &row, int column);
QVariant cellSortKey(const ModuleRow &module, int column);

/// Plain text, a fact a line; empty where the cell says all.
QString cellExplanation(const CounterRow &row, int column, const ClockRate &rate, TimeUnit unit);

} // namespace cyclesight

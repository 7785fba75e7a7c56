#pragma once

#include "analysis/stats/table.h"

namespace cyclesight {

/// Adds the tasks' waits and the kernel's objects, from the board's totals. For a time range they are the growth
/// between the reports before its two ends, and so estimates.
void addKernelRows(Table &table, const Session &session, TimeRange selection);

/// Its name, or else its kind and the board's number for it, as in "mutex 3". Budgets and scripts use it too.
std::string objectName(const KernelObject &object);

/// Whether there are tasks, and no markers but those of interrupts, so that the tasks are what there is to show.
bool hasOnlyTasks(const Table &table);

} // namespace cyclesight

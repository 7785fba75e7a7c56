#pragma once

#include "analysis/compare/run_comparison.h"
#include "analysis/figure_text.h"

namespace cyclesight {

/// One page, as self-contained as a session's report. It too needs a QApplication, and runs on its thread.
QByteArray comparisonReport(const RunComparison &comparison, TimeUnit unit);

/// Replaces the file only once all is written. Throws InputError if it cannot be.
void saveComparisonReport(const RunComparison &comparison, TimeUnit unit, const QString &file);

} // namespace cyclesight

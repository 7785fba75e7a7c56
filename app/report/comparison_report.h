#pragma once

#include "analysis/compare/run_comparison.h"
#include "text/figure_text.h"

namespace cyclesight {

/// One page, as self-contained as a session's report; it runs on the QApplication's thread. Replaces the file only once
/// all is written, and throws InputError if it cannot be.
void saveComparisonReport(const RunComparison &comparison, TimeUnit unit, const QString &file);

} // namespace cyclesight

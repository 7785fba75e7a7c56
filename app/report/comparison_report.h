#pragma once

#include "analysis/compare/sampled_comparison.h"
#include "charts/model/counter_colours.h"
#include "text/figure_text.h"

namespace cyclesight {

/// Writes one page that is as self-contained as a session's report. It runs on any thread, reports its progress and can
/// be cancelled. It replaces the file only once all is written, and throws InputError if that fails.
void saveComparisonReport(const RunComparison &comparison, TimeUnit unit, const QString &file,
                          const std::vector<FunctionChange> &functions = {}, const CounterColours &knownColours = {});

} // namespace cyclesight

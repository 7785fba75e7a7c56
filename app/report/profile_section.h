#pragma once

#include "analysis/profile/function_changes.h"
#include "report/html_report.h"

namespace cyclesight::report {

/// Both are empty without samples.
Section hotSpotsSection(const Session &session, const ReportOptions &options);
Section functionChangesSection(const std::vector<FunctionChange> &changes);

} // namespace cyclesight::report

#pragma once

#include "analysis/moments/worst_moments.h"
#include "report/report_page.h"

namespace cyclesight::report {

/// The timeline of the first moment of each kind whose spans arrived.
std::vector<Block> momentPictures(const Session &session, const std::vector<WorstMoment> &moments,
                                  const ChosenBudgets &budgets, TimeUnit unit);

} // namespace cyclesight::report

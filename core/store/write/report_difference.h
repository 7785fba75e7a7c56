#pragma once

#include "model/items.h"
#include "model/records.h"
#include "store/types/timebase.h"

/// What two reports of one counter tell about the calls between them. `earlier` is all zeros for the time since the
/// boot.
namespace cyclesight {

/// Whether `later` can be a later report of the same counter in the same boot.
bool follows(const record::Report &earlier, const record::Report &later);

/// Sums are exact. So are the extremes, unless a report in between may have been lost; even then, a new extreme of the
/// boot is never missed.
Totals difference(const record::Report &earlier, const record::Report &later, const Timebase &timebase,
                  bool lossBetween);

/// `totals` is the difference of the same reports.
DurationBands bandsBetween(const record::Report &earlier, const record::Report &later, const Timebase &timebase,
                           const Totals &totals);

} // namespace cyclesight

#include "impossible_figure.h"

#include "analysis/calls/call_tree.h"
#include "analysis/findings/findings.h"
#include "analysis/findings/warnings.h"
#include "analysis/moments/worst_moments.h"
#include "analysis/profile/profiler.h"
#include "analysis/stats/health.h"
#include "analysis/stats/history.h"
#include "analysis/system/sequences.h"
#include "analysis/system/system.h"

#include <cmath>

namespace cyclesight::test {
namespace {

bool isAmount(double number)
{
    return std::isfinite(number) && number >= 0;
}

std::string impossibleFigureOf(const CounterRow &row)
{
    for (const Figure<Cycles> &time : {row.total, row.net, row.self, row.mean, row.min, row.max, row.p50, row.p99}) {
        if (!isAmount(time.orZero().count)) {
            return "a time";
        }
    }
    if (row.min.value && row.max.value && *row.min.value > *row.max.value) {
        return "a minimum above its maximum";
    }
    return isAmount(row.share.orZero()) ? "" : "a share";
}

} // namespace

std::string impossibleFigure(const Session &session)
{
    const Table table = makeTable(session);
    std::vector<CounterId> counters;
    for (const CounterRow &row : table.rows) {
        if (std::string figure = impossibleFigureOf(row); !figure.empty()) {
            return figure;
        }
        counters.push_back(row.id);
    }
    // These must return, without an exception or a sanitizer's report.
    constexpr double bottleneckShare = 0.3;
    constexpr int columns = 8;
    makeWarnings(session, table);
    makeHealth(session, table);
    makeFindings(session, table, bottleneckShare);
    makeHistory(session, counters, session.extent(), columns);
    makeCallTree(session, {}, table);
    makeSequences(session, table);
    makeContexts(table);
    makeValues(session, {});
    findWorstMoments(session, {});
    makeProfile(session);
    return isAmount(table.observed.count()) ? "" : "the time observed";
}

} // namespace cyclesight::test

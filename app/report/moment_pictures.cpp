#include "report/moment_pictures.h"

#include "charts/timeline/timeline_picture.h"
#include "text/timeline_text.h"

#include <algorithm>
#include <set>

namespace cyclesight::report {

std::vector<Block> momentPictures(const Session &session, const std::vector<WorstMoment> &moments,
                                  const ChosenBudgets &budgets, TimeUnit unit)
{
    constexpr int columns = 900;
    constexpr int tallest = 900;
    std::vector<Block> blocks;
    std::set<QString> shown;
    for (const WorstMoment &moment : moments) {
        const QString kind = causeText(moment.explanation);
        const std::optional<CrashReport> &report = moment.explanation.crash;
        const bool crashSeen = report && !report->crash.afterReset && session.status().spans != 0;
        if (!(moment.span || crashSeen) || !shown.insert(kind).second) {
            continue;
        }
        TimelinePicture picture = moment.span ? describeSpanInTimeline(session, *moment.span, columns, unit, budgets)
                                              : describeCrashInTimeline(session, report->crash, columns, unit);
        picture.chart.title =
            moment.span ? QObject::tr("%1: %2").arg(kind, QString::fromStdString(session.counter(moment.counter).name))
                        : kind;
        blocks.emplace_back(pictures({{std::move(picture.chart), 12, std::min(picture.height, tallest)}}));
    }
    return blocks;
}

} // namespace cyclesight::report

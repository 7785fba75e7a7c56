#include "report/moment_pictures.h"

#include "charts/timeline/timeline_picture.h"
#include "text/timeline_text.h"

#include <algorithm>
#include <set>

namespace cyclesight::report {

std::vector<Block> momentPictures(const Session &session, const std::vector<WorstMoment> &moments, TimeUnit unit)
{
    constexpr int columns = 900;
    constexpr int tallest = 900;
    std::vector<Block> blocks;
    std::set<Explanation::Cause> shown;
    for (const WorstMoment &moment : moments) {
        if (!moment.span || !shown.insert(moment.explanation.cause).second) {
            continue;
        }
        TimelinePicture picture = describeSpanInTimeline(session, *moment.span, columns, unit);
        picture.chart.title = QObject::tr("%1: %2").arg(causeText(moment.explanation.cause),
                                                        QString::fromStdString(session.counter(moment.counter).name));
        blocks.emplace_back(pictures({{std::move(picture.chart), 12, std::min(picture.height, tallest)}}));
    }
    return blocks;
}

} // namespace cyclesight::report

#include "text/trend_text.h"

#include "text/figure_text.h"
#include "text/phrases.h"

namespace cyclesight {

QString stabilityText(Stability stability)
{
    switch (stability) {
    case Stability::Excellent:
        return Phrases::tr("excellent");
    case Stability::Good:
        return Phrases::tr("good");
    case Stability::Fair:
        return Phrases::tr("fair");
    case Stability::Poor:
        return Phrases::tr("poor");
    case Stability::Unknown:
        break;
    }
    return QStringLiteral("–");
}

QString trendText(const Trend &trend)
{
    if (trend.direction != Trend::Direction::Rising && trend.direction != Trend::Direction::Falling) {
        return {};
    }
    const QString arrow = trend.direction == Trend::Direction::Rising ? QStringLiteral("↑ ") : QStringLiteral("↓ ");
    return arrow + shareText({std::abs(trend.change)});
}

} // namespace cyclesight

#include "gui/widgets/counter_text.h"

#include "analysis/figure_text.h"

#include <QObject>

namespace cyclesight {

QString stabilityText(Stability stability)
{
    switch (stability) {
    case Stability::Excellent:
        return QObject::tr("excellent");
    case Stability::Good:
        return QObject::tr("good");
    case Stability::Fair:
        return QObject::tr("fair");
    case Stability::Poor:
        return QObject::tr("poor");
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

QStringList counterRemarks(const CounterRow &row)
{
    QStringList remarks;
    if (!row.enabled) {
        remarks.append(QObject::tr("Disabled on the board."));
    }
    if (row.openSince) {
        remarks.append(QObject::tr("A span has been open since %1.").arg(momentText(*row.openSince)));
    }
    if (row.events) {
        QString counts = QObject::tr("DWT events a call: CPI %1, exception %2, sleep %3, load/store %4, folded %5.");
        for (const double mean : *row.events) {
            counts = counts.arg(mean, 0, 'f', 1);
        }
        remarks.append(counts);
    }
    return remarks;
}

} // namespace cyclesight

#include "gui/widgets/counter_text.h"

#include "text/figure_text.h"

#include <QObject>

namespace cyclesight {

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

#pragma once

#include "charts/widgets/chart_widget.h"
#include "gui/widgets/figure_table.h"
#include "window_driver.h"

/// What the tests of the Flame graph, Stages and System pages read and do.
namespace cyclesight::test {

/// The rows that are not folded away, each as those cells joined by " | ", after a dot for each level.
inline QStringList rowsOf(const FigureTable &table, const QList<int> &columns = {0})
{
    QStringList rows;
    for (const QTreeWidgetItem *item = table.topLevelItem(0); item != nullptr; item = table.itemBelow(item)) {
        QStringList cells;
        for (const int column : columns) {
            cells.append(item->text(column));
        }
        rows.append(cells.join(" | "));
        for (const QTreeWidgetItem *above = item->parent(); above != nullptr; above = above->parent()) {
            rows.back().prepend('.');
        }
    }
    return rows;
}

inline void clickRow(FigureTable &table, const QString &name, bool twice = false)
{
    // A table that has only just appeared is not laid out yet.
    QCoreApplication::processEvents();
    QTreeWidgetItem *item = table.findItems(name, Qt::MatchExactly | Qt::MatchRecursive).value(0);
    table.scrollToItem(item);
    const QPoint centre = table.visualItemRect(item).center();
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, centre);
    if (twice) {
        QTest::mouseDClick(table.viewport(), Qt::LeftButton, {}, centre);
    }
}

/// Between two parts, from 0 to 1, of a time chart's width.
inline void dragAcross(ChartWidget &chart, double from, double to)
{
    const QRectF plot = chart.plotArea();
    const auto at = [&](double part) {
        return QPointF(plot.left() + plot.width() * part, plot.center().y()).toPoint();
    };
    QTest::mousePress(&chart, Qt::LeftButton, {}, at(from));
    QTest::mouseMove(&chart, at(to));
    QTest::mouseRelease(&chart, Qt::LeftButton, {}, at(to));
}

inline QStringList seriesOf(const ChartWidget &chart)
{
    QStringList names;
    for (const TimeChart::Series &series : std::get<TimeChart>(chart.description().content).series) {
        names.append(series.subject.name);
    }
    return names;
}

} // namespace cyclesight::test

#pragma once

#include "charts/widgets/chart_widget.h"
#include "gui/table/table_view.h"
#include "platform/paths.h"
#include "support/record_script.h"
#include "window_driver.h"

/// What the tests of pages read from tables and charts, and do to them.
namespace cyclesight::test {

/// The rows that are not folded away, each as those cells joined by " | ", after one dot per level.
inline QStringList rowsOf(const TableView &table, const QList<int> &columns = {0})
{
    QStringList rows;
    for (QModelIndex row = table.model()->index(0, 0); row.isValid(); row = table.indexBelow(row)) {
        QStringList cells;
        for (const int column : columns) {
            cells.append(row.siblingAtColumn(column).data().toString());
        }
        rows.append(cells.join(" | "));
        for (QModelIndex above = row.parent(); above.isValid(); above = above.parent()) {
            rows.back().prepend('.');
        }
    }
    return rows;
}

/// The script's records so far, as a session file.
inline QString saveScript(RecordScript &script, const QString &file)
{
    SessionBuilder builder(toPath(file), "script");
    builder.add(script.take());
    builder.finish();
    return file;
}

inline QString currentNameOf(const TableView &table)
{
    return table.currentIndex().siblingAtColumn(0).data().toString();
}

inline void clickRow(TableView &table, const QString &name, bool twice = false)
{
    // A table that has only just appeared is not laid out yet.
    QCoreApplication::processEvents();
    QModelIndex row = table.model()->index(0, 0);
    while (row.isValid() && row.data() != name) {
        row = table.indexBelow(row);
    }
    table.scrollTo(row);
    const QPoint centre = table.visualRect(row).center();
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
        names.append(series.counterLabel.name);
    }
    return names;
}

} // namespace cyclesight::test

#include "support/line_series.h"

#include "support/measuring.h"

#include <QApplication>
#include <QChartView>
#include <QLineSeries>

#include <random>

namespace cyclesight::bench {

double lineSeriesMilliseconds(bool thin)
{
    constexpr int pointCount = 2400;
    QChartView view;
    view.setRenderHint(QPainter::Antialiasing, !thin);
    std::array<QLineSeries *, 8> lines{};
    for (QLineSeries *&line : lines) {
        line = new QLineSeries;
        line->append({{0, 0}, {pointCount, 9}});
        view.chart()->addSeries(line);
        if (thin) {
            line->setPen(QPen(line->color(), 1));
        }
    }
    view.chart()->createDefaultAxes();
    view.resize(1200, 400);
    view.show();

    std::minstd_rand random;
    std::array<double, 31> times{};
    for (double &time : times) {
        std::array<QList<QPointF>, lines.size()> points;
        for (std::size_t line = 0; line < lines.size(); ++line) {
            for (int x = 0; x < pointCount; ++x) {
                points[line].append(QPointF(x, static_cast<double>(line) + std::uniform_real_distribution()(random)));
            }
        }
        time = processorSeconds([&] {
            for (std::size_t line = 0; line < lines.size(); ++line) {
                lines[line]->replace(points[line]);
            }
            view.viewport()->update();
            QApplication::processEvents();
        });
    }
    std::ranges::sort(times);
    return times[times.size() / 2] * 1000;
}

} // namespace cyclesight::bench

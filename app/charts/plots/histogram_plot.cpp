#include "charts/painting/labels.h"
#include "charts/painting/legend.h"
#include "charts/plots/plot.h"
#include "text/figure_text.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cyclesight {
namespace {

/// Shows a HistogramChart.
class HistogramPlot : public Plot {
public:
    explicit HistogramPlot(QChart &chart);
    Readout readoutAt(QPointF position) const override;

private:
    struct Mark {
        double value = 0;
        QString label;
        CounterId counter = noCounter;
        double width = 0;
    };

    void arrange() override;
    void draw(QPainter &painter) const override;

    const HistogramChart &data() const { return std::get<HistogramChart>(description().content); }
    double xOf(double value) const;
    QRectF binBox(std::size_t bin, double fraction) const;
    void arrangeMarks();
    void drawBars(QPainter &painter, const HistogramChart::Series &series) const;
    void drawOutline(QPainter &painter, const HistogramChart::Series &series) const;
    void drawMarks(QPainter &painter, const std::vector<Mark> &marks, double labelTop) const;

    ChartAxis m_valueAxis;
    ChartAxis m_fractionAxis;
    Legend m_legend;
    std::vector<std::vector<Mark>> m_markLines; ///< Each from left to right.
    AxisScale m_values;
    AxisScale m_fractions;
};

constexpr double markLineHeight = 16;
constexpr double markSpacing = 10;

HistogramPlot::HistogramPlot(QChart &chart)
    : Plot(chart), m_valueAxis(chart, Qt::AlignBottom), m_fractionAxis(chart, Qt::AlignLeft)
{
}

void HistogramPlot::arrange()
{
    std::vector<CounterLabel> counterLabels;
    double highest = 0;
    for (const HistogramChart::Series &series : data().series) {
        counterLabels.push_back(series.counterLabel);
        for (const double fraction : series.fractions) {
            highest = std::max(highest, fraction);
        }
    }
    m_legend.arrange(data().legendShown ? counterLabels : std::vector<CounterLabel>(),
                     {area().topLeft(), QSizeF(area().width(), area().height() / 5)});
    arrangeMarks();
    const QRectF box = area().adjusted(-4, m_legend.height() + 6 + markLineHeight * m_markLines.size(), 0, 0);

    m_values = {data().edges.front(), data().edges.back(), data().logScale && data().edges.front() > 0};
    if (m_values.high <= m_values.low) {
        m_values = roundScale(data().quantity, {0, m_values.high}, false, 5);
    }
    const int maxValueTicks = std::clamp(static_cast<int>(box.width() / 72), 3, 12);
    m_valueAxis.show(withoutClippedTick(valueTicks(data().quantity, m_values, maxValueTicks), box.width()), theme());
    const int maxTicks = std::clamp(static_cast<int>(box.height() / 34), 3, 7);
    m_fractions = roundScale(Quantity::Share, {0, highest}, false, maxTicks);
    m_fractions.high = std::min(m_fractions.high, 1.0);
    m_fractionAxis.show(valueTicks(Quantity::Share, m_fractions, maxTicks), theme());
    placeChart(box);
}

/// All labels share a line where they have room to stay near their marks; otherwise each series has its own.
void HistogramPlot::arrangeMarks()
{
    const double indent = data().series.size() > 1 ? swatchWidth : 0;
    std::vector<Mark> all;
    double width = 0;
    m_markLines.clear();
    for (const HistogramChart::Series &series : data().series) {
        std::vector<Mark> &line = m_markLines.emplace_back();
        for (const HistogramChart::Mark &mark : series.marks) {
            line.push_back(
                {mark.value, mark.label, series.counterLabel.counter, indent + textWidth(smallFont(), mark.label)});
            all.push_back(line.back());
            width += line.back().width + markSpacing;
        }
    }
    if (width < area().width() * 0.6) {
        std::ranges::stable_sort(all, {}, &Mark::value);
        m_markLines = {all};
    }
}

double HistogramPlot::xOf(double value) const
{
    return plotArea().left() + std::clamp(m_values.position(value), 0.0, 1.0) * plotArea().width();
}

QRectF HistogramPlot::binBox(std::size_t bin, double fraction) const
{
    const double left = std::round(xOf(data().edges[bin]));
    const double width = std::max(std::round(xOf(data().edges[bin + 1])) - left, 1.0);
    // One slow call in a million is what the reader looks for, so no bin with a call is too low to see.
    const double height = std::max(std::round(m_fractions.position(fraction) * plotArea().height()), 2.0);
    return {left, std::round(plotArea().bottom()) - height, width > 4 ? width - 1 : width, height};
}

void HistogramPlot::draw(QPainter &painter) const
{
    m_legend.paint(painter, theme(), noCounter);
    if (!plotArea().isValid()) {
        return;
    }
    for (const HistogramChart::Series &series : data().series) {
        if (!isOutline(series.counterLabel.counter)) {
            drawBars(painter, series);
        }
    }
    for (const HistogramChart::Series &series : data().series) {
        if (isOutline(series.counterLabel.counter)) {
            drawOutline(painter, series);
        }
    }
    double labelTop = plotArea().top() - markLineHeight * m_markLines.size() - 2;
    for (const std::vector<Mark> &line : m_markLines) {
        drawMarks(painter, line, labelTop);
        labelTop += markLineHeight;
    }
}

void HistogramPlot::drawBars(QPainter &painter, const HistogramChart::Series &series) const
{
    const QColor colour = theme().counterColour(series.counterLabel.counter);
    const QColor fill = translucent(colour, data().series.size() > 1 ? 0.5 : 0.8);
    for (std::size_t bin = 0; bin < series.fractions.size(); ++bin) {
        if (series.fractions[bin] > 0) {
            const QRectF box = binBox(bin, series.fractions[bin]);
            painter.fillRect(box, fill);
            painter.fillRect(QRectF(box.topLeft(), QSizeF(box.width(), 2)), colour);
        }
    }
}

/// One line in steps around each group of neighbouring bins.
void HistogramPlot::drawOutline(QPainter &painter, const HistogramChart::Series &series) const
{
    const QColor colour = theme().counterColour(series.counterLabel.counter);
    painter.setPen(QPen(colour, 1.5, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
    const double bottom = std::round(plotArea().bottom());
    QPolygonF steps;
    for (std::size_t bin = 0; bin <= series.fractions.size(); ++bin) {
        const double left = std::round(xOf(data().edges[bin]));
        const bool filled = bin < series.fractions.size() && series.fractions[bin] > 0;
        if (filled || !steps.isEmpty()) {
            steps << QPointF(left, steps.isEmpty() ? bottom : steps.back().y())
                  << QPointF(left, filled ? binBox(bin, series.fractions[bin]).top() : bottom);
        }
        if (!filled && !steps.isEmpty()) {
            painter.drawPolyline(std::exchange(steps, {}));
        }
    }
}

void HistogramPlot::drawMarks(QPainter &painter, const std::vector<Mark> &marks, double labelTop) const
{
    const bool overlaid = data().series.size() > 1;
    std::vector<QRectF> labels;
    for (const Mark &mark : marks) {
        const double x = std::floor(xOf(mark.value)) + 0.5;
        QPen dashes(overlaid ? theme().counterColour(mark.counter) : theme().text, 1, Qt::SolidLine, Qt::FlatCap);
        dashes.setDashPattern({3, 3});
        painter.setPen(dashes);
        painter.drawLine(QLineF(x, plotArea().top(), x, plotArea().bottom()));
        labels.emplace_back(x - mark.width / 2, labelTop, mark.width, markLineHeight);
    }
    // Labels that would touch are moved apart evenly, and then all are moved in from the chart's sides.
    for (std::size_t index = 1; index < labels.size(); ++index) {
        labels[index - 1].translate(-std::max(labels[index - 1].right() + markSpacing - labels[index].left(), 0.0) / 2,
                                    0);
    }
    double limit = plotArea().left();
    for (QRectF &label : labels) {
        label.moveLeft(std::max(label.left(), limit));
        limit = label.right() + markSpacing;
    }
    limit = area().right();
    for (std::size_t index = labels.size(); index-- > 0;) {
        QRectF &label = labels[index];
        label.moveRight(std::min(label.right(), limit));
        limit = label.left() - markSpacing;
        if (overlaid) {
            drawSwatch(painter, label, theme(), marks[index].counter);
        }
        drawLabel(painter, label.adjusted(overlaid ? swatchWidth : 0, 0, 0, 0), marks[index].label, smallFont(),
                  theme().text);
    }
}

Readout HistogramPlot::readoutAt(QPointF position) const
{
    if (!plotArea().contains(position)) {
        return m_legend.readoutAt(position);
    }
    const auto &edges = data().edges;
    std::size_t bin = 0;
    while (bin + 2 < edges.size() && xOf(edges[bin + 1]) < position.x()) {
        ++bin;
    }
    Readout readout{.heading = intervalText(data().quantity, {edges[bin], edges[bin + 1]}),
                    .shade = binBox(bin, m_fractions.high)};
    double highest = 0;
    for (const HistogramChart::Series &series : data().series) {
        if (bin >= series.fractions.size() || bin >= series.counts.size()) {
            continue;
        }
        readout.rows.push_back({series.counterLabel.counter, series.counterLabel.name, countText({series.counts[bin]}),
                                shareText({series.fractions[bin]})});
        if (series.fractions[bin] > highest) {
            highest = series.fractions[bin];
            readout.counter = series.counterLabel.counter;
        }
    }
    return readout;
}

} // namespace

Plot *addPlot(QChart &chart, const HistogramChart & /*kind*/)
{
    return new HistogramPlot(chart);
}

} // namespace cyclesight

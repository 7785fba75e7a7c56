#include "charts/model/axis_scale.h"
#include "charts/painting/labels.h"
#include "charts/plots/plot.h"

#include <QBarSet>
#include <QCategoryAxis>
#include <QChart>
#include <QHorizontalStackedBarSeries>
#include <QValueAxis>

#include <algorithm>
#include <cmath>
#include <span>

namespace cyclesight {
namespace {

constexpr double lowestRow = 18;
constexpr double highestRow = 36;
constexpr double axisHeight = 22;
constexpr double nameSpacing = 6;

/// The common part of charts with one row per counter: names on the left, figures on the right, and a value axis
/// between them.
class RowPlot : public Plot {
protected:
    explicit RowPlot(QChart &chart);

    /// Settles how many rows fit, and the room of their names.
    template <typename Row>
    void arrangeRows(const std::vector<Row> &rows, std::size_t moreRows, double figureColumnWidth,
                     double headerHeight = 0);
    /// Then places the axis, for the values of the rows shown.
    void arrangeAxis(Quantity quantity, ValueRange values, bool logarithmic);

    /// The first rows, as many as could fit at most.
    template <typename Row>
    std::span<const Row> rowsThatMayFit(const std::vector<Row> &rows) const
    {
        return std::span(rows).first(
            std::min(rows.size(), static_cast<std::size_t>(std::max(area().height() / lowestRow, 1.0))));
    }

    std::size_t rowsShown() const { return m_counterLabels.size(); }
    /// Across names, plot and figures.
    QRectF rowBox(std::size_t row) const;
    std::optional<std::size_t> rowAt(QPointF position) const;
    double xOf(double value) const;
    const AxisScale &valueScale() const { return m_scale; }
    const ChartAxis &valueAxis() const { return m_axis; }
    void drawNames(QPainter &painter) const;

private:
    ChartAxis m_axis;
    AxisScale m_scale;
    std::vector<CounterLabel> m_counterLabels;
    QStringList m_labels;
    QString m_moreText; ///< Counts the rows that do not fit; empty if all do.
    QRectF m_box;       ///< Of the plot and its axis.
};

RowPlot::RowPlot(QChart &chart) : Plot(chart), m_axis(chart, Qt::AlignBottom) {}

template <typename Row>
void RowPlot::arrangeRows(const std::vector<Row> &rows, std::size_t moreRows, double figureColumnWidth,
                          double headerHeight)
{
    const double height = area().height() - headerHeight - axisHeight;
    const auto fitting = std::min(rows.size(), static_cast<std::size_t>(std::max(height / lowestRow, 1.0)));
    m_counterLabels.resize(fitting);
    std::ranges::transform(std::span(rows).first(fitting), m_counterLabels.begin(), &Row::counterLabel);
    const std::size_t leftOut = rows.size() - fitting + moreRows;
    m_moreText = leftOut > 0 ? tr("+%1 more").arg(leftOut) : QString();

    QStringList names;
    double nameWidth = textWidth(smallFont(), m_moreText);
    for (const CounterLabel &counterLabel : m_counterLabels) {
        names.append(counterLabel.name);
        nameWidth = std::max(nameWidth, textWidth(strongFont(), printable(counterLabel.name)));
    }
    nameWidth = std::min(nameWidth, std::floor((area().width() - figureColumnWidth) * 0.4));
    m_labels = fittedNames(names, strongFont(), nameWidth);
    m_box = area().adjusted(nameWidth + nameSpacing, headerHeight, -figureColumnWidth, 0);
    m_box.setHeight(std::min(std::floor(height / fitting), highestRow) * fitting + axisHeight);
}

void RowPlot::arrangeAxis(Quantity quantity, ValueRange values, bool logarithmic)
{
    const int maxTicks = std::clamp(static_cast<int>(m_box.width() / 62) + 1, 2, 11);
    m_scale = roundScale(quantity, values, logarithmic, maxTicks);
    const std::vector<Tick> ticks = valueTicks(quantity, m_scale, maxTicks);
    m_axis.show(ticks, theme());
    // Qt Charts hides a label that overhangs its axis, so the axis is longer than the scale.
    const double scalePixels = std::max(m_box.width() - 50, 40.0);
    const auto overhang = [&](const Tick &tick, double distance) {
        return std::max((textWidth(smallFont(), tick.label) / 2 + 5) / scalePixels - distance, 0.0);
    };
    m_axis.axis()->setRange(ticks.empty() ? 0 : -overhang(ticks.front(), ticks.front().position),
                            ticks.empty() ? 1 : 1 + overhang(ticks.back(), 1 - ticks.back().position));
    placeChart(m_box);
}

QRectF RowPlot::rowBox(std::size_t row) const
{
    const QRectF plot = plotArea();
    const double height = plot.height() / rowsShown();
    return {area().left(), plot.top() + row * height, area().width(), height};
}

std::optional<std::size_t> RowPlot::rowAt(QPointF position) const
{
    for (std::size_t row = 0; row < rowsShown(); ++row) {
        if (rowBox(row).contains(position)) {
            return row;
        }
    }
    return std::nullopt;
}

double RowPlot::xOf(double value) const
{
    const QCategoryAxis &axis = *m_axis.axis();
    const double position = std::clamp(m_scale.position(value), 0.0, 1.0);
    return plotArea().left() + (position - axis.min()) / (axis.max() - axis.min()) * plotArea().width();
}

void RowPlot::drawNames(QPainter &painter) const
{
    // Qt Charts closes its grid with a line at each end of the axis, where no value of ours lies.
    const QRectF plot = plotArea();
    for (const double end : {plot.left(), plot.right()}) {
        if (end < xOf(m_scale.low) - 2 || end > xOf(m_scale.high) - 1) {
            painter.fillRect(QRectF(end - 1.5, plot.top() - 1, 3, plot.height() + 2), theme().panel);
        }
    }
    const double nameWidth = m_box.left() - nameSpacing - area().left();
    for (std::size_t row = 0; row < rowsShown(); ++row) {
        const QRectF box = rowBox(row);
        const bool chosen = isSelected(m_counterLabels[row]);
        if (chosen) {
            drawSelectedRow(painter, box, theme());
        }
        drawLabel(painter, {box.topLeft(), QSizeF(nameWidth, box.height())}, m_labels[static_cast<qsizetype>(row)],
                  chosen ? strongFont() : labelFont(), theme().text);
    }
    if (!m_moreText.isEmpty()) {
        drawLabel(painter, {area().left(), plotArea().bottom(), nameWidth, axisHeight}, m_moreText, smallFont(),
                  theme().dimText);
    }
}

/// Shows a BarChart.
class BarPlot : public RowPlot {
public:
    explicit BarPlot(QChart &chart);
    Readout readoutAt(QPointF position) const override;

private:
    void arrange() override;
    void draw(QPainter &painter) const override;

    const BarChart &data() const { return std::get<BarChart>(description().content); }
    void arrangeBars();

    QHorizontalStackedBarSeries *m_series;
    QValueAxis *m_rowAxis;
};

BarPlot::BarPlot(QChart &chart) : RowPlot(chart), m_series(new QHorizontalStackedBarSeries), m_rowAxis(new QValueAxis)
{
    m_series->setBarWidth(0.56);
    m_rowAxis->hide();
    chart.addAxis(m_rowAxis, Qt::AlignLeft);
    chart.addSeries(m_series);
    m_series->attachAxis(m_rowAxis);
    m_series->attachAxis(valueAxis().axis());
}

void BarPlot::arrange()
{
    double figureColumnWidth = 0;
    for (const BarChart::Row &row : rowsThatMayFit(data().rows)) {
        figureColumnWidth = std::max(figureColumnWidth, textWidth(labelFont(), row.figure));
    }
    // In steps, so that the plot does not change its width whenever live figures change.
    arrangeRows(data().rows, data().moreRows, std::ceil((figureColumnWidth + 10) / 16) * 16);
    double highest = 0;
    for (std::size_t row = 0; row < rowsShown(); ++row) {
        highest = std::max(highest, data().rows[row].value);
    }
    arrangeAxis(data().quantity, {0, highest}, false);
    arrangeBars();
}

/// A colour belongs to a set, so each row is a set of its own that is 0 in the other rows.
void BarPlot::arrangeBars()
{
    const int count = static_cast<int>(rowsShown());
    if (m_series->count() != count) {
        m_series->clear();
        QList<QBarSet *> sets;
        for (int row = 0; row < count; ++row) {
            sets.append(new QBarSet(QString()));
            sets.back()->append(QList<double>(count - row, 0));
        }
        m_series->append(sets);
    }
    m_rowAxis->setRange(-0.5, count - 0.5);
    const double thinnest = 2 / std::max(plotArea().width(), 2.0);
    const QList<QBarSet *> sets = m_series->barSets();
    for (int row = 0; row < count; ++row) {
        const BarChart::Row &bar = data().rows[row];
        sets[row]->setPen(Qt::NoPen);
        sets[row]->setBrush(theme().counterColour(bar.counterLabel.counter));
        sets[row]->replace(count - 1 - row, std::max(valueScale().position(bar.value), thinnest));
    }
}

void BarPlot::draw(QPainter &painter) const
{
    drawNames(painter);
    for (std::size_t row = 0; row < rowsShown(); ++row) {
        const BarChart::Row &bar = data().rows[row];
        QRectF box = rowBox(row);
        box.setLeft(std::max(xOf(bar.value), xOf(0) + 2) + 7);
        drawLabel(painter, box, bar.figure, labelFont(), theme().text);
    }
}

Readout BarPlot::readoutAt(QPointF position) const
{
    const auto row = rowAt(position);
    if (!row) {
        return {};
    }
    const BarChart::Row &bar = data().rows[*row];
    return {.heading = bar.counterLabel.name,
            .rows = {{.swatch = bar.counterLabel.counter, .label = description().title, .figure = bar.figure}},
            .counter = bar.counterLabel.counter,
            .shade = rowBox(*row).adjusted(-5, 0, 5, 0)};
}

/// Shows a RangeChart.
class RangePlot : public RowPlot {
public:
    explicit RangePlot(QChart &chart) : RowPlot(chart) {}
    Readout readoutAt(QPointF position) const override;

private:
    void arrange() override;
    void draw(QPainter &painter) const override;

    const RangeChart &data() const { return std::get<RangeChart>(description().content); }
    void drawWhisker(QPainter &painter, const RangeChart::Row &row, const QRectF &box) const;
    void drawFigures(QPainter &painter, const QRectF &box, const QStringList &figures, const QFont &font,
                     const QList<QColor> &colours) const;

    int m_columns = 0; ///< Of min, mean and max, the last so many are printed.
    double m_columnWidth = 0;
};

constexpr double rangeHeaderHeight = 16;

bool missesBudget(const RangeChart::Row &row)
{
    return row.budget && row.max > *row.budget;
}

QString maxFigureOf(const RangeChart::Row &row)
{
    return missesBudget(row) ? "▲ " + row.maxFigure : row.maxFigure;
}

void RangePlot::arrange()
{
    double widest = 0;
    for (const RangeChart::Row &row : rowsThatMayFit(data().rows)) {
        widest = std::max({widest, textWidth(labelFont(), row.minFigure), textWidth(labelFont(), row.meanFigure),
                           textWidth(labelFont(), maxFigureOf(row))});
    }
    m_columnWidth = std::ceil((widest + 6) / 8) * 8;
    m_columns = 3 * m_columnWidth < area().width() * 0.38 ? 3 : 1;
    arrangeRows(data().rows, data().moreRows, m_columns * m_columnWidth + 8, rangeHeaderHeight);

    ValueRange values{std::numeric_limits<double>::max(), 0};
    for (std::size_t index = 0; index < rowsShown(); ++index) {
        const RangeChart::Row &row = data().rows[index];
        for (const double value : {row.min, row.mean, row.max}) {
            if (value > 0) {
                values = {std::min(values.low, value), std::max(values.high, value)};
            }
        }
    }
    values.low = std::min(values.low, values.high);
    arrangeAxis(data().quantity, values, data().logScale);
}

void RangePlot::draw(QPainter &painter) const
{
    drawNames(painter);
    const QColor dim = theme().dimText;
    drawFigures(painter, {area().topLeft(), QSizeF(area().width(), rangeHeaderHeight)},
                {tr("min"), tr("mean"), tr("max")}, smallFont(), {dim, dim, dim});
    for (std::size_t index = 0; index < rowsShown(); ++index) {
        const RangeChart::Row &row = data().rows[index];
        drawWhisker(painter, row, rowBox(index));
        drawFigures(painter, rowBox(index), {row.minFigure, row.meanFigure, maxFigureOf(row)}, labelFont(),
                    {dim, theme().text, missesBudget(row) ? theme().trouble : theme().text});
    }
}

void RangePlot::drawWhisker(QPainter &painter, const RangeChart::Row &row, const QRectF &box) const
{
    const QColor colour = theme().counterColour(row.counterLabel.counter);
    const double y = std::round(box.center().y());
    painter.setPen(QPen(theme().tinted(colour, 0.5), 6, Qt::SolidLine, Qt::FlatCap));
    painter.drawLine(QLineF(xOf(row.min), y, xOf(row.max), y));
    for (const double end : {row.min, row.max}) {
        painter.fillRect(QRectF(std::round(xOf(end)) - 1, y - 5, 2, 10), colour);
    }
    if (row.budget && *row.budget <= valueScale().high) {
        painter.fillRect(QRectF(std::round(xOf(*row.budget)) - 1, y - 8, 2, 16),
                         missesBudget(row) ? theme().trouble : theme().dimText);
    }
    painter.setPen(QPen(theme().panel, 1.5));
    painter.setBrush(colour);
    painter.drawEllipse(QPointF(xOf(row.mean), y), 5, 5);
}

void RangePlot::drawFigures(QPainter &painter, const QRectF &box, const QStringList &figures, const QFont &font,
                            const QList<QColor> &colours) const
{
    for (int column = 0; column < m_columns; ++column) {
        const qsizetype index = figures.size() - 1 - column;
        drawLabel(painter, box.adjusted(0, 0, -column * m_columnWidth, 0), figures[index], font, colours[index],
                  Qt::AlignRight);
    }
}

Readout RangePlot::readoutAt(QPointF position) const
{
    const auto index = rowAt(position);
    if (!index) {
        return {};
    }
    const RangeChart::Row &row = data().rows[*index];
    const QRectF box = rowBox(*index);
    Readout readout{.heading = row.counterLabel.name,
                    .rows = {{.label = tr("min"), .figure = row.minFigure},
                             {.label = tr("mean"), .figure = row.meanFigure},
                             {.label = tr("max"), .figure = row.maxFigure}},
                    .counter = row.counterLabel.counter,
                    .shade = box.adjusted(-5, 0, 5, 0)};
    if (std::abs(position.x() - xOf(row.max)) < 8 || position.x() > box.right() - m_columnWidth) {
        readout.moment = row.maxAt;
        readout.rows.back().strong = row.maxAt.has_value();
    }
    if (row.maxAt) {
        readout.rows.back().annotation = tr("at %1").arg(momentInView(*row.maxAt, {Seconds(0), Seconds(1)}));
    }
    if (row.budget) {
        readout.rows.push_back({.label = tr("budget"),
                                .figure = valueText(data().quantity, *row.budget),
                                .annotation = missesBudget(row) ? tr("missed") : QString()});
    }
    return readout;
}

/// Shows a WaterfallChart.
class WaterfallPlot : public RowPlot {
public:
    explicit WaterfallPlot(QChart &chart) : RowPlot(chart) {}
    Readout readoutAt(QPointF position) const override;

private:
    void arrange() override;
    void draw(QPainter &painter) const override;

    const WaterfallChart &data() const { return std::get<WaterfallChart>(description().content); }
    void drawBarLabel(QPainter &painter, const WaterfallChart::Row &row, const QRectF &bar) const;
};

void WaterfallPlot::arrange()
{
    arrangeRows(data().rows, 0, 0);
    const WaterfallChart::Row &last = data().rows.back();
    arrangeAxis(data().quantity, {0, last.start + last.length}, false);
}

void WaterfallPlot::draw(QPainter &painter) const
{
    drawNames(painter);
    double previousBottom = 0;
    for (std::size_t index = 0; index < rowsShown(); ++index) {
        const WaterfallChart::Row &row = data().rows[index];
        const QRectF box = rowBox(index);
        const double left = std::round(xOf(row.start));
        const double height = std::round(box.height() * 0.6);
        const QRectF bar(left, std::round(box.center().y() - height / 2),
                         std::max(std::round(xOf(row.start + row.length)) - left, 2.0), height);
        if (index > 0) {
            painter.fillRect(QRectF(left, previousBottom, 1, bar.top() - previousBottom), theme().neutral);
        }
        previousBottom = bar.bottom();
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme().counterColour(row.counterLabel.counter));
        painter.drawRoundedRect(bar, 2, 2);
        drawBarLabel(painter, row, bar);
    }
}

/// After the bar, or before it, or on it: wherever there is room.
void WaterfallPlot::drawBarLabel(QPainter &painter, const WaterfallChart::Row &row, const QRectF &bar) const
{
    constexpr double spacing = 8;
    const QString text = row.slowest ? tr("%1  ▲ slowest").arg(row.figure) : row.figure;
    const QFont &font = row.slowest ? strongFont() : labelFont();
    QColor textColour = row.slowest ? theme().caution : theme().text;
    QRectF box(bar.right() + spacing, bar.top(), textWidth(font, text), bar.height());
    if (box.right() > area().right()) {
        box.moveRight(bar.left() - spacing);
    }
    if (box.left() < plotArea().left()) {
        box.moveRight(bar.right() - spacing);
        textColour = textColourOn(theme().counterColour(row.counterLabel.counter));
    }
    drawLabel(painter, box, text, font, textColour);
}

Readout WaterfallPlot::readoutAt(QPointF position) const
{
    const auto index = rowAt(position);
    if (!index) {
        return {};
    }
    const WaterfallChart::Row &row = data().rows[*index];
    Readout readout{.heading = row.counterLabel.name,
                    .counter = row.counterLabel.counter,
                    .shade = rowBox(*index).adjusted(-5, 0, 5, 0)};
    readout.addDetails(row.details);
    return readout;
}

} // namespace

Plot *addPlot(QChart &chart, const BarChart & /*kind*/)
{
    return new BarPlot(chart);
}

Plot *addPlot(QChart &chart, const RangeChart & /*kind*/)
{
    return new RangePlot(chart);
}

Plot *addPlot(QChart &chart, const WaterfallChart & /*kind*/)
{
    return new WaterfallPlot(chart);
}

} // namespace cyclesight

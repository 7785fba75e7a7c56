#include "charts/model/chart_description.h"
#include "charts/painting/labels.h"
#include "charts/painting/legend.h"
#include "charts/painting/line_painter.h"
#include "charts/plots/plot.h"
#include "text/figure_text.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace cyclesight {
namespace {

using TimePoints = std::span<const TimeChart::Point>;

/// The points in the range, and the neighbours whose lines reach into it.
TimePoints pointsAround(const TimeChart::Series &series, TimeRange range)
{
    auto first = std::ranges::lower_bound(series.points, range.from, {}, &TimeChart::Point::at);
    auto end = std::ranges::upper_bound(series.points, range.to, {}, &TimeChart::Point::at);
    if (first != series.points.begin() && first != series.points.end() && !first->afterGap) {
        --first;
    }
    if (end != series.points.begin() && end != series.points.end() && !end->afterGap) {
        ++end;
    }
    return TimePoints(series.points).subspan(first - series.points.begin(), end - first);
}

bool isDrawable(const TimeChart::Point &point)
{
    return std::isfinite(point.value) && std::isfinite(point.min) && std::isfinite(point.max);
}

/// Shows a TimeChart.
class TimePlot : public Plot {
public:
    explicit TimePlot(QChart &chart);
    Readout readoutAt(QPointF position) const override;

private:
    void arrange() override;
    void draw(QPainter &painter) const override;

    const TimeChart &data() const { return std::get<TimeChart>(description().content); }
    bool hasPointsInView() const;
    double xOf(Seconds moment) const;
    double yOf(double value) const;
    QRectF boxOf(TimeRange range) const;
    PlotLine lineOf(const TimeChart::Series &series) const;
    const TimeChart::Point *pointNear(const TimeChart::Series &series, QPointF position) const;
    void drawLines(QPainter &painter) const;
    void drawGapsAndReboots(QPainter &painter) const;
    void drawIsolatedPoints(QPainter &painter, const PlotLine &line) const;
    void drawPeaks(QPainter &painter, const PlotLine &line) const;
    void drawBudgets(QPainter &painter) const;
    void drawStack(QPainter &painter) const;
    void readStack(Readout &readout, Seconds moment, double y) const;

    ChartAxis m_timeAxis;
    ChartAxis m_valueAxis;
    Legend m_legend;
    TimeRange m_range; ///< The description's, but never empty.
    AxisScale m_scale;
    QRectF m_plot;
    mutable LinePainter m_linePainter;
};

ValueRange valuesOf(const TimeChart &chart, TimeRange range)
{
    ValueRange values{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
    const auto include = [&](double value) {
        if (std::isfinite(value) && (value > 0 || !chart.logScale)) {
            values = {std::min(values.low, value), std::max(values.high, value)};
        }
    };
    for (const TimeChart::Series &series : chart.series) {
        for (const TimeChart::Point &point : pointsAround(series, range)) {
            include(point.min);
            include(point.value);
            include(point.max);
        }
    }
    if (chart.minValueRange) {
        include(chart.minValueRange->low);
        include(chart.minValueRange->high);
    }
    for (const TimeChart::Series &series : chart.series) {
        // A budget far above the data would flatten them.
        if (series.budget && (chart.logScale || *series.budget < 3 * values.high)) {
            include(*series.budget);
        }
        for (const TimeChart::BudgetLine &line : series.otherBudgets) {
            if (chart.logScale || line.value < 3 * values.high) {
                include(line.value);
            }
        }
    }
    return values.low <= values.high ? values : ValueRange{};
}

/// Cuts the line from `outside` to `inside` at `x`.
PlotLine::Point cutAt(const PlotLine::Point &outside, const PlotLine::Point &inside, double x)
{
    const double part = (x - outside.x) / (inside.x - outside.x);
    return {x, std::lerp(outside.y, inside.y, part), std::lerp(outside.top, inside.top, part),
            std::lerp(outside.bottom, inside.bottom, part), outside.joined};
}

TimePlot::TimePlot(QChart &chart) : Plot(chart), m_timeAxis(chart, Qt::AlignBottom), m_valueAxis(chart, Qt::AlignLeft)
{
}

void TimePlot::arrange()
{
    std::vector<CounterLabel> counterLabels;
    for (const TimeChart::Series &series : data().series) {
        counterLabels.push_back(series.counterLabel);
    }
    if (counterLabels.size() == 1 && counterLabels.front().name == description().title) {
        counterLabels.clear();
    }
    m_legend.arrange(counterLabels, {area().topLeft(), QSizeF(area().width(), area().height() / 5)});
    const QRectF box = area().adjusted(-4, m_legend.height() + 12, 0, 0);

    m_range = data().range;
    m_range.to = std::max(m_range.to, m_range.from + Seconds(1e-8));
    const int maxTicks = std::clamp(static_cast<int>(box.height() / 30), 3, 11);
    m_scale = roundScale(data().quantity, valuesOf(data(), m_range), data().logScale, maxTicks);
    if (data().quantity == Quantity::Share) {
        m_scale.high = std::min(m_scale.high, 1.0);
    }
    m_valueAxis.show(hasPointsInView() ? valueTicks(data().quantity, m_scale, maxTicks) : std::vector<Tick>{{0, "0"}},
                     theme());
    m_timeAxis.show(withoutClippedTick(timeTicks(m_range, box.width() - 50), box.width()), theme());
    placeChart(box);
    m_plot = plotArea();
}

bool TimePlot::hasPointsInView() const
{
    return std::ranges::any_of(data().series,
                               [this](const auto &series) { return !pointsAround(series, m_range).empty(); });
}

double TimePlot::xOf(Seconds moment) const
{
    return m_plot.left() + (moment - m_range.from) / m_range.length() * m_plot.width();
}

double TimePlot::yOf(double value) const
{
    return m_plot.bottom() - std::clamp(m_scale.position(value), 0.0, 1.0) * m_plot.height();
}

QRectF TimePlot::boxOf(TimeRange range) const
{
    range = range.clippedTo(m_range);
    if (range.to < range.from) {
        return {};
    }
    return {xOf(range.from), m_plot.top(), std::max(xOf(range.to) - xOf(range.from), 2.0), m_plot.height()};
}

PlotLine TimePlot::lineOf(const TimeChart::Series &series) const
{
    PlotLine line{.colour = theme().counterColour(series.counterLabel.counter),
                  .bandOpacity = theme().dark ? 0.24 : 0.2};
    const TimePoints points = pointsAround(series, m_range);
    line.points.reserve(points.size());
    bool continues = false;
    for (const TimeChart::Point &point : points) {
        if (isDrawable(point)) {
            line.points.push_back(
                {xOf(point.at), yOf(point.value), yOf(point.max), yOf(point.min), continues && !point.afterGap});
        }
        continues = isDrawable(point);
    }
    // Qt's SVG generator cannot clip, so the lines are cut here.
    auto &shown = line.points;
    if (shown.size() > 1 && shown.front().x < m_plot.left() && shown[1].joined) {
        shown.front() = cutAt(shown.front(), shown[1], m_plot.left());
    }
    if (shown.size() > 1 && shown.back().x > m_plot.right() && shown.back().joined) {
        shown.back() = cutAt(shown.back(), shown[shown.size() - 2], m_plot.right());
    }
    std::erase_if(shown, [this](const auto &point) { return point.x < m_plot.left() || point.x > m_plot.right() + 1; });
    return line;
}

void TimePlot::draw(QPainter &painter) const
{
    m_legend.paint(painter, theme(), description().selected);
    if (!m_plot.isValid()) {
        return;
    }
    drawGapsAndReboots(painter);

    if (!hasPointsInView()) {
        drawLabel(painter, m_plot, tr("Nothing in this view"), labelFont(), theme().dimText, Qt::AlignHCenter);
    } else if (data().stacked) {
        drawStack(painter);
    } else {
        drawLines(painter);
    }
    if (const auto &selection = data().selection) {
        drawSelection(painter, boxOf(*selection), theme());
    }
    if (const auto &marker = data().marker; marker && m_range.contains(*marker)) {
        const QRectF line(std::floor(xOf(*marker)), m_plot.top(), 1, m_plot.height());
        painter.fillRect(line, theme().accent);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme().accent);
        painter.drawEllipse(QPointF(line.center().x(), line.top()), 3, 3);
    }
}

void TimePlot::drawLines(QPainter &painter) const
{
    std::vector<PlotLine> lines;
    std::optional<PlotLine> chosen;
    for (const TimeChart::Series &series : data().series) {
        if (isSelected(series.counterLabel) && !chosen) {
            chosen = lineOf(series);
        } else {
            lines.push_back(lineOf(series));
        }
    }
    if (chosen) {
        for (PlotLine &line : lines) {
            line.colour = theme().tinted(line.colour, 0.55);
            line.bandOpacity *= 0.8;
        }
        chosen->width = 2;
        chosen->bandOpacity *= 1.4;
        lines.push_back(std::move(*chosen));
    }
    m_linePainter.paint(painter, lines, m_plot);
    // A budget's label must not hide the spike that missed it.
    drawBudgets(painter);
    for (const PlotLine &line : lines) {
        drawPeaks(painter, line);
        drawIsolatedPoints(painter, line);
    }
}

/// Calls that are far apart get a dot each, because a line alone would make them look like a steady level.
void TimePlot::drawIsolatedPoints(QPainter &painter, const PlotLine &line) const
{
    constexpr double farApart = 24;
    const auto &points = line.points;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const PlotLine::Point &point = points[index];
        const bool freeBefore = index == 0 || !point.joined || point.x - points[index - 1].x > farApart;
        const bool freeAfter =
            index + 1 == points.size() || !points[index + 1].joined || points[index + 1].x - point.x > farApart;
        const bool cut = points.size() > 1 && (point.x == m_plot.left() || point.x == m_plot.right());
        if (freeBefore && freeAfter && !cut) {
            painter.setPen(QPen(line.colour, 1));
            painter.drawLine(QLineF(point.x, point.top, point.x, point.bottom));
            painter.setPen(Qt::NoPen);
            painter.setBrush(line.colour);
            painter.drawEllipse(QPointF(point.x, point.y), 2.5, 2.5);
        }
    }
}

/// In the faint band a spike one pixel wide would be missed, and it is what the reader looks for.
void TimePlot::drawPeaks(QPainter &painter, const PlotLine &line) const
{
    constexpr double minRise = 6;
    constexpr double crowding = 3;
    double rises = 0;
    for (const PlotLine::Point &point : line.points) {
        rises += point.y - point.top;
    }
    const double unusualRise = minRise + 2.5 * rises / std::max<std::size_t>(line.points.size(), 1);
    std::vector<PlotLine::Point> peaks;
    for (const PlotLine::Point &point : line.points) {
        if (point.y - point.top < unusualRise) {
            continue;
        }
        if (peaks.empty() || point.x - peaks.back().x > crowding) {
            peaks.push_back(point);
        } else if (point.top < peaks.back().top) {
            peaks.back() = point;
        }
    }
    const QColor stem = translucent(line.colour, 0.6);
    for (const PlotLine::Point &peak : peaks) {
        const QRect stemBox(qFloor(peak.x), qRound(peak.top), 1, qRound(peak.y - peak.top));
        painter.fillRect(stemBox, stem);
        painter.fillRect(QRect(stemBox.left() - 1, stemBox.top() - 1, 3, 3), line.colour);
    }
}

/// Series without a counter are both grey, so the later one is made fainter.
QColor stackColour(const TimeChart &chart, const TimeChart::Series &series, const Theme &theme)
{
    const bool secondSum = series.counterLabel.counter == noCounter && &series != &chart.series.front();
    return theme.tinted(theme.counterColour(series.counterLabel.counter), secondSum ? 0.6 : 0.9);
}

void TimePlot::drawStack(QPainter &painter) const
{
    const bool anySelected =
        std::ranges::any_of(data().series, [this](const auto &series) { return isSelected(series.counterLabel); });
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(Qt::NoPen);
    for (const TimeChart::Series &series : data().series) {
        const QColor colour = stackColour(data(), series, theme());
        painter.setBrush(anySelected && !isSelected(series.counterLabel) ? theme().tinted(colour, 0.45) : colour);
        // One outline for adjoining columns, or a scaled SVG would show their seams.
        QPolygon outline;
        for (std::size_t index = 1; index < series.points.size(); ++index) {
            const TimeChart::Point &point = series.points[index - 1];
            if (series.points[index].afterGap) {
                painter.drawPolygon(std::exchange(outline, {}));
                continue;
            }
            for (const Seconds edge : {point.at, series.points[index].at}) {
                outline.append(QPointF(xOf(edge), yOf(point.max)).toPoint());
                outline.prepend(QPointF(xOf(edge), yOf(point.min)).toPoint());
            }
        }
        painter.drawPolygon(outline);
    }
    painter.setRenderHint(QPainter::Antialiasing);
}

void TimePlot::readStack(Readout &readout, Seconds moment, double y) const
{
    readout.heading = momentInView(moment, m_range);
    double sum = 0;
    for (const TimeChart::Series &series : data().series) {
        const auto next = std::ranges::upper_bound(series.points, moment, {}, &TimeChart::Point::at);
        if (next == series.points.begin() || next == series.points.end() || next->afterGap) {
            continue;
        }
        const TimeChart::Point &point = *std::prev(next);
        const bool hit = yOf(point.max) <= y && y < yOf(point.min);
        const QString figure = valueText(data().quantity, point.value);
        // From the top down, as they are painted.
        readout.rows.insert(readout.rows.begin(),
                            {series.counterLabel.counter, series.counterLabel.name, figure, {}, hit});
        readout.counter = hit ? series.counterLabel.counter : readout.counter;
        sum = point.max;
    }
    if (readout.rows.size() > 1) {
        readout.rows.insert(readout.rows.begin(), {.label = tr("together"), .figure = valueText(data().quantity, sum)});
    }
}

double highestOf(const TimeChart &chart, CounterId counter, TimeRange range)
{
    double highest = 0;
    for (const TimeChart::Series &series : chart.series) {
        for (const TimeChart::Point &point : series.points) {
            if (series.counterLabel.counter == counter && range.contains(point.at)) {
                highest = std::max(highest, point.max);
            }
        }
    }
    return highest;
}

void TimePlot::drawGapsAndReboots(QPainter &painter) const
{
    double labelledTo = 0;
    for (const TimeRange &gap : data().gaps) {
        const QRectF box = boxOf(gap);
        painter.fillRect(box, theme().tinted(theme().neutral, 0.16));
        if (box.width() > textWidth(smallFont(), tr("no data")) + 8) {
            drawLabel(painter, {box.left(), box.bottom() - 20, box.width(), 20}, tr("no data"), smallFont(),
                      theme().dimText, Qt::AlignHCenter);
        }
    }
    const double labelWidth = textWidth(smallFont(), tr("reboot"));
    // A board in a boot loop would hide its data behind the lines.
    const bool crowded = static_cast<double>(data().reboots.size()) * labelWidth > m_plot.width();
    double previous = 0;
    for (const Seconds reboot : data().reboots) {
        const double x = std::floor(xOf(reboot)) + 0.5;
        if (!m_range.contains(reboot) || x == std::exchange(previous, x)) {
            continue;
        }
        if (!crowded) {
            painter.setPen(QPen(theme().neutral, 1));
            painter.drawLine(QLineF(x, m_plot.top(), x, m_plot.bottom()));
        }
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme().dimText);
        painter.drawPolygon(QPolygonF({{x - 4, m_plot.top() - 7}, {x + 4, m_plot.top() - 7}, {x, m_plot.top()}}));
        if (!crowded && x > labelledTo && x + 7 + labelWidth < m_plot.right()) {
            drawLabel(painter, {x + 7, m_plot.top() - 13, labelWidth, 14}, tr("reboot"), smallFont(), theme().dimText);
            labelledTo = x + 14 + labelWidth;
        }
    }
    if (crowded) {
        drawLabel(painter, {m_plot.left(), m_plot.top(), m_plot.width() - 4, 16},
                  tr("%1 reboots").arg(countText({data().reboots.size()})), smallFont(), theme().dimText,
                  Qt::AlignRight);
    }
}

void TimePlot::drawBudgets(QPainter &painter) const
{
    std::vector<QRectF> labels;
    std::vector<std::pair<CounterId, TimeChart::BudgetLine>> lines;
    for (const TimeChart::Series &series : data().series) {
        if (series.budget) {
            const double budget = *series.budget;
            const bool missed = std::ranges::any_of(
                series.points, [&](const auto &point) { return point.max > budget && m_range.contains(point.at); });
            const QString label =
                (missed ? tr("budget %1 missed") : tr("budget %1")).arg(valueText(data().quantity, budget));
            lines.push_back({series.counterLabel.counter, {budget, label, missed}});
        }
        for (const TimeChart::BudgetLine &line : series.otherBudgets) {
            lines.emplace_back(series.counterLabel.counter, line);
        }
    }
    for (const auto &[counter, line] : lines) {
        const auto &[budget, text, missed] = line;
        if (budget > m_scale.high) {
            continue;
        }
        const double y = std::floor(yOf(budget)) + 0.5;
        const QColor colour = theme().counterColour(counter);
        QPen dashes(missed ? theme().trouble : colour, 1, Qt::SolidLine, Qt::FlatCap);
        dashes.setDashPattern({5, 4});
        painter.setPen(dashes);
        painter.drawLine(QLineF(m_plot.left(), y, m_plot.right(), y));

        QRectF label(m_plot.left() + 8, y - 16.5, swatchWidth + textWidth(smallFont(), text) + 10, 15);
        // Above the spikes that missed it, if there is room.
        if (const double peak = yOf(highestOf(data(), counter, m_range)); peak < y && peak - 19 >= m_plot.top() - 8) {
            label.moveTop(std::floor(peak) - 19);
        }
        if (label.top() < m_plot.top() - 8) {
            label.moveTop(y + 1.5);
        }
        for (const QRectF &other : labels) {
            if (label.intersects(other)) {
                label.moveLeft(other.right() + 8);
            }
        }
        // On a small chart the label would hide too much, and only a miss is worth that.
        if (label.right() < m_plot.right() && (missed || m_plot.height() > 100)) {
            labels.push_back(label);
            const QColor backdrop = translucent(theme().panel, 0.8);
            painter.fillRect(label, backdrop);
            drawSwatch(painter, label.adjusted(5, 0, 0, 0), colour);
            drawLabel(painter, label.adjusted(5 + swatchWidth, 0, 0, 0), text, smallFont(),
                      missed ? theme().trouble : theme().dimText);
        }
    }
}

const TimeChart::Point *TimePlot::pointNear(const TimeChart::Series &series, QPointF position) const
{
    // Within this reach the height decides, so that a spike one pixel wide can be hit.
    constexpr double snap = 5;
    constexpr double reach = 40;
    const Seconds perPixel = m_range.length() / m_plot.width();
    const Seconds moment = m_range.from + (position.x() - m_plot.left()) * perPixel;
    const TimeChart::Point *nearest = nullptr;
    std::pair<double, double> least(std::numeric_limits<double>::infinity(), 0);
    for (const TimeChart::Point &point : pointsAround(series, {moment - reach * perPixel, moment + reach * perPixel})) {
        const double across = std::abs(xOf(point.at) - position.x());
        if (across > reach || !isDrawable(point) || point.at < m_range.from || point.at > m_range.to) {
            continue;
        }
        const double off = std::max({yOf(point.max) - position.y(), position.y() - yOf(point.min), 0.0});
        const std::pair<double, double> distance(std::max(across, snap), std::hypot(across, off));
        if (distance < least) {
            least = distance;
            nearest = &point;
        }
    }
    return nearest;
}

Readout TimePlot::readoutAt(QPointF position) const
{
    if (!m_plot.adjusted(-2, -4, 2, 4).contains(position)) {
        return m_legend.readoutAt(position);
    }
    const Seconds moment = m_range.from + (position.x() - m_plot.left()) / m_plot.width() * m_range.length();
    const double x = std::floor(position.x()) + 0.5;
    Readout readout{.cursor = QLineF(x, m_plot.top(), x, m_plot.bottom())};
    if (std::ranges::any_of(data().gaps, [moment](TimeRange gap) { return gap.contains(moment); })) {
        readout.heading = tr("%1, no data").arg(momentInView(moment, m_range));
        return readout;
    }
    if (data().stacked) {
        readStack(readout, moment, position.y());
        return readout;
    }
    constexpr double pickingDistance = 12;
    double least = pickingDistance;
    std::size_t picked = 0;
    for (const TimeChart::Series &series : data().series) {
        const TimeChart::Point *point = pointNear(series, position);
        if (point == nullptr) {
            continue;
        }
        const QString sign = series.estimated ? "~" : "";
        const auto text = [&](double value) { return sign + valueText(data().quantity, value); };
        readout.rows.push_back({series.counterLabel.counter, series.counterLabel.name, text(point->value),
                                point->min < point->max ? text(point->min) + " – " + text(point->max) : QString()});
        // A line wins over another series' band that it runs through.
        const double across = xOf(point->at) - position.x();
        const double offBand = std::max({yOf(point->max) - position.y(), position.y() - yOf(point->min), 0.0});
        const double offLine = std::abs(yOf(point->value) - position.y());
        const double distance = std::hypot(across, std::min(offLine, offBand + pickingDistance / 2));
        if (distance < least) {
            least = distance;
            picked = readout.rows.size() - 1;
            readout.counter = series.counterLabel.counter;
            readout.moment = point->at;
            const bool atPeak = std::abs(yOf(point->max) - position.y()) < offLine;
            readout.point = QPointF(xOf(point->at), yOf(atPeak ? point->max : point->value));
        }
    }
    if (readout.moment) {
        readout.rows[picked].strong = true;
    }
    readout.heading = momentInView(readout.moment.value_or(moment), m_range);
    return readout;
}

} // namespace

Plot *addPlot(QChart &chart, const TimeChart & /*kind*/)
{
    return new TimePlot(chart);
}

} // namespace cyclesight

#include "charts/plots/time_plot.h"

#include "charts/model/chart_text.h"
#include "charts/plots/time_points.h"

namespace cyclesight {
namespace {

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
    if (chart.alsoCovers) {
        include(chart.alsoCovers->low);
        include(chart.alsoCovers->high);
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
Trace::Point cutAt(const Trace::Point &outside, const Trace::Point &inside, double x)
{
    const double part = (x - outside.x) / (inside.x - outside.x);
    return {x, std::lerp(outside.y, inside.y, part), std::lerp(outside.top, inside.top, part),
            std::lerp(outside.bottom, inside.bottom, part), outside.joined};
}

} // namespace

TimePlot::TimePlot(QChart &chart) : Plot(chart), m_timeAxis(chart, Qt::AlignBottom), m_valueAxis(chart, Qt::AlignLeft)
{
}

void TimePlot::arrange()
{
    std::vector<Subject> subjects;
    for (const TimeChart::Series &series : data().series) {
        subjects.push_back(series.subject);
    }
    if (subjects.size() == 1 && subjects.front().name == description().title) {
        subjects.clear();
    }
    m_legend.arrange(subjects, {area().topLeft(), QSizeF(area().width(), area().height() / 5)});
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
    m_timeAxis.show(timeTicks(m_range, box.width() - 50), theme());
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

Trace TimePlot::traceOf(const TimeChart::Series &series) const
{
    Trace trace{.colour = theme().counterColour(series.subject.counter), .bandOpacity = theme().dark ? 0.24 : 0.2};
    const TimePoints points = pointsAround(series, m_range);
    trace.points.reserve(points.size());
    bool continues = false;
    for (const TimeChart::Point &point : points) {
        if (isDrawable(point)) {
            trace.points.push_back(
                {xOf(point.at), yOf(point.value), yOf(point.max), yOf(point.min), continues && !point.afterGap});
        }
        continues = isDrawable(point);
    }
    // Qt's SVG generator cannot clip, so the lines are cut here.
    auto &shown = trace.points;
    if (shown.size() > 1 && shown.front().x < m_plot.left() && shown[1].joined) {
        shown.front() = cutAt(shown.front(), shown[1], m_plot.left());
    }
    if (shown.size() > 1 && shown.back().x > m_plot.right() && shown.back().joined) {
        shown.back() = cutAt(shown.back(), shown[shown.size() - 2], m_plot.right());
    }
    std::erase_if(shown, [this](const auto &point) { return point.x < m_plot.left() || point.x > m_plot.right() + 1; });
    return trace;
}

void TimePlot::draw(QPainter &painter) const
{
    m_legend.paint(painter, theme(), description().selected);
    if (!m_plot.isValid()) {
        return;
    }
    drawInterruptions(painter);

    if (!hasPointsInView()) {
        drawLabel(painter, m_plot, tr("Nothing in this view"), labelFont(), theme().dimText, Qt::AlignHCenter);
    } else if (data().stacked) {
        drawStack(painter);
    } else {
        drawTraces(painter);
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

void TimePlot::drawTraces(QPainter &painter) const
{
    std::vector<Trace> traces;
    std::optional<Trace> chosen;
    for (const TimeChart::Series &series : data().series) {
        if (isSelected(series.subject) && !chosen) {
            chosen = traceOf(series);
        } else {
            traces.push_back(traceOf(series));
        }
    }
    if (chosen) {
        for (Trace &trace : traces) {
            trace.colour = theme().tinted(trace.colour, 0.55);
            trace.bandOpacity *= 0.8;
        }
        chosen->width = 2;
        chosen->bandOpacity *= 1.4;
        traces.push_back(std::move(*chosen));
    }
    m_tracePainter.paint(painter, traces, m_plot);
    // A budget's label must not hide the spike that missed it.
    drawBudgets(painter);
    for (const Trace &trace : traces) {
        drawPeaks(painter, trace);
        drawLonePoints(painter, trace);
    }
}

/// Calls that are far apart are single events, which a line alone would pass off as a steady level.
void TimePlot::drawLonePoints(QPainter &painter, const Trace &trace) const
{
    constexpr double farApart = 24;
    const auto &points = trace.points;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Trace::Point &point = points[index];
        const bool freeBefore = index == 0 || !point.joined || point.x - points[index - 1].x > farApart;
        const bool freeAfter =
            index + 1 == points.size() || !points[index + 1].joined || points[index + 1].x - point.x > farApart;
        const bool cut = points.size() > 1 && (point.x == m_plot.left() || point.x == m_plot.right());
        if (freeBefore && freeAfter && !cut) {
            painter.setPen(QPen(trace.colour, 1));
            painter.drawLine(QLineF(point.x, point.top, point.x, point.bottom));
            painter.setPen(Qt::NoPen);
            painter.setBrush(trace.colour);
            painter.drawEllipse(QPointF(point.x, point.y), 2.5, 2.5);
        }
    }
}

/// In the faint band a spike one pixel wide would be missed, and it is what the reader looks for.
void TimePlot::drawPeaks(QPainter &painter, const Trace &trace) const
{
    constexpr double minRise = 6;
    constexpr double crowding = 3;
    double rises = 0;
    for (const Trace::Point &point : trace.points) {
        rises += point.y - point.top;
    }
    const double unusualRise = minRise + 2.5 * rises / std::max<std::size_t>(trace.points.size(), 1);
    std::vector<Trace::Point> peaks;
    for (const Trace::Point &point : trace.points) {
        if (point.y - point.top < unusualRise) {
            continue;
        }
        if (peaks.empty() || point.x - peaks.back().x > crowding) {
            peaks.push_back(point);
        } else if (point.top < peaks.back().top) {
            peaks.back() = point;
        }
    }
    QColor stem = trace.colour;
    stem.setAlphaF(0.6F);
    for (const Trace::Point &peak : peaks) {
        const QRect line(qFloor(peak.x), qRound(peak.top), 1, qRound(peak.y - peak.top));
        painter.fillRect(line, stem);
        painter.fillRect(QRect(line.left() - 1, line.top() - 1, 3, 3), trace.colour);
    }
}

} // namespace cyclesight

// The gaps, reboots and budgets that TimePlot marks among its data.

#include "charts/model/chart_text.h"
#include "charts/plots/time_plot.h"
#include "text/figure_text.h"

namespace cyclesight {
namespace {

double highestOf(const TimeChart &chart, CounterId counter, TimeRange range)
{
    double highest = 0;
    for (const TimeChart::Series &series : chart.series) {
        for (const TimeChart::Point &point : series.points) {
            if (series.subject.counter == counter && range.contains(point.at)) {
                highest = std::max(highest, point.max);
            }
        }
    }
    return highest;
}

} // namespace

void TimePlot::drawInterruptions(QPainter &painter) const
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
            lines.push_back({series.subject.counter, {budget, label, missed}});
        }
        for (const TimeChart::BudgetLine &line : series.otherBudgets) {
            lines.emplace_back(series.subject.counter, line);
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

        QRectF label(m_plot.left() + 8, y - 16.5, swatchRoom + textWidth(smallFont(), text) + 10, 15);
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
            QColor veil = theme().panel;
            veil.setAlphaF(0.8F);
            painter.fillRect(label, veil);
            drawSwatch(painter, label.adjusted(5, 0, 0, 0), colour);
            drawLabel(painter, label.adjusted(5 + swatchRoom, 0, 0, 0), text, smallFont(),
                      missed ? theme().trouble : theme().dimText);
        }
    }
}

} // namespace cyclesight

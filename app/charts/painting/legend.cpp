#include "charts/painting/legend.h"

#include "charts/painting/labels.h"

namespace cyclesight {
namespace {

constexpr double legendLineHeight = 19;
constexpr double legendSpacing = 14;
constexpr double legendCountWidth = 44;

} // namespace

void Legend::arrange(const std::vector<CounterLabel> &counterLabels, const QRectF &area)
{
    if (counterLabels == m_counterLabels && area == m_area) {
        return;
    }
    m_counterLabels = counterLabels;
    m_area = area;
    for (const double widestName : {240.0, 180.0, 140.0}) {
        if (place(widestName, 0)) {
            return;
        }
    }
    if (!place(100, 0)) {
        place(100, legendCountWidth);
    }
}

bool Legend::place(double widestName, double reservedWidth)
{
    // Names that cannot fit, however short they are, are not measured.
    const double lines = std::max(m_area.height() / legendLineHeight, 1.0);
    const auto mostEntries =
        static_cast<std::size_t>(lines * (std::max(m_area.width(), 0.0) / (swatchWidth + legendSpacing) + 1));
    QStringList names;
    for (std::size_t index = 0; index < std::min(m_counterLabels.size(), mostEntries); ++index) {
        names.append(m_counterLabels[index].name);
    }
    names = fittedNames(names, labelFont(), std::min(widestName, m_area.width() - swatchWidth - reservedWidth));
    m_entries.clear();
    m_height = 0;
    QPointF corner = m_area.topLeft();
    for (qsizetype index = 0; index < names.size(); ++index) {
        const double width = swatchWidth + textWidth(labelFont(), names[index]);
        if (index > 0 && corner.x() + width > m_area.right() - reservedWidth) {
            corner = {m_area.left(), corner.y() + legendLineHeight};
            if (corner.y() + legendLineHeight > m_area.bottom()) {
                return false;
            }
        }
        m_entries.push_back({m_counterLabels[index], names[index], QRectF(corner, QSizeF(width, legendLineHeight))});
        m_height = corner.y() + legendLineHeight - m_area.top();
        corner.rx() += width + legendSpacing;
    }
    return m_entries.size() == m_counterLabels.size();
}

void Legend::paint(QPainter &painter, const Theme &theme, CounterId selected) const
{
    for (const Entry &entry : m_entries) {
        const bool chosen = selected != noCounter && entry.counterLabel.counter == selected && m_entries.size() > 1;
        if (chosen) {
            drawSelectedRow(painter, entry.box, theme);
        }
        drawSwatch(painter, entry.box, theme, entry.counterLabel.counter);
        drawLabel(painter, entry.box.adjusted(swatchWidth, 0, 0, 0), entry.label, labelFont(),
                  chosen ? theme.text : theme.dimText);
    }
    if (m_entries.size() < m_counterLabels.size()) {
        const QRectF last = m_entries.back().box;
        drawLabel(painter, {last.right() + legendSpacing, last.top(), legendCountWidth, last.height()},
                  QString("+%1").arg(m_counterLabels.size() - m_entries.size()), labelFont(), theme.dimText);
    }
}

Readout Legend::readoutAt(QPointF position) const
{
    for (const Entry &entry : m_entries) {
        if (entry.box.contains(position)) {
            return {.heading = entry.counterLabel.name,
                    .counter = entry.counterLabel.counter,
                    .shade = entry.box.adjusted(-5, 0, 5, 0)};
        }
    }
    return {};
}

} // namespace cyclesight

#include "charts/plots/legend.h"

#include "charts/model/chart_text.h"

namespace cyclesight {
namespace {

constexpr double legendLineHeight = 19;
constexpr double legendSpacing = 14;
constexpr double legendCountRoom = 44;

} // namespace

void Legend::arrange(const std::vector<Subject> &subjects, const QRectF &area)
{
    if (subjects == m_subjects && area == m_area) {
        return;
    }
    m_subjects = subjects;
    m_area = area;
    for (const double widestName : {240.0, 180.0, 140.0}) {
        if (place(widestName, 0)) {
            return;
        }
    }
    if (!place(100, 0)) {
        place(100, legendCountRoom);
    }
}

bool Legend::place(double widestName, double endRoom)
{
    QStringList names;
    for (const Subject &subject : m_subjects) {
        names.append(subject.name);
    }
    names = fittedNames(names, labelFont(), std::min(widestName, m_area.width() - swatchRoom - endRoom));
    m_entries.clear();
    m_height = 0;
    QPointF corner = m_area.topLeft();
    for (qsizetype index = 0; index < names.size(); ++index) {
        const double width = swatchRoom + textWidth(labelFont(), names[index]);
        if (index > 0 && corner.x() + width > m_area.right() - endRoom) {
            corner = {m_area.left(), corner.y() + legendLineHeight};
            if (corner.y() + legendLineHeight > m_area.bottom()) {
                return false;
            }
        }
        m_entries.push_back({m_subjects[index], names[index], QRectF(corner, QSizeF(width, legendLineHeight))});
        m_height = corner.y() + legendLineHeight - m_area.top();
        corner.rx() += width + legendSpacing;
    }
    return true;
}

void Legend::paint(QPainter &painter, const Theme &theme, CounterId selected) const
{
    for (const Entry &entry : m_entries) {
        const QColor colour = theme.counterColour(entry.subject.counter);
        const bool chosen = selected != noCounter && entry.subject.counter == selected && m_entries.size() > 1;
        if (chosen) {
            drawSelectedRow(painter, entry.box, theme);
        }
        drawSwatch(painter, entry.box, colour);
        drawLabel(painter, entry.box.adjusted(swatchRoom, 0, 0, 0), entry.label, labelFont(),
                  chosen ? theme.text : theme.dimText);
    }
    if (m_entries.size() < m_subjects.size()) {
        const QRectF last = m_entries.back().box;
        drawLabel(painter, {last.right() + legendSpacing, last.top(), legendCountRoom, last.height()},
                  QString("+%1").arg(m_subjects.size() - m_entries.size()), labelFont(), theme.dimText);
    }
}

Readout Legend::readoutAt(QPointF position) const
{
    for (const Entry &entry : m_entries) {
        if (entry.box.contains(position)) {
            return {.heading = entry.subject.name,
                    .counter = entry.subject.counter,
                    .shade = entry.box.adjusted(-5, 0, 5, 0)};
        }
    }
    return {};
}

} // namespace cyclesight

#pragma once

#include "charts/plots/readout.h"

namespace cyclesight {

/// Names with their colours, in lines. QLegend neither wraps while attached nor tells shortened names apart.
class Legend {
public:
    /// Lays the names out from the top of `area`, shortening them and then counting the rest where they would be
    /// higher than it.
    void arrange(const std::vector<Subject> &subjects, const QRectF &area);
    double height() const { return m_height; }
    void paint(QPainter &painter, const Theme &theme, CounterId selected) const;
    Readout readoutAt(QPointF position) const;

private:
    struct Entry {
        Subject subject;
        QString label;
        QRectF box;
    };

    bool place(double widestName, double endRoom);

    std::vector<Subject> m_subjects;
    QRectF m_area;
    std::vector<Entry> m_entries;
    double m_height = 0;
};

} // namespace cyclesight

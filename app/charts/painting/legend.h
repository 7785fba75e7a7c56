#pragma once

#include "charts/painting/readout.h"

namespace cyclesight {

/// Names with their colours, in lines. QLegend neither wraps while attached nor tells shortened names apart.
class Legend {
public:
    /// Lays the names out from the top of `area`, shortening them and then counting the rest where they would be
    /// higher than it.
    void arrange(const std::vector<CounterLabel> &counterLabels, const QRectF &area);
    double height() const { return m_height; }
    void paint(QPainter &painter, const Theme &theme, CounterId selected) const;
    Readout readoutAt(QPointF position) const;

private:
    struct Entry {
        CounterLabel counterLabel;
        QString label;
        QRectF box;
    };

    bool place(double widestName, double reservedWidth);

    std::vector<CounterLabel> m_counterLabels;
    QRectF m_area;
    std::vector<Entry> m_entries;
    double m_height = 0;
};

} // namespace cyclesight

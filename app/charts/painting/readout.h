#pragma once

#include "charts/model/chart_description.h"
#include "charts/model/theme.h"

#include <QPainter>

namespace cyclesight {

/// What lies under the pointer: what hovering prints, and what a click picks.
struct Readout {
    struct Row {
        std::optional<CounterId> swatch;
        QString label;
        QString figure;
        QString annotation; ///< Dimly, after the figure.
        bool strong = false;
    };

    QString heading;
    std::vector<Row> rows;
    CounterId counter = noCounter;
    std::optional<Seconds> moment;
    QRectF shade;                    ///< The row or bin that it is about.
    std::optional<QLineF> cursor;    ///< Across a time chart.
    std::optional<QPointF> point;    ///< The counter's data point, which gets a ring.
    std::optional<std::size_t> item; ///< A flame graph's frame.

    bool isEmpty() const { return heading.isEmpty() && rows.empty(); }
    QString text() const;
    void addDetails(const std::vector<ChartDetail> &details);
};

/// Marks what the readout is about, and prints it on a card beside the pointer, within `bounds`.
void drawReadout(QPainter &painter, const Readout &readout, const Theme &theme, QPointF pointer, const QRectF &bounds);

} // namespace cyclesight

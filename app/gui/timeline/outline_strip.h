#pragma once

#include "analysis/timeline/session_outline.h"
#include "charts/model/time_scale.h"
#include "gui/state/view_state.h"
#include "store/attachments/bookmarks.h"

#include <QWidget>

namespace cyclesight {

/// The whole session above the timeline: its load, its spikes, and the part that is viewed. A click on a spike opens
/// it; elsewhere a click or a drag moves the view.
class OutlineStrip : public QWidget {
    Q_OBJECT

public:
    explicit OutlineStrip(ViewState &state);

    void setOutline(SessionOutline outline);
    const SessionOutline &outline() const { return m_outline; }
    void setBookmarks(std::vector<Bookmark> bookmarks);
    int columns() const;
    TimeScale scale() const;

signals:
    void resized();
    void spikePicked(const cyclesight::OutlineSpike &spike);

protected:
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void leaveEvent(QEvent *event) override;

private:
    struct Drag {
        double startX = 0;
        TimeRange view;         ///< When it began.
        bool movesView = false; ///< It began on the viewed part, and moves that. Otherwise it marks a new one.
        bool moved = false;
    };

    const OutlineSpike *spikeAt(double x) const;
    bool isOverViewedPart(double x) const;
    void paintViewedPart(QPainter &painter) const;
    void paintCaption(QPainter &painter) const;

    ViewState &m_state;
    SessionOutline m_outline;
    std::vector<Bookmark> m_bookmarks;
    std::optional<double> m_pointerX;
    std::optional<Drag> m_drag;
};

} // namespace cyclesight

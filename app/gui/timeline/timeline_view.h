#pragma once

#include "charts/timeline/timeline_scene.h"
#include "charts/widgets/zoom_pan.h"
#include "gui/state/view_state.h"

#include <QScrollBar>
#include <QWidget>

namespace cyclesight {

/// A span that the user pointed at, as far as a frame knows it.
struct ClickedSpan {
    MergedSpan run; ///< If it has several spans, the longest is meant.
    LaneId lane{};
    std::uint8_t depth = 0;
    bool typical =
        false; ///< It is part of the typical call. Its times were moved back, and are exact only to one cycle.
};

/// The ruler and the lanes. Zoom, pan and a dragged range go straight to the view state. It draws the last frame under
/// the newest view, so that it follows the pointer without waiting for a query.
class TimelineView : public QWidget {
    Q_OBJECT

public:
    explicit TimelineView(ViewState &state);

    void setFrame(TimelineFrame frame);
    const TimelineFrame &frame() const { return m_frame; }
    /// For what a frame should have.
    int columns() const;
    TimelineScene scene() const;

    const TimelineMarks &marks() const { return m_marks; }
    /// Scrolls to the span's lane, and to the typical call under it once a frame has that.
    void markSpan(std::optional<Span> span, std::optional<TimeRange> due = std::nullopt);
    void highlight(std::optional<TimeRange> range);
    void setBookmarks(std::vector<Bookmark> bookmarks);

    ZoomPan &zoomPan() { return m_zoomPan; }

    /// Where a new bookmark would go: the selected span's start if it shows, or else the middle.
    Seconds focusMoment() const;

    /// Asks for a size and a file.
    void savePicture();

signals:
    void resized();
    void spanClicked(const cyclesight::ClickedSpan &span);
    void spanDeselected();
    void stepRequested(bool later);
    /// To name a new bookmark, or to rename one.
    void bookmarkNameRequested(cyclesight::Seconds at);
    void bookmarkRemovalRequested(cyclesight::Seconds at);

protected:
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void leaveEvent(QEvent *event) override;

private:
    /// A drag that places one of the two measuring cursors.
    struct CursorDrag {
        QPointF start;
        Seconds fixed{}; ///< Where the other cursor is.
        bool moved = false;
    };

    TimeScale scale() const;
    void arrangeBands();
    void reset();
    ZoomPan::Axis timeAxis() const;
    std::optional<Seconds> cursorOpposite(QPointF point) const;
    std::optional<Seconds> bookmarkAt(QPointF point) const;
    void click(QPointF point);
    void toggleFolding(LaneId lane);
    void copyPicture() const;
    void showMenu(QPoint point);
    bool clearOneMark();
    bool handleKey(int key);

    ViewState &m_state;
    QScrollBar *m_scrollBar;
    TimelineFrame m_frame;
    std::vector<Band> m_bands;
    std::set<LaneId> m_folded;
    TimelineMarks m_marks;
    bool m_scrollToSelection = false; ///< Until the user scrolls, the selected span's lane is kept in sight.
    std::optional<QPointF> m_pointer;
    std::optional<CursorDrag> m_cursorDrag;
    ZoomPan m_zoomPan;
};

} // namespace cyclesight

#pragma once

#include "gui/state/view_state.h"
#include "gui/timeline/timeline_scene.h"

#include <QScrollBar>
#include <QWidget>

namespace cyclesight {

/// A span that the user pointed at, as far as a frame knows it.
struct PointedSpan {
    Run run; ///< Of a crowd, the longest span is meant.
    LaneId lane{};
    std::uint8_t depth = 0;
    bool typical = false; ///< Its moments were moved back to where it really ran, and so are good to a cycle only.
};

/// The ruler and the lanes. Zoom, pan and a dragged range go straight to the view state. It draws the last frame under
/// the newest view, so that it follows the hand without waiting for a query.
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
    /// Scrolls to the span's lane, and to its typical twin once a frame has that.
    void markSpan(std::optional<Span> span, std::optional<TimeRange> due = std::nullopt);
    void markSought(std::optional<TimeRange> range);
    void setBookmarks(std::vector<Bookmark> bookmarks);

    /// Around the selected span if that shows, or else the middle. A factor under 1 zooms in.
    void zoom(double factor);
    /// Where a new bookmark would go: the selected span's start if it shows, or else the middle.
    Seconds focusMoment() const;

signals:
    void resized();
    void spanPointed(const cyclesight::PointedSpan &span);
    void spanDropped();
    void stepWanted(bool later);
    /// To name a new bookmark, or to rename one.
    void bookmarkWanted(cyclesight::Seconds at);
    void bookmarkDropped(cyclesight::Seconds at);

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
    struct Drag {
        enum class Kind : std::uint8_t { Select, Zoom, Pan, Measure };
        Kind kind = Kind::Select;
        Qt::MouseButton button = Qt::NoButton;
        QPointF start;
        TimeRange view;  ///< When it began.
        Seconds fixed{}; ///< The end that stays.
        int scrolled = 0;
        bool moved = false;
    };

    TimeScale scale() const;
    void arrangeBands();
    void reset();
    void zoomAt(Seconds anchor, double factor);
    void pan(double partOfView);
    TimeRange draggedRange(const Drag &drag, double x) const;
    std::optional<Seconds> cursorOpposite(QPointF point) const;
    std::optional<Seconds> bookmarkAt(QPointF point) const;
    void click(QPointF point);
    void toggleFolding(LaneId lane);
    void showMenu(QPoint point);
    bool dropOneMark();
    bool handleKey(int key);

    ViewState &m_state;
    QScrollBar *m_scrollBar;
    TimelineFrame m_frame;
    std::vector<Band> m_bands;
    std::set<LaneId> m_folded;
    TimelineMarks m_marks;
    bool m_revealing = false; ///< Until the user scrolls, the selected span's lane is kept in sight.
    std::optional<QPointF> m_pointer;
    std::optional<Drag> m_drag;
};

} // namespace cyclesight

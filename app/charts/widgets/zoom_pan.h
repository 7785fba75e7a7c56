#pragma once

#include "charts/model/time_scale.h"

#include <QObject>

#include <functional>
#include <optional>

class QKeyEvent;
class QMouseEvent;
class QWheelEvent;
class QWidget;

namespace cyclesight {

/// Turns wheel, touchpad, pinch, drags and keys into requests to zoom, pan or select on a time axis. The widget hands
/// over the events that it does not use itself. The view is not stored here: whoever receives the signals owns it, and
/// keeps it within the session.
class ZoomPan : public QObject {
    Q_OBJECT

public:
    /// The widget's time axis at the moment of an event.
    struct Axis {
        TimeScale drawn; ///< What the user sees. Drags start from it.
        /// The view that was last requested, which may not be drawn yet. Quick steps of wheel and keys add up on it.
        TimeRange requested;
        std::optional<Seconds> focus; ///< Keys and buttons zoom around this moment while it is in view.
    };

    struct SessionState {
        Seconds cycle{1e-7};         ///< Of the board's clock. A view is at least ten cycles long.
        bool followsLiveEnd = false; ///< If so, keys and buttons keep the newest moment at the right edge.
    };

    /// `axis` returns nothing while the widget shows no time axis. The keys + and - zoom by `plusKeyFactor`.
    ZoomPan(QWidget &widget, std::function<std::optional<Axis>()> axis, double plusKeyFactor = keyZoomFactor);

    void setSessionQuery(std::function<SessionState()> query) { m_session = std::move(query); }

    /// These two return false for an event that does not concern a time axis.
    bool handleWheel(const QWheelEvent &event);
    bool handleKey(const QKeyEvent &event, std::optional<QPointF> pointer);

    void handlePress(const QMouseEvent &event);
    void handleMove(const QMouseEvent &event);
    /// Returns true if press and release were a click, and not a drag.
    bool handleRelease(const QMouseEvent &event);

    bool isDragging() const { return m_drag && m_drag->moved; }
    /// The range that a drag is marking, to select it or to zoom to it.
    std::optional<TimeRange> draggedRange() const;
    void cancelDrag();

    /// A factor under 1 zooms in. It keeps the live end in place, or else the focus, or else the middle.
    void zoom(double factor);
    /// Keeps the moment at `x` in place.
    void zoomAt(double x, double factor);
    /// Widens a range that is too short.
    void zoomTo(TimeRange range);

signals:
    void viewRequested(cyclesight::TimeRange range);
    void wholeViewRequested();
    void rangeSelected(cyclesight::TimeRange range);
    /// How far a panning drag has moved down since the last such signal.
    void pannedVertically(int pixels);

protected:
    /// Takes the widget's pinch gestures.
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    static constexpr double wheelZoomFactor = 1.25;
    static constexpr double keyZoomFactor = wheelZoomFactor * wheelZoomFactor;

    struct Drag {
        enum class Kind : std::uint8_t { Select, Zoom, Pan };
        Kind kind = Kind::Select;
        Qt::MouseButton button = Qt::NoButton;
        QPointF start;
        QPointF latest;
        TimeScale scale; ///< At the start.
        bool moved = false;
    };

    void zoomAround(TimeRange view, Seconds anchor, double factor);
    void pan(TimeRange view, double partOfView);

    QWidget &m_widget;
    std::function<std::optional<Axis>()> m_axis;
    std::function<SessionState()> m_session;
    double m_plusKeyFactor;
    std::optional<Drag> m_drag;
};

/// Whether the pointer has moved far enough from where the button went down to count as a drag.
bool isDragDistance(QPointF distance);

} // namespace cyclesight

#include "charts/widgets/zoom_pan.h"

#include <QApplication>
#include <QMouseEvent>
#include <QWidget>

#include <algorithm>
#include <cmath>

namespace cyclesight {
namespace {

/// As a part of the view, per key press or wheel notch.
constexpr double panStep = 0.1;
constexpr double shortestViewCycles = 10;
constexpr Seconds longestView(1e8);

} // namespace

bool isDragDistance(QPointF distance)
{
    return distance.manhattanLength() >= QApplication::startDragDistance() / 2.0;
}

ZoomPan::ZoomPan(QWidget &widget, std::function<std::optional<Axis>()> axis, double plusKeyFactor)
    : m_widget(widget), m_axis(std::move(axis)), m_session([] { return SessionState(); }),
      m_plusKeyFactor(plusKeyFactor)
{
    widget.installEventFilter(this);
}

void ZoomPan::zoomAround(TimeRange view, Seconds anchor, double factor)
{
    const Seconds shortest = m_session().cycle * shortestViewCycles;
    factor = std::max(std::min(view.length() * factor, longestView), shortest) / view.length();
    emit viewRequested({anchor - (anchor - view.from) * factor, anchor + (view.to - anchor) * factor});
}

void ZoomPan::pan(TimeRange view, double partOfView)
{
    const Seconds shift = view.length() * partOfView;
    emit viewRequested({view.from + shift, view.to + shift});
}

void ZoomPan::zoom(double factor)
{
    if (const std::optional<Axis> axis = m_axis()) {
        const TimeRange view = axis->requested;
        const Seconds focus = axis->focus && view.contains(*axis->focus) ? *axis->focus : view.middle();
        zoomAround(view, m_session().followsLiveEnd ? view.to : focus, factor);
    }
}

void ZoomPan::zoomAt(double x, double factor)
{
    if (const std::optional<Axis> axis = m_axis()) {
        zoomAround(axis->requested, TimeScale{axis->requested, axis->drawn.area}.moment(x), factor);
    }
}

void ZoomPan::zoomTo(TimeRange range)
{
    if (range.length() > Seconds()) {
        zoomAround(range, range.middle(), 1);
    }
}

bool ZoomPan::handleWheel(const QWheelEvent &event)
{
    const std::optional<Axis> axis = m_axis();
    const QPointF notches = QPointF(event.angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
    if (!axis || notches.isNull()) {
        return false;
    }
    const bool sideways = std::abs(notches.x()) > std::abs(notches.y());
    if (!sideways && !event.modifiers().testFlag(Qt::ShiftModifier)) {
        zoomAt(event.position().x(), std::pow(wheelZoomFactor, -notches.y()));
        return true;
    }
    // The view follows the fingers on a touchpad. Qt's pixel distances are reliable only where it also reports phases.
    const bool touchpad = event.phase() != Qt::NoScrollPhase && !event.pixelDelta().isNull();
    const QPointF part =
        touchpad ? QPointF(event.pixelDelta()) / std::max(axis->drawn.area.width(), 1.0) : notches * panStep;
    pan(axis->requested, sideways ? -part.x() : -part.y());
    return true;
}

bool ZoomPan::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() != QEvent::NativeGesture) {
        return false;
    }
    const auto *gesture = static_cast<QNativeGestureEvent *>(event);
    // The value is by how much the distance between the fingers has grown: 0.1 is a tenth more.
    if (gesture->gestureType() != Qt::ZoomNativeGesture || gesture->value() <= -1 || !m_axis()) {
        return false;
    }
    zoomAt(gesture->position().x(), 1 / (1 + gesture->value()));
    event->accept();
    return true;
}

bool ZoomPan::handleKey(const QKeyEvent &event, std::optional<QPointF> pointer)
{
    const std::optional<Axis> axis = m_axis();
    if (!axis || event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier)) {
        return false;
    }
    switch (event.key()) {
    case Qt::Key_W:
    case Qt::Key_S:
        if (const double factor = event.key() == Qt::Key_W ? 1 / keyZoomFactor : keyZoomFactor; pointer) {
            zoomAt(pointer->x(), factor);
        } else {
            zoom(factor);
        }
        return true;
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        zoom(1 / m_plusKeyFactor);
        return true;
    case Qt::Key_Minus:
        zoom(m_plusKeyFactor);
        return true;
    case Qt::Key_A:
    case Qt::Key_Left:
        pan(axis->requested, -panStep);
        return true;
    case Qt::Key_D:
    case Qt::Key_Right:
        pan(axis->requested, panStep);
        return true;
    case Qt::Key_Home:
        emit wholeViewRequested();
        return true;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        emit rangeSelected(axis->requested);
        return true;
    case Qt::Key_Escape:
        if (!m_drag) {
            return false;
        }
        cancelDrag();
        return true;
    default:
        return false;
    }
}

void ZoomPan::handlePress(const QMouseEvent &event)
{
    Drag drag{Drag::Kind::Select, event.button(), event.position(), event.position(), m_axis().value_or(Axis()).drawn};
    if (event.button() != Qt::LeftButton || event.modifiers().testFlag(Qt::ShiftModifier)) {
        drag.kind = Drag::Kind::Pan;
    } else if (event.modifiers().testFlag(Qt::ControlModifier)) {
        drag.kind = Drag::Kind::Zoom;
    }
    m_drag = drag;
}

void ZoomPan::handleMove(const QMouseEvent &event)
{
    if (!m_drag || m_drag->scale.view.length() <= Seconds()) {
        return;
    }
    const QPointF distance = event.position() - m_drag->start;
    m_drag->moved = m_drag->moved || isDragDistance(distance);
    if (!m_drag->moved) {
        return;
    }
    const QPointF previous = std::exchange(m_drag->latest, event.position());
    if (m_drag->kind == Drag::Kind::Pan) {
        m_widget.setCursor(Qt::ClosedHandCursor);
        pan(m_drag->scale.view, -distance.x() / std::max(m_drag->scale.area.width(), 1.0));
        emit pannedVertically(qRound(event.position().y()) - qRound(previous.y()));
    }
}

bool ZoomPan::handleRelease(const QMouseEvent &event)
{
    if (!m_drag || m_drag->button != event.button()) {
        return false;
    }
    m_drag->latest = event.position();
    const Drag drag = *m_drag;
    const TimeRange range = draggedRange().value_or(TimeRange());
    cancelDrag();
    if (drag.kind == Drag::Kind::Zoom) {
        zoomTo(range);
    } else if (range.length() > Seconds()) {
        emit rangeSelected(range);
    }
    return !drag.moved;
}

std::optional<TimeRange> ZoomPan::draggedRange() const
{
    const std::optional<Axis> axis = m_axis();
    if (!axis || !m_drag || !m_drag->moved || m_drag->kind == Drag::Kind::Pan) {
        return std::nullopt;
    }
    // The start keeps its moment while a live view scrolls under the pointer.
    const Seconds start = m_drag->scale.moment(m_drag->start.x());
    const Seconds end = axis->drawn.moment(m_drag->latest.x());
    return TimeRange{std::min(start, end), std::max(start, end)};
}

void ZoomPan::cancelDrag()
{
    m_drag.reset();
    m_widget.unsetCursor();
    m_widget.update();
}

} // namespace cyclesight

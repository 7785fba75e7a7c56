// What TimelineView makes of the pointer and the keys.

#include "gui/timeline/timeline_view.h"

#include "gui/widgets/plain_text.h"

#include <QMenu>

namespace cyclesight {
namespace {

constexpr double timelineZoomStep = 1.5;
constexpr double timelinePanStep = 0.12;
constexpr double gripPixels = 5;

} // namespace

TimeRange TimelineView::draggedRange(const Drag &drag, double x) const
{
    const Seconds moving = scale().moment(x);
    return {std::min(drag.fixed, moving), std::max(drag.fixed, moving)};
}

/// If the point grips one of the two cursors, the moment of the other.
std::optional<Seconds> TimelineView::cursorOpposite(QPointF point) const
{
    if (!m_marks.cursors) {
        return std::nullopt;
    }
    const double toFirst = std::abs(scale().x(m_marks.cursors->from) - point.x());
    const double toSecond = std::abs(scale().x(m_marks.cursors->to) - point.x());
    if (std::min(toFirst, toSecond) > gripPixels) {
        return std::nullopt;
    }
    return toFirst < toSecond ? m_marks.cursors->to : m_marks.cursors->from;
}

std::optional<Seconds> TimelineView::bookmarkAt(QPointF point) const
{
    const TimelineScene shown = scene();
    for (std::size_t index = 0; index < m_marks.bookmarks.size(); ++index) {
        const Seconds at = m_marks.bookmarks[index].at;
        if (shown.scale.view.contains(at) && bookmarkFlag(shown, index).contains(point)) {
            return at;
        }
    }
    return std::nullopt;
}

void TimelineView::mousePressEvent(QMouseEvent *event)
{
    const QPointF point = event->position();
    Drag drag{Drag::Kind::Select, event->button(),           point,
              scale().view,       scale().moment(point.x()), m_scrollBar->value()};
    if (event->button() != Qt::LeftButton || event->modifiers().testFlag(Qt::ShiftModifier)) {
        drag.kind = Drag::Kind::Pan;
    } else if (event->modifiers().testFlag(Qt::ControlModifier)) {
        drag.kind = Drag::Kind::Zoom;
    } else if (const auto opposite = cursorOpposite(point); opposite || point.y() < timelineRulerHeight) {
        drag.kind = Drag::Kind::Measure;
        drag.fixed = opposite.value_or(snappedMoment(m_frame, scale(), point.x()));
    }
    m_drag = drag;
}

void TimelineView::mouseMoveEvent(QMouseEvent *event)
{
    const QPointF point = event->position();
    m_pointer = point;
    update();
    if (!m_drag) {
        const bool measures =
            cursorOpposite(point) || (point.y() < timelineRulerHeight && point.x() > timelineNamesWidth);
        const TimelineHit hit = scene().hit(point);
        const bool picks = hit.run != nullptr && hit.run->counter != noCounter;
        setCursor(measures ? Qt::SplitHCursor : picks ? Qt::PointingHandCursor : Qt::ArrowCursor);
        return;
    }
    const QPointF distance = point - m_drag->start;
    m_drag->moved = m_drag->moved || distance.manhattanLength() >= QApplication::startDragDistance() / 2.0;
    if (m_drag->moved && m_drag->kind == Drag::Kind::Pan) {
        setCursor(Qt::ClosedHandCursor);
        const Seconds shift = TimeScale{m_drag->view, scale().area}.time(distance.x());
        m_state.setViewedRange({m_drag->view.from - shift, m_drag->view.to - shift});
        m_scrollBar->setValue(m_drag->scrolled - static_cast<int>(distance.y()));
    } else if (m_drag->moved && m_drag->kind == Drag::Kind::Measure) {
        m_marks.cursors = {m_drag->fixed, snappedMoment(m_frame, scale(), point.x())};
    }
}

void TimelineView::mouseReleaseEvent(QMouseEvent *event)
{
    if (!m_drag || m_drag->button != event->button()) {
        return;
    }
    const Drag drag = *std::exchange(m_drag, std::nullopt);
    const TimeRange range = draggedRange(drag, event->position().x());
    unsetCursor();
    update();
    if (!drag.moved && drag.button == Qt::LeftButton) {
        click(event->position());
    } else if (!drag.moved && drag.button == Qt::RightButton) {
        showMenu(event->pos());
    } else if (drag.kind == Drag::Kind::Select && range.length() > Seconds{}) {
        m_state.selectRange(range);
    } else if (drag.kind == Drag::Kind::Zoom && range.length() > Seconds{}) {
        m_state.holdView(range);
        zoomAt(range.middle(), 1);
    }
}

void TimelineView::click(QPointF point)
{
    const TimelineHit hit = scene().hit(point);
    if (point.y() < timelineRulerHeight) {
        m_marks.cursors.reset();
    } else if (point.x() < timelineNamesWidth) {
        if (hit.track != nullptr) {
            toggleFolding(hit.track->id);
        }
    } else if (hit.run == nullptr || hit.run->counter == noCounter) {
        emit spanDropped();
    } else if (hit.block->open) {
        m_state.selectCounter(hit.run->counter);
    } else {
        PointedSpan pointed{*hit.run, hit.track->id, hit.depth, hit.track->typical};
        if (pointed.typical) {
            pointed.run.start -= m_frame.twinShift;
            pointed.run.end -= m_frame.twinShift;
        }
        emit spanPointed(pointed);
    }
}

void TimelineView::mouseDoubleClickEvent(QMouseEvent *event)
{
    const QPointF point = event->position();
    const TimelineHit hit = scene().hit(point);
    if (event->button() != Qt::LeftButton || point.x() < timelineNamesWidth) {
        mousePressEvent(event);
    } else if (const std::optional<Seconds> bookmark = bookmarkAt(point)) {
        emit bookmarkWanted(*bookmark);
    } else if (hit.run != nullptr) {
        m_state.holdView(viewFraming({hit.run->start, hit.run->end}, m_frame.session.rate()));
    } else {
        zoomAt(scale().moment(point.x()), 0.25);
    }
}

void TimelineView::wheelEvent(QWheelEvent *event)
{
    const QPointF notches = QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
    if (std::abs(notches.x()) > std::abs(notches.y())) {
        pan(-notches.x() * timelinePanStep);
    } else if (event->modifiers().testFlag(Qt::ShiftModifier)) {
        pan(-notches.y() * timelinePanStep);
    } else if (event->position().x() < timelineNamesWidth) {
        m_scrollBar->setValue(m_scrollBar->value() - static_cast<int>(notches.y() * 2 * spanRowHeight));
    } else if (!notches.isNull()) {
        const TimeScale newest{m_state.viewedRange(), scale().area};
        zoomAt(newest.moment(event->position().x()), std::pow(timelineZoomStep, -notches.y()));
    }
}

void TimelineView::toggleFolding(LaneId lane)
{
    if (m_folded.erase(lane) == 0) {
        m_folded.insert(lane);
    }
    arrangeBands();
}

void TimelineView::contextMenuEvent(QContextMenuEvent *event)
{
    // The right button also pans, so its menu waits for the release.
    if (event->reason() != QContextMenuEvent::Mouse) {
        showMenu(QPointF(scale().x(focusMoment()), scale().area.center().y()).toPoint());
    }
}

void TimelineView::showMenu(QPoint point)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const std::optional<Seconds> bookmark = bookmarkAt(point)) {
        menu->addAction(tr("&Rename bookmark…"), this, [this, bookmark] { emit bookmarkWanted(*bookmark); });
        menu->addAction(tr("Re&move bookmark"), this, [this, bookmark] { emit bookmarkDropped(*bookmark); });
    } else {
        const Seconds moment = snappedMoment(m_frame, scale(), point.x());
        menu->addAction(tr("Add a &bookmark here…"), this, [this, moment] { emit bookmarkWanted(moment); });
    }
    menu->addSeparator();
    const auto offer = [&](const QString &text, Qt::Key key, bool possible) {
        const QString keys = QKeySequence(key).toString(QKeySequence::NativeText);
        menu->addAction(text + '\t' + keys, this, [this, key] { handleKey(key); })->setEnabled(possible);
    };
    offer(tr("&Zoom to the selected span"), Qt::Key_F, m_marks.span.has_value());
    offer(tr("M&easure the selected span"), Qt::Key_M, m_marks.span.has_value());
    offer(m_marks.cursors ? tr("&Select the range between the cursors") : tr("&Select the viewed range"),
          Qt::Key_Return, true);
    offer(tr("Show the &whole session"), Qt::Key_Home, true);
    QMenu *folds = menu->addMenu(tr("F&old"));
    for (const TimelineTrack &track : m_frame.tracks) {
        if (track.rows.size() > 1 && !track.typical) {
            QAction *fold =
                folds->addAction(plainMenuText(track.name), this, [this, lane = track.id] { toggleFolding(lane); });
            fold->setCheckable(true);
            fold->setChecked(m_folded.contains(track.id));
        }
    }
    folds->setEnabled(!folds->isEmpty());
    menu->popup(mapToGlobal(point));
}

void TimelineView::keyPressEvent(QKeyEvent *event)
{
    const bool plain = !event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
    if (!plain || !handleKey(event->key())) {
        QWidget::keyPressEvent(event);
    }
}

/// The most fleeting goes first.
bool TimelineView::dropOneMark()
{
    if (m_drag || m_marks.cursors) {
        m_drag.reset();
        m_marks.cursors.reset();
    } else if (m_marks.span || m_marks.sought) {
        emit spanDropped();
    } else if (m_state.scope().range) {
        m_state.selectRange(std::nullopt);
    } else {
        return false;
    }
    return true;
}

bool TimelineView::handleKey(int key)
{
    update();
    const std::optional<TimeRange> span =
        m_marks.span ? std::optional(TimeRange{m_marks.span->start, m_marks.span->end}) : std::nullopt;
    const std::optional<TimeRange> cursors = m_marks.cursors;
    const std::optional<TimeRange> measured =
        cursors ? std::optional(TimeRange{std::min(cursors->from, cursors->to), std::max(cursors->from, cursors->to)})
                : std::nullopt;
    switch (key) {
    case Qt::Key_W:
    case Qt::Key_S:
        if (const double factor = key == Qt::Key_W ? 1 / timelineZoomStep : timelineZoomStep; m_pointer) {
            zoomAt(TimeScale{m_state.viewedRange(), scale().area}.moment(m_pointer->x()), factor);
        } else {
            zoom(factor);
        }
        return true;
    case Qt::Key_Plus:
    case Qt::Key_Equal:
    case Qt::Key_Minus:
        zoom(key == Qt::Key_Minus ? 2 : 0.5);
        return true;
    case Qt::Key_A:
    case Qt::Key_Left:
        pan(-timelinePanStep);
        return true;
    case Qt::Key_D:
    case Qt::Key_Right:
        pan(timelinePanStep);
        return true;
    case Qt::Key_Up:
    case Qt::Key_Down:
        m_scrollBar->triggerAction(key == Qt::Key_Up ? QScrollBar::SliderSingleStepSub
                                                     : QScrollBar::SliderSingleStepAdd);
        return true;
    case Qt::Key_Home:
        m_state.setViewedRange(m_state.session().extent());
        return true;
    case Qt::Key_Comma:
    case Qt::Key_Period:
        emit stepWanted(key == Qt::Key_Period);
        return true;
    case Qt::Key_F:
        if (const auto wanted = span ? span : measured ? measured : m_state.scope().range) {
            m_state.holdView(viewFraming(*wanted, m_state.session().rate()));
        }
        return true;
    case Qt::Key_M:
        m_marks.cursors = span;
        return true;
    case Qt::Key_B:
        emit bookmarkWanted(focusMoment());
        return true;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        m_state.selectRange(measured.value_or(m_state.viewedRange()));
        return true;
    case Qt::Key_Escape:
        return dropOneMark();
    default:
        return false;
    }
}

void TimelineView::leaveEvent(QEvent *)
{
    m_pointer.reset();
    update();
}

} // namespace cyclesight

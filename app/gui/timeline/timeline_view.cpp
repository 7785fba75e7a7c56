#include "gui/timeline/timeline_view.h"

#include "charts/painting/labels.h"
#include "charts/plots/chart_export.h"
#include "charts/timeline/mark_painting.h"
#include "charts/timeline/timeline_painting.h"
#include "charts/timeline/timeline_picture.h"
#include "charts/widgets/save_chart_dialog.h"
#include "gui/widgets/chart_panel.h"
#include "gui/widgets/plain_text.h"
#include "text/timeline_text.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QMouseEvent>

namespace cyclesight {
namespace {

/// Larger than in the charts, because the timeline goes from hours down to single cycles.
constexpr double timelinePlusKeyFactor = 2;
constexpr double cursorReachPixels = 5;

} // namespace

TimelineView::TimelineView(ViewState &state)
    : m_state(state), m_scrollBar(new QScrollBar(Qt::Vertical, this)),
      m_zoomPan(
          *this, [this] { return timeAxis(); }, timelinePlusKeyFactor)
{
    setObjectName("timeline");
    setAccessibleName(tr("Timeline"));
    setFocusPolicy(Qt::WheelFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(static_cast<int>(2 * timelineNamesWidth), static_cast<int>(3 * timelineRulerHeight));
    m_scrollBar->setSingleStep(static_cast<int>(spanRowHeight));
    m_scrollBar->setCursor(Qt::ArrowCursor);
    m_scrollBar->hide();
    connect(m_scrollBar, &QScrollBar::valueChanged, this, [this] {
        m_scrollToSelection = false;
        update();
    });
    linkZoomPan(m_zoomPan, state);
    connect(&m_zoomPan, &ZoomPan::pannedVertically, this,
            [this](int pixels) { m_scrollBar->setValue(m_scrollBar->value() - pixels); });
    connect(&state, &ViewState::choicesChanged, this, qOverload<>(&QWidget::update));
    connect(&state, &ViewState::sessionReplaced, this, &TimelineView::reset);
}

void TimelineView::reset()
{
    m_marks = {};
    m_folded.clear();
    m_cursorDrag.reset();
    m_zoomPan.cancelDrag();
    setFrame({});
}

void TimelineView::setFrame(TimelineFrame frame)
{
    m_frame = std::move(frame);
    arrangeBands();
}

void TimelineView::arrangeBands()
{
    m_bands = layOutBands(m_frame, m_folded);
    const bool scrollToSelection = m_scrollToSelection;
    const double room = scale().area.height();
    const double needed = m_bands.empty() ? 0 : m_bands.back().top + m_bands.back().height;
    m_scrollBar->setRange(0, static_cast<int>(std::max(needed - room, 0.0)));
    m_scrollBar->setPageStep(static_cast<int>(room));
    m_scrollBar->setVisible(needed > room);

    const auto [band, typical] = m_marks.span ? bandsOfLane(m_frame, m_bands, m_marks.span->lane) : LaneBands();
    if (scrollToSelection && band != nullptr) {
        const double top = band->rowTop(m_marks.span->depth) - bandPadding;
        const double bottom =
            typical != nullptr ? typical->top + typical->height : top + spanRowHeight + 2 * bandPadding;
        m_scrollBar->setValue(static_cast<int>(std::min(std::max<double>(m_scrollBar->value(), bottom - room), top)));
    }
    m_scrollToSelection = scrollToSelection;
    update();
}

int TimelineView::columns() const
{
    constexpr int minColumns = 100;
    return std::max(static_cast<int>(scale().area.width()), minColumns);
}

TimeScale TimelineView::scale() const
{
    // The newest moment moves on between frames, and would leave a flickering empty edge.
    const bool asQueried = m_state.followsNewest() && m_state.feed().advancing && m_frame.range.length() > Seconds{};
    return {asQueried ? m_frame.range : m_state.viewedRange(),
            QRectF(rect()).adjusted(timelineNamesWidth, timelineRulerHeight, -timelineRightMargin, 0)};
}

TimelineScene TimelineView::scene() const
{
    const std::optional<TimeRange> dragged = m_zoomPan.draggedRange();
    return {m_frame,        m_bands,
            m_marks,        m_state.theme(),
            scale(),        static_cast<double>(m_scrollBar->value()),
            m_state.unit(), dragged ? dragged : m_state.scope().range};
}

void TimelineView::markSpan(std::optional<Span> span, std::optional<TimeRange> due)
{
    m_marks.span = span;
    m_marks.due = due;
    m_marks.highlighted.reset();
    m_scrollToSelection = true;
    if (span && span->depth > 0) {
        m_folded.erase(span->lane);
    }
    arrangeBands();
}

void TimelineView::highlight(std::optional<TimeRange> range)
{
    m_marks.highlighted = range;
    update();
}

void TimelineView::setBookmarks(std::vector<Bookmark> bookmarks)
{
    m_marks.bookmarks = std::move(bookmarks);
    update();
}

Seconds TimelineView::focusMoment() const
{
    const TimeRange view = m_state.viewedRange();
    return m_marks.span && view.contains(m_marks.span->start) ? m_marks.span->start : view.middle();
}

void TimelineView::savePicture()
{
    TimelinePicture picture = describeTimeline(m_frame, m_marks, m_state.unit(), m_folded);
    auto *dialog = new SaveChartDialog(std::move(picture.chart), this, {defaultChartSize.width(), picture.height});
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

void TimelineView::copyPicture() const
{
    constexpr double sharpOnAnyScreen = 2;
    constexpr int tallestCopy = 2000;
    const TimelinePicture picture = describeTimeline(m_frame, m_marks, m_state.unit(), m_folded);
    QApplication::clipboard()->setImage(
        chartImage(picture.chart, m_state.theme(), {width(), std::min(picture.height, tallestCopy)}, sharpOnAnyScreen));
}

ZoomPan::Axis TimelineView::timeAxis() const
{
    ZoomPan::Axis axis{scale(), m_state.viewedRange()};
    if (m_marks.span) {
        axis.focus = TimeRange{m_marks.span->start, m_marks.span->end}.middle();
    }
    return axis;
}

void TimelineView::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    const TimelineScene shown = scene();
    painter.fillRect(rect(), shown.theme.panel);
    paintTimeline(painter, shown);
    if (m_frame.session.status().spans == 0 && m_frame.session.status().board->kernel.tasks.empty() &&
        m_frame.range.length() > Seconds{}) {
        painter.setFont(labelFont());
        painter.setPen(shown.theme.dimText);
        painter.drawText(shown.scale.area.adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         tr("No single spans have arrived. They fill the timeline when the probe is built with "
                            "PERF_SPANS=1, as it is by default, or a Chrome trace is opened."));
    }
    if (m_pointer && !m_zoomPan.isDragging() && !(m_cursorDrag && m_cursorDrag->moved)) {
        painter.setRenderHint(QPainter::Antialiasing);
        drawReadout(painter, timelineReadout(shown, *m_pointer), shown.theme, *m_pointer, rect());
    }
}

void TimelineView::resizeEvent(QResizeEvent *)
{
    const QRect area = scale().area.toRect();
    m_scrollBar->setGeometry(area.right() + 1, area.top(), static_cast<int>(timelineRightMargin), area.height());
    arrangeBands();
    emit resized();
}

/// If the point is on one of the two cursors, returns the moment of the other.
std::optional<Seconds> TimelineView::cursorOpposite(QPointF point) const
{
    if (!m_marks.cursors) {
        return std::nullopt;
    }
    const double toFirst = std::abs(scale().x(m_marks.cursors->from) - point.x());
    const double toSecond = std::abs(scale().x(m_marks.cursors->to) - point.x());
    if (std::min(toFirst, toSecond) > cursorReachPixels) {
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
    const std::optional<Seconds> opposite = cursorOpposite(point);
    const bool plainLeftButton =
        event->button() == Qt::LeftButton && !event->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
    m_cursorDrag.reset();
    if (plainLeftButton && (opposite || point.y() < timelineRulerHeight)) {
        m_cursorDrag = CursorDrag{point, opposite.value_or(snappedMoment(m_frame, scale(), point.x()))};
    } else {
        m_zoomPan.handlePress(*event);
    }
}

void TimelineView::mouseMoveEvent(QMouseEvent *event)
{
    const QPointF point = event->position();
    m_pointer = point;
    update();
    m_zoomPan.handleMove(*event);
    if (m_cursorDrag) {
        m_cursorDrag->moved = m_cursorDrag->moved || isDragDistance(point - m_cursorDrag->start);
        if (m_cursorDrag->moved) {
            m_marks.cursors = {m_cursorDrag->fixed, snappedMoment(m_frame, scale(), point.x())};
        }
    } else if (!m_zoomPan.isDragging()) {
        const bool measures =
            cursorOpposite(point) || (point.y() < timelineRulerHeight && point.x() > timelineNamesWidth);
        const TimelineHit hit = scene().hit(point);
        const bool clickable = hit.run != nullptr && hit.run->counter != noCounter;
        setCursor(measures ? Qt::SplitHCursor : clickable ? Qt::PointingHandCursor : Qt::ArrowCursor);
    }
}

void TimelineView::mouseReleaseEvent(QMouseEvent *event)
{
    const std::optional<CursorDrag> cursorDrag = std::exchange(m_cursorDrag, std::nullopt);
    const bool clicked = cursorDrag ? !cursorDrag->moved : m_zoomPan.handleRelease(*event);
    update();
    if (clicked && event->button() == Qt::LeftButton) {
        click(event->position());
    } else if (clicked && event->button() == Qt::RightButton) {
        showMenu(event->pos());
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
        emit spanDeselected();
    } else if (hit.block->open) {
        m_state.selectCounter(hit.run->counter);
    } else {
        ClickedSpan pointed{*hit.run, hit.track->id, hit.depth, hit.track->typical};
        if (pointed.typical) {
            pointed.run.start -= m_frame.typicalShift;
            pointed.run.end -= m_frame.typicalShift;
        }
        emit spanClicked(pointed);
    }
}

void TimelineView::mouseDoubleClickEvent(QMouseEvent *event)
{
    const QPointF point = event->position();
    const TimelineHit hit = scene().hit(point);
    if (event->button() != Qt::LeftButton || point.x() < timelineNamesWidth) {
        mousePressEvent(event);
    } else if (const std::optional<Seconds> bookmark = bookmarkAt(point)) {
        emit bookmarkNameRequested(*bookmark);
    } else if (hit.run != nullptr) {
        m_state.holdView(viewFraming({hit.run->start, hit.run->end}, m_frame.session.rate()));
    } else if (hit.state != nullptr && hit.state->state) {
        m_state.holdView(viewFraming(hit.state->state->time, m_frame.session.rate()));
    } else {
        m_zoomPan.zoomAt(point.x(), 0.25);
    }
}

void TimelineView::wheelEvent(QWheelEvent *event)
{
    const QPointF notches = QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
    const bool vertical =
        std::abs(notches.y()) >= std::abs(notches.x()) && !event->modifiers().testFlag(Qt::ShiftModifier);
    if (vertical && event->position().x() < timelineNamesWidth) {
        m_scrollBar->setValue(m_scrollBar->value() - static_cast<int>(notches.y() * 2 * spanRowHeight));
    } else {
        m_zoomPan.handleWheel(*event);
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
        menu->addAction(tr("&Rename bookmark…"), this, [this, bookmark] { emit bookmarkNameRequested(*bookmark); });
        menu->addAction(tr("Re&move bookmark"), this, [this, bookmark] { emit bookmarkRemovalRequested(*bookmark); });
    } else {
        const Seconds moment = snappedMoment(m_frame, scale(), point.x());
        menu->addAction(tr("Add a &bookmark here…"), this, [this, moment] { emit bookmarkNameRequested(moment); });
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
    menu->addAction(tr("Show the &whole session") + '\t' +
                        QKeySequence(Qt::Key_Home).toString(QKeySequence::NativeText),
                    &m_zoomPan, &ZoomPan::wholeViewRequested);
    QMenu *folds = menu->addMenu(tr("F&old"));
    for (const TimelineTrack &track : m_frame.tracks) {
        if (track.rows.size() > 1 && !track.typical) {
            QAction *fold = folds->addAction(plainMenuText(trackName(m_frame.session, track)), this,
                                             [this, lane = track.id] { toggleFolding(lane); });
            fold->setCheckable(true);
            fold->setChecked(m_folded.contains(track.id));
        }
    }
    folds->setEnabled(!folds->isEmpty());
    menu->addSeparator();
    menu->addAction(tr("&Copy picture"), this, &TimelineView::copyPicture);
    menu->addAction(tr("Save as &PNG or SVG…"), this, &TimelineView::savePicture);
    menu->popup(mapToGlobal(point));
}

void TimelineView::keyPressEvent(QKeyEvent *event)
{
    const bool plain = !event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
    if (!(plain && handleKey(event->key())) && !m_zoomPan.handleKey(*event, m_pointer)) {
        QWidget::keyPressEvent(event);
    }
}

/// Clears the cursors, or else the selected span, or else the selected range.
bool TimelineView::clearOneMark()
{
    if (m_cursorDrag || m_marks.cursors) {
        m_cursorDrag.reset();
        m_marks.cursors.reset();
    } else if (m_marks.span || m_marks.highlighted) {
        emit spanDeselected();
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
    case Qt::Key_Up:
    case Qt::Key_Down:
        m_scrollBar->triggerAction(key == Qt::Key_Up ? QScrollBar::SliderSingleStepSub
                                                     : QScrollBar::SliderSingleStepAdd);
        return true;
    case Qt::Key_Comma:
    case Qt::Key_Period:
        emit stepRequested(key == Qt::Key_Period);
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
        emit bookmarkNameRequested(focusMoment());
        return true;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        m_state.selectRange(measured.value_or(m_state.viewedRange()));
        return true;
    case Qt::Key_Escape:
        return !m_zoomPan.isDragging() && clearOneMark();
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

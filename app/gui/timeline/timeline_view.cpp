#include "gui/timeline/timeline_view.h"

#include "charts/model/chart_text.h"

namespace cyclesight {

TimelineView::TimelineView(ViewState &state) : m_state(state), m_scrollBar(new QScrollBar(Qt::Vertical, this))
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
        m_revealing = false;
        update();
    });
    connect(&state, &ViewState::choicesChanged, this, qOverload<>(&QWidget::update));
    connect(&state, &ViewState::sessionReplaced, this, &TimelineView::reset);
}

void TimelineView::reset()
{
    m_marks = {};
    m_folded.clear();
    m_drag.reset();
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
    const bool revealing = m_revealing;
    const double room = scale().area.height();
    const double needed = m_bands.empty() ? 0 : m_bands.back().top + m_bands.back().height;
    m_scrollBar->setRange(0, static_cast<int>(std::max(needed - room, 0.0)));
    m_scrollBar->setPageStep(static_cast<int>(room));
    m_scrollBar->setVisible(needed > room);

    const auto band = std::ranges::find_if(m_bands, [&](const Band &each) {
        return m_marks.span && each.kind == Band::Kind::Track && m_frame.tracks[each.index].id == m_marks.span->lane;
    });
    if (revealing && band != m_bands.end()) {
        const bool hasTwin = band->index + 1 < m_frame.tracks.size() && m_frame.tracks[band->index + 1].typical;
        const double top = band->rowTop(m_marks.span->depth) - bandPadding;
        const double bottom = hasTwin ? (band + 1)->top + (band + 1)->height : top + spanRowHeight + 2 * bandPadding;
        m_scrollBar->setValue(static_cast<int>(std::min(std::max<double>(m_scrollBar->value(), bottom - room), top)));
    }
    m_revealing = revealing;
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
    const bool dragsRange = m_drag && m_drag->moved && m_pointer &&
                            (m_drag->kind == Drag::Kind::Select || m_drag->kind == Drag::Kind::Zoom);
    return {m_frame,        m_bands,
            m_marks,        m_state.theme(),
            scale(),        static_cast<double>(m_scrollBar->value()),
            m_state.unit(), dragsRange ? draggedRange(*m_drag, m_pointer->x()) : m_state.scope().range};
}

void TimelineView::markSpan(std::optional<Span> span, std::optional<TimeRange> due)
{
    m_marks.span = span;
    m_marks.due = due;
    m_marks.sought.reset();
    m_revealing = true;
    if (span && span->depth > 0) {
        m_folded.erase(span->lane);
    }
    arrangeBands();
}

void TimelineView::markSought(std::optional<TimeRange> range)
{
    m_marks.sought = range;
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

void TimelineView::zoom(double factor)
{
    const TimeRange view = m_state.viewedRange();
    const std::optional<Span> &span = m_marks.span;
    const Seconds middle = span ? TimeRange{span->start, span->end}.middle() : view.middle();
    const bool following = m_state.followsNewest() && m_state.feed().advancing;
    zoomAt(following ? view.to : view.contains(middle) ? middle : view.middle(), factor);
}

void TimelineView::zoomAt(Seconds anchor, double factor)
{
    const TimeRange view = m_state.viewedRange();
    const Seconds narrowest = m_state.session().rate().seconds({10});
    factor = std::max(view.length() * factor, narrowest) / view.length();
    m_state.setViewedRange({anchor - (anchor - view.from) * factor, anchor + (view.to - anchor) * factor});
}

void TimelineView::pan(double partOfView)
{
    const TimeRange view = m_state.viewedRange();
    m_state.setViewedRange({view.from + view.length() * partOfView, view.to + view.length() * partOfView});
}

void TimelineView::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    const TimelineScene shown = scene();
    painter.fillRect(rect(), shown.theme.panel);
    paintTimeline(painter, shown);
    if (m_frame.session.status().spans == 0 && m_frame.range.length() > Seconds{}) {
        painter.setFont(labelFont());
        painter.setPen(shown.theme.dimText);
        painter.drawText(shown.scale.area.adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         tr("No single spans have arrived. They fill the timeline when the probe is built with "
                            "PERF_SPANS=1, as it is by default, or a Chrome trace is opened."));
    }
    if (m_pointer && !(m_drag && m_drag->moved)) {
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

} // namespace cyclesight

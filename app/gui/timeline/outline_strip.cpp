#include "gui/timeline/outline_strip.h"

#include "analysis/stats/history.h"
#include "charts/painting/labels.h"
#include "charts/timeline/span_painting.h"
#include "charts/widgets/zoom_pan.h"
#include "text/wall_clock.h"

#include <QMouseEvent>

namespace cyclesight {
namespace {

constexpr int stripHeight = 46;
constexpr double spikeReachPixels = 6;
constexpr double missSignHeight = 9;

} // namespace

OutlineStrip::OutlineStrip(ViewState &state) : m_state(state)
{
    setObjectName("outline");
    setAccessibleName(tr("The whole session"));
    setFixedHeight(stripHeight);
    setMouseTracking(true);
    connect(&state, &ViewState::choicesChanged, this, qOverload<>(&QWidget::update));
    connect(&state, &ViewState::sessionReplaced, this, [this] { setOutline({}); });
}

void OutlineStrip::setOutline(SessionOutline outline)
{
    m_outline = std::move(outline);
    update();
}

void OutlineStrip::setBookmarks(std::vector<Bookmark> bookmarks)
{
    m_bookmarks = std::move(bookmarks);
    update();
}

int OutlineStrip::columns() const
{
    constexpr int minColumns = 100;
    return std::max(static_cast<int>(scale().area.width() * 0.7), minColumns);
}

TimeScale OutlineStrip::scale() const
{
    // The outline's own range is a moment old on a live session, so the strip would not move smoothly with it.
    const TimeRange extent = m_state.session().extent();
    const TimeRange range = extent.length() > Seconds{} ? extent : TimeRange{{}, Seconds(1)};
    return {range, QRectF(rect()).adjusted(timelineNamesWidth, 1, -timelineRightMargin, -2)};
}

const OutlineSpike *OutlineStrip::spikeAt(double x) const
{
    const OutlineSpike *worst = nullptr;
    for (const OutlineSpike &spike : m_outline.spikes) {
        const bool worse =
            worst == nullptr || std::pair(spike.missed, spike.height) > std::pair(worst->missed, worst->height);
        if (worse && std::abs(scale().x(spike.ends.middle()) - x) <= spikeReachPixels) {
            worst = &spike;
        }
    }
    return worst;
}

bool OutlineStrip::isOverViewedPart(double x) const
{
    const TimeRange view = m_state.viewedRange();
    return view.length() < scale().view.length() * 0.98 && x >= scale().x(view.from) - 3 && x <= scale().x(view.to) + 3;
}

void OutlineStrip::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    const Theme &theme = m_state.theme();
    const TimeScale strip = scale();
    const QRectF &area = strip.area;
    const auto column = [&](TimeRange range, double height) {
        return strip.box(range, area.bottom() - std::ceil(height), std::ceil(height));
    };
    painter.fillRect(area, theme.tinted(theme.text, 0.035));
    for (const SessionOutline::Column &each : m_outline.columns) {
        painter.fillRect(column(each.range, each.load * area.height()), theme.tinted(theme.neutral, 0.36));
    }
    for (const TimeRange &gap : historyWithoutSeries(m_state.session(), m_state.session().extent()).gaps) {
        painter.fillRect(column(gap, area.height()), translucent(theme.caution, 0.3));
    }
    if (const std::optional<TimeRange> selection = m_state.scope().range) {
        painter.fillRect(column(*selection, 3), theme.accent);
    }
    for (const Bookmark &bookmark : m_bookmarks) {
        painter.fillRect(column({bookmark.at, bookmark.at}, area.height()), theme.good);
    }
    paintViewedPart(painter);

    const OutlineSpike *pointed = m_pointerX ? spikeAt(*m_pointerX) : nullptr;
    double freeFrom = 0;
    for (const OutlineSpike &spike : m_outline.spikes) {
        const Seconds at = spike.ends.middle();
        QRectF stem = column({at, at}, 3 + spike.height * (area.height() - missSignHeight - 3));
        stem.setWidth(spike.missed || spike.height > 0.5 ? 2 : 1);
        const QColor colour = spike.missed ? theme.trouble : theme.counterColour(spike.counter);
        painter.fillRect(stem, &spike == pointed ? theme.text : colour);
        if (spike.missed && stem.center().x() >= freeFrom) {
            freeFrom = stem.center().x() + missSignWidth;
            drawMissSign(painter, {stem.center().x(), stem.top()}, theme);
        }
    }
    paintCaption(painter);
}

void OutlineStrip::paintViewedPart(QPainter &painter) const
{
    const QRectF area = scale().area;
    QRectF viewed = scale().box(m_state.viewedRange().clippedTo(scale().view), area.top(), area.height() - 1);
    if (viewed.width() >= area.width() - 1) {
        return;
    }
    constexpr double narrowest = 7;
    const double widening = std::ceil(std::max(narrowest - viewed.width(), 0.0) / 2);
    painter.setPen(m_state.theme().accent);
    painter.setBrush(translucent(m_state.theme().accent, 0.18));
    painter.drawRect(viewed.adjusted(-widening, 0, widening, 0));
}

/// The strip is too low for a card, so the names' column says what is under the pointer.
void OutlineStrip::paintCaption(QPainter &painter) const
{
    const Session &session = m_state.session();
    const Seconds length = scale().view.length();
    QStringList lines{tr("Whole session"), lengthText(length)};
    if (m_pointerX && *m_pointerX >= timelineNamesWidth) {
        const Seconds moment = scale().moment(*m_pointerX);
        const OutlineSpike *spike = spikeAt(*m_pointerX);
        if (spike != nullptr && indexOf(spike->counter) < session.counterCount()) {
            const QString elapsed = durationText({spike->elapsed}, session.rate(), m_state.unit());
            lines = {QString::fromStdString(session.counter(spike->counter).name),
                     spike->missed ? tr("%1, over budget").arg(elapsed) : elapsed};
        } else {
            lines = {momentText(moment, 1), wallClockText(session, moment)};
        }
    }
    const QRectF row(8, 6, timelineNamesWidth - 14, 17);
    drawLabel(painter, row, lines[0], labelFont(), m_state.theme().text);
    drawLabel(painter, row.translated(0, 16), lines[1], smallFont(), m_state.theme().dimText);
}

void OutlineStrip::resizeEvent(QResizeEvent *)
{
    emit resized();
}

void OutlineStrip::mousePressEvent(QMouseEvent *event)
{
    if (const double x = event->position().x();
        event->button() == Qt::LeftButton && x >= timelineNamesWidth - spikeReachPixels) {
        m_drag = Drag{x, m_state.viewedRange(), isOverViewedPart(x)};
    }
}

void OutlineStrip::mouseMoveEvent(QMouseEvent *event)
{
    const double x = event->position().x();
    m_pointerX = x;
    update();
    if (!m_drag) {
        setCursor(spikeAt(x) != nullptr ? Qt::PointingHandCursor
                  : isOverViewedPart(x) ? Qt::OpenHandCursor
                                        : Qt::ArrowCursor);
        return;
    }
    m_drag->moved = m_drag->moved || isDragDistance({x - m_drag->startX, 0});
    if (m_drag->moved && m_drag->movesView) {
        const Seconds shift = scale().time(x - m_drag->startX);
        m_state.setViewedRange({m_drag->view.from + shift, m_drag->view.to + shift});
    } else if (m_drag->moved) {
        const Seconds from = scale().moment(std::min(x, m_drag->startX));
        m_state.holdView({from, std::max(scale().moment(std::max(x, m_drag->startX)), from + scale().time(1))});
    }
}

void OutlineStrip::mouseReleaseEvent(QMouseEvent *event)
{
    const std::optional<Drag> drag = std::exchange(m_drag, std::nullopt);
    if (!drag || drag->moved) {
        return;
    }
    if (const OutlineSpike *spike = spikeAt(event->position().x())) {
        emit spikePicked(*spike);
    } else {
        const Seconds moment = scale().moment(event->position().x());
        const Seconds half = std::min(drag->view.length(), scale().view.length() / 10) / 2;
        m_state.holdView({moment - half, moment + half});
    }
}

void OutlineStrip::leaveEvent(QEvent *)
{
    m_pointerX.reset();
    update();
}

} // namespace cyclesight

#include "charts/timeline/state_painting.h"

#include "charts/painting/labels.h"
#include "text/state_text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace cyclesight {
namespace {

constexpr double stateBarHeight = stateRowHeight - 3;
constexpr double narrowestLabelledState = 34;

/// A wait for a lock or for room holds a task up. In other waits it has nothing to do.
bool isHeldUp(const Session &session, const TaskStateInterval &state)
{
    const std::vector<KernelObject> &objects = session.status().board->kernel.objects;
    const bool onLock = indexOf(state.object) < objects.size() && objects[indexOf(state.object)].isLock;
    return state.phase == TaskPhase::Blocked && (onLock || state.reason == WaitReason::Send);
}

QColor runningColour(const TimelineScene &scene, CounterId task)
{
    const QColor colour = scene.theme.counterColour(task);
    return scene.frame.session.stateOf(task).idleTask ? scene.theme.tinted(colour, 0.36) : colour;
}

/// Returns the label's box, which is empty if the text does not fit.
QRectF stateLabelBox(const TimelineScene &scene, const QRectF &box, const QString &text)
{
    const double left = std::max(box.left(), scene.scale.area.left()) + 7;
    const double width = textWidth(smallFont(), text) + 1;
    const bool fits = left + width + 5 <= std::min(box.right(), scene.scale.area.right());
    return fits ? QRectF(left, box.top(), width, box.height()) : QRectF();
}

void paintOneState(QPainter &painter, const TimelineScene &scene, CounterId task, const TaskStateInterval &state,
                   const QRectF &box)
{
    const Theme &theme = scene.theme;
    const Session &session = scene.frame.session;
    const bool idle = session.stateOf(task).idleTask;
    const bool heldUp = isHeldUp(session, state);
    const bool line = state.phase == TaskPhase::Blocked ? !heldUp : state.phase == TaskPhase::Ready && idle;
    QColor textColour = theme.text;
    if (state.phase == TaskPhase::Running) {
        const QColor fill = runningColour(scene, task);
        painter.fillRect(box, fill);
        textColour = textColourOn(fill);
    } else if (line) {
        painter.fillRect(QRectF(box.left(), std::floor(box.center().y()), box.width(), 1),
                         theme.tinted(theme.neutral, 0.6));
        textColour = theme.dimText;
    } else {
        const QColor colour = heldUp ? theme.trouble : theme.caution;
        painter.fillRect(box, theme.tinted(colour, 0.2));
        painter.fillRect(QRectF(box.left(), box.bottom() - 1, box.width(), 1), colour);
        if (heldUp) {
            painter.fillRect(QRectF(box.left(), box.top(), box.width(), 1), colour);
        }
    }
    if (box.width() < narrowestLabelledState) {
        return;
    }
    TaskStateInterval withoutHolder = state;
    withoutHolder.holder = noCounter;
    for (const TaskStateInterval &worded : {state, withoutHolder}) {
        const QString text = stateIntervalText(session, worded);
        if (const QRectF label = stateLabelBox(scene, box, text); !label.isEmpty()) {
            if (line) {
                painter.fillRect(label.adjusted(-3, 0, 3, 0), theme.panel);
            }
            drawLabel(painter, label, text, smallFont(), textColour);
            return;
        }
    }
}

/// Running at the bottom, then ready. Blocked time stays empty.
void paintStateShares(QPainter &painter, const TimelineScene &scene, CounterId task, const StateBlock &block,
                      const QRectF &box)
{
    const Theme &theme = scene.theme;
    const bool idle = scene.frame.session.stateOf(task).idleTask;
    const double running = std::min(std::ceil(block.running * box.height()), box.height());
    const double ready = idle ? 0 : std::min(std::round(block.ready * box.height()), box.height() - running);
    if (running > 0) {
        painter.fillRect(QRectF(box.left(), box.bottom() - running, box.width(), running), runningColour(scene, task));
    }
    if (ready > 0) {
        painter.fillRect(QRectF(box.left(), box.bottom() - running - ready, box.width(), ready),
                         theme.tinted(theme.caution, 0.3));
    }
}

const Band *bandOfContext(const TimelineScene &scene, CounterId owner)
{
    const auto band = std::ranges::find_if(scene.bands, [&](const Band &each) {
        if (each.kind != Band::Kind::Track) {
            return false;
        }
        const Lane &lane = scene.frame.tracks[each.index].lane;
        return lane.kind == Lane::Kind::Context && lane.owner == owner;
    });
    return band != scene.bands.end() ? &*band : nullptr;
}

} // namespace

void paintStateRow(QPainter &painter, const TimelineScene &scene, const Band &band)
{
    const TimelineTrack &track = scene.frame.tracks[band.index];
    if (!track.states) {
        return;
    }
    for (const StateBlock &block : *track.states) {
        const QRectF box = scene.scale.box(block.time, scene.y(band.contentTop()) + 1, stateBarHeight);
        if (block.state) {
            paintOneState(painter, scene, track.lane.owner, *block.state, box);
        } else {
            paintStateShares(painter, scene, track.lane.owner, block, box);
        }
    }
}

void paintWakeups(QPainter &painter, const TimelineScene &scene)
{
    for (const Wakeup &wakeup : scene.frame.wakeups) {
        const Band *woken = bandOfContext(scene, wakeup.woken);
        if (woken == nullptr) {
            continue;
        }
        const Band *waker = bandOfContext(scene, wakeup.waker);
        const bool hasLine = waker != nullptr && waker != woken;
        const double x = std::floor(scene.scale.x(wakeup.at)) + 0.5;
        const double direction = hasLine && waker->top > woken->top ? -1 : 1;
        const QPointF tip(x, scene.y(woken->contentTop()) + stateRowHeight / 2 - direction * 3);
        const QColor colour = hasLine ? scene.theme.text : scene.theme.dimText;
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setBrush(colour);
        if (hasLine) {
            const QPointF tail(x, scene.y(waker->contentTop()) + stateRowHeight / 2);
            painter.setPen(QPen(colour, 1));
            painter.drawLine(tail, tip - QPointF(0, direction * 3));
            painter.drawEllipse(tail, 1.5, 1.5);
        }
        const std::array head{tip, tip + QPointF(-4, -direction * 8), tip + QPointF(4, -direction * 8)};
        painter.setPen(QPen(scene.theme.panel, 0.8));
        painter.drawConvexPolygon(head.data(), head.size());
        painter.setRenderHint(QPainter::Antialiasing, false);
    }
}

} // namespace cyclesight

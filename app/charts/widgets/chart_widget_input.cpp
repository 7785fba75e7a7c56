// What ChartWidget makes of the pointer and the keys.

#include "charts/plots/chart_scene.h"
#include "charts/widgets/chart_widget.h"

#include <QApplication>
#include <QMouseEvent>

namespace cyclesight {
namespace {

constexpr double zoomStep = 1.25;
constexpr double panStep = 0.1;
constexpr double wheelNotch = 120;
constexpr Seconds narrowestView(1e-6);
constexpr Seconds widestView(1e8);

TimeRange shiftedView(TimeRange view, double part)
{
    return {view.from + view.length() * part, view.to + view.length() * part};
}

template <typename Items>
std::vector<CounterId> countersIn(const Items &items)
{
    std::vector<CounterId> counters;
    for (const auto &item : items) {
        if (item.subject.counter != noCounter) {
            counters.push_back(item.subject.counter);
        }
    }
    return counters;
}

struct CounterLister {
    auto operator()(const TimeChart &chart) const { return countersIn(chart.series); }
    auto operator()(const PieChart &chart) const { return countersIn(chart.slices); }
    auto operator()(const BarChart &chart) const { return countersIn(chart.rows); }
    auto operator()(const RangeChart &chart) const { return countersIn(chart.rows); }
    auto operator()(const FlameChart &chart) const { return countersIn(chart.frames); }
    auto operator()(const WaterfallChart &chart) const { return countersIn(chart.rows); }
    auto operator()(const TreemapChart &) const { return countersIn(std::vector<PieChart::Slice>()); }
    auto operator()(const HistogramChart &chart) const { return countersIn(chart.series); }
};

} // namespace

const TimeChart *ChartWidget::timeChart() const
{
    // An empty one counts too, or a view panned off the data could not be panned back.
    const auto *chart = std::get_if<TimeChart>(&m_description.content);
    return chart != nullptr && chart->range.length() > Seconds() ? chart : nullptr;
}

Seconds ChartWidget::momentAt(double x, TimeRange view) const
{
    const QRectF plot = plotArea();
    return view.from + std::clamp((x - plot.left()) / std::max(plot.width(), 1.0), 0.0, 1.0) * view.length();
}

/// The start keeps its moment while a live chart scrolls under the pointer.
TimeRange ChartWidget::draggedRange(const Drag &drag, double x) const
{
    const Seconds start = momentAt(drag.start.x(), drag.view);
    const Seconds end = momentAt(x, m_askedView);
    return {std::min(start, end), std::max(start, end)};
}

void ChartWidget::requestView(TimeRange range)
{
    m_askedView = range;
    emit viewRequested(range);
}

void ChartWidget::zoom(Seconds anchor, double factor)
{
    const TimeRange view = m_askedView;
    factor = std::clamp(view.length() * factor, narrowestView, widestView) / view.length();
    requestView({anchor - (anchor - view.from) * factor, anchor + (view.to - anchor) * factor});
}

void ChartWidget::click(QPointF position)
{
    const Readout readout = scene().readoutAt(position);
    const bool hasSelection = timeChart() != nullptr && timeChart()->selection;
    if (readout.counter != noCounter) {
        emit counterPicked(readout.counter);
    }
    if (readout.item) {
        emit itemPicked(*readout.item);
    } else if (readout.moment) {
        emit momentPicked(*readout.moment, readout.counter);
    } else if (readout.counter == noCounter && hasSelection) {
        emit selectionCleared();
    }
}

void ChartWidget::mousePressEvent(QMouseEvent *event)
{
    const bool pans = event->button() != Qt::LeftButton || event->modifiers().testFlag(Qt::ShiftModifier);
    m_drag = Drag{.start = event->position(), .view = m_askedView, .button = event->button(), .pans = pans};
}

void ChartWidget::mouseMoveEvent(QMouseEvent *event)
{
    m_pointer = event->position();
    update();
    if (!m_drag || timeChart() == nullptr) {
        const Readout readout = scene().readoutAt(event->position());
        setCursor(readout.counter != noCounter || readout.moment || readout.item ? Qt::PointingHandCursor
                                                                                 : Qt::ArrowCursor);
        return;
    }
    const double distance = event->position().x() - m_drag->start.x();
    m_drag->moved = m_drag->moved || std::abs(distance) >= QApplication::startDragDistance() / 2.0;
    if (m_drag->moved && m_drag->pans) {
        setCursor(Qt::ClosedHandCursor);
        requestView(shiftedView(m_drag->view, -distance / std::max(plotArea().width(), 1.0)));
    }
}

void ChartWidget::mouseReleaseEvent(QMouseEvent *event)
{
    if (!m_drag || m_drag->button != event->button()) {
        return;
    }
    const Drag drag = *m_drag;
    m_drag.reset();
    unsetCursor();
    update();
    if (drag.moved) {
        const TimeRange range = draggedRange(drag, event->position().x());
        if (!drag.pans && range.length() > Seconds()) {
            emit rangeSelected(range);
        }
    } else if (drag.button == Qt::LeftButton) {
        click(event->position());
    } else if (drag.button == Qt::RightButton) {
        showMenu(event->globalPosition().toPoint());
    }
}

void ChartWidget::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (event->button() == Qt::LeftButton && timeChart() != nullptr) {
        emit wholeViewRequested();
    } else {
        mousePressEvent(event);
    }
}

void ChartWidget::wheelEvent(QWheelEvent *event)
{
    const QPointF notches = QPointF(event->angleDelta()) / wheelNotch;
    if (timeChart() == nullptr || notches.isNull()) {
        event->ignore();
    } else if (std::abs(notches.x()) > std::abs(notches.y())) {
        requestView(shiftedView(m_askedView, -notches.x() * panStep));
    } else if (event->modifiers().testFlag(Qt::ShiftModifier)) {
        requestView(shiftedView(m_askedView, -notches.y() * panStep));
    } else {
        zoom(momentAt(event->position().x(), m_askedView), std::pow(zoomStep, -notches.y()));
    }
}

void ChartWidget::keyPressEvent(QKeyEvent *event)
{
    if (event->matches(QKeySequence::Copy)) {
        copyToClipboard();
    } else if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) {
        pickNeighbour(event->key() == Qt::Key_Up ? -1 : 1);
    } else if (event->key() == Qt::Key_Space && m_pointer) {
        click(*m_pointer);
    } else if (timeChart() == nullptr || !handleTimeKey(*event)) {
        QWidget::keyPressEvent(event);
    }
}

bool ChartWidget::handleTimeKey(const QKeyEvent &event)
{
    switch (event.key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        zoom(m_askedView.middle(), 1 / (zoomStep * zoomStep));
        return true;
    case Qt::Key_Minus:
        zoom(m_askedView.middle(), zoomStep * zoomStep);
        return true;
    case Qt::Key_Left:
        requestView(shiftedView(m_askedView, -panStep));
        return true;
    case Qt::Key_Right:
        requestView(shiftedView(m_askedView, panStep));
        return true;
    case Qt::Key_Home:
        emit wholeViewRequested();
        return true;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        emit rangeSelected(m_askedView);
        return true;
    case Qt::Key_Escape:
        if (m_drag) {
            m_drag.reset();
            update();
            return true;
        }
        if (!timeChart()->selection) {
            return false;
        }
        emit selectionCleared();
        return true;
    default:
        return false;
    }
}

void ChartWidget::pickNeighbour(int step)
{
    const std::vector<CounterId> counters = std::visit(CounterLister(), m_description.content);
    if (counters.empty()) {
        return;
    }
    const auto current = std::ranges::find(counters, m_description.selected);
    const std::ptrdiff_t next = current == counters.end() ? 0 : current - counters.begin() + step;
    const CounterId picked = counters[std::clamp<std::ptrdiff_t>(next, 0, std::ssize(counters) - 1)];
    pointAt(picked);
    emit counterPicked(picked);
}

/// Puts the pointer's card on the counter's topmost and then rightmost mark, which is its longest call where it has
/// one.
void ChartWidget::pointAt(CounterId counter)
{
    constexpr double step = 5;
    const QRectF plot = plotArea();
    m_pointer.reset();
    for (int row = 0; row * step < plot.height() && !m_pointer; ++row) {
        for (int column = 0; column * step < plot.width() && !m_pointer; ++column) {
            const QPointF place(plot.right() - 1 - column * step, plot.top() + 1 + row * step);
            if (const Readout readout = scene().readoutAt(place); readout.counter == counter) {
                m_pointer = place;
                setAccessibleDescription(readout.text());
            }
        }
    }
    update();
}

void ChartWidget::focusOutEvent(QFocusEvent *event)
{
    if (!underMouse()) {
        m_pointer.reset();
    }
    QWidget::focusOutEvent(event);
}

void ChartWidget::leaveEvent(QEvent * /*event*/)
{
    m_pointer.reset();
    update();
}

} // namespace cyclesight

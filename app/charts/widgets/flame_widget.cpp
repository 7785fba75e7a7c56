#include "charts/widgets/flame_widget.h"

#include "charts/plots/flame_plot.h"

#include <QKeyEvent>

namespace cyclesight {

FlameWidget::FlameWidget(QWidget *parent) : ChartWidget(parent)
{
    connect(this, &ChartWidget::itemPicked, this, [this](std::size_t item) {
        const quint64 key = frames().at(item).key;
        emit framePicked(key);
        emit zoomRequested(key);
    });
}

void FlameWidget::setFlame(ChartDescription description, std::uint64_t zoom)
{
    constexpr int readableRow = 20;
    m_zoom = zoom;
    if (auto *chart = std::get_if<FlameChart>(&description.content)) {
        chart->current = m_current;
        setMinimumHeight(flameHeight(*chart, readableRow));
    }
    setDescription(std::move(description));
}

const std::vector<FlameChart::Frame> &FlameWidget::frames() const
{
    static const std::vector<Frame> none;
    const auto *chart = std::get_if<FlameChart>(&description().content);
    return chart != nullptr ? chart->frames : none;
}

const FlameChart::Frame *FlameWidget::frameWith(std::uint64_t key) const
{
    const auto found = std::ranges::find(frames(), key, &Frame::key);
    return found != frames().end() ? &*found : nullptr;
}

/// The frame itself where there is none in that direction.
const FlameChart::Frame *FlameWidget::neighbour(const Frame &frame, int key) const
{
    const std::ptrdiff_t step = key == Qt::Key_Up || key == Qt::Key_Left ? -1 : 1;
    const int depth = frame.depth + (key == Qt::Key_Up ? -1 : key == Qt::Key_Down ? 1 : 0);
    for (std::ptrdiff_t index = &frame - frames().data() + step; index >= 0 && index < std::ssize(frames());
         index += step) {
        if (frames()[index].depth == depth) {
            return &frames()[index];
        }
        if (key == Qt::Key_Down) {
            break;
        }
    }
    return &frame;
}

void FlameWidget::setCurrent(std::optional<std::uint64_t> key)
{
    m_current = key;
    setFlame(description(), m_zoom);
}

void FlameWidget::keyPressEvent(QKeyEvent *event)
{
    const Frame *zoomed = frameWith(m_zoom) != nullptr ? frameWith(m_zoom) : frameWith(0);
    const Frame *current = frameWith(m_current.value_or(m_zoom));
    current = current != nullptr ? current : zoomed;
    switch (zoomed != nullptr ? event->key() : Qt::Key_unknown) {
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_Left:
    case Qt::Key_Right: {
        const Frame next = *neighbour(*current, event->key());
        setCurrent(next.key);
        emit counterPicked(next.heading ? noCounter : next.counterLabel.counter);
        emit framePicked(next.key);
        break;
    }
    case Qt::Key_Return:
    case Qt::Key_Enter:
    case Qt::Key_Space:
        emit zoomRequested(current->key);
        break;
    case Qt::Key_Backspace:
        emit zoomRequested(neighbour(*zoomed, Qt::Key_Up)->key);
        break;
    case Qt::Key_Escape:
    case Qt::Key_Home:
        emit zoomRequested(0);
        break;
    default:
        ChartWidget::keyPressEvent(event);
    }
}

void FlameWidget::focusOutEvent(QFocusEvent *event)
{
    setCurrent(std::nullopt);
    ChartWidget::focusOutEvent(event);
}

} // namespace cyclesight

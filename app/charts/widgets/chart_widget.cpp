#include "charts/widgets/chart_widget.h"

#include "charts/model/axis_scale.h"
#include "charts/painting/labels.h"
#include "charts/plots/chart_export.h"
#include "charts/plots/chart_scene.h"
#include "charts/widgets/save_chart_dialog.h"
#include "charts/widgets/widget_theme.h"
#include "text/figure_text.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QMouseEvent>

namespace cyclesight {
namespace {

template <typename Items>
std::vector<CounterId> countersIn(const Items &items)
{
    std::vector<CounterId> counters;
    for (const auto &item : items) {
        if (item.counterLabel.counter != noCounter) {
            counters.push_back(item.counterLabel.counter);
        }
    }
    return counters;
}

/// In the order in which the chart lists them.
template <typename Chart>
std::vector<CounterId> countersOfChart(const Chart &chart)
{
    if constexpr (requires { chart.series; }) {
        return countersIn(chart.series);
    } else if constexpr (requires { chart.rows; }) {
        return countersIn(chart.rows);
    } else if constexpr (requires { chart.slices; }) {
        return countersIn(chart.slices);
    } else {
        return {};
    }
}

} // namespace

ChartWidget::ChartWidget(QWidget *parent)
    : QWidget(parent), m_scene(std::make_unique<ChartScene>()), m_zoomPan(*this, [this] { return timeAxis(); })
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    connect(&m_zoomPan, &ZoomPan::viewRequested, this, [this](TimeRange range) {
        m_requestedView = range;
        emit viewRequested(range);
    });
    connect(&m_zoomPan, &ZoomPan::wholeViewRequested, this, &ChartWidget::wholeViewRequested);
    connect(&m_zoomPan, &ZoomPan::rangeSelected, this, &ChartWidget::rangeSelected);
}

ChartWidget::~ChartWidget() = default;

void ChartWidget::setDescription(ChartDescription description)
{
    if (const auto *chart = std::get_if<TimeChart>(&description.content)) {
        m_requestedView = chart->range;
    }
    if (description == m_description) {
        return;
    }
    if (description.title != m_description.title && accessibleName() == m_description.title) {
        setAccessibleName(description.title);
    }
    m_description = std::move(description);
    m_sceneStale = true;
    update();
}

void ChartWidget::setTitleShown(bool shown)
{
    m_scene->setHeadingShown(shown);
    m_sceneStale = true;
    update();
}

const ChartScene &ChartWidget::scene() const
{
    const Theme theme = themeOf(*this);
    if (m_sceneStale || !m_scene->isLaidOutFor(theme, size())) {
        m_scene->show(m_description, theme, size());
        m_sceneStale = false;
        m_pictureStale = true;
    }
    return *m_scene;
}

QRectF ChartWidget::plotArea() const
{
    return scene().plotArea();
}

QString ChartWidget::readoutAt(QPoint position) const
{
    return scene().readoutAt(position).text();
}

void ChartWidget::saveAs()
{
    auto *dialog = new SaveChartDialog(m_description, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

void ChartWidget::copyToClipboard() const
{
    constexpr double sharpOnAnyScreen = 2;
    QApplication::clipboard()->setImage(
        chartImage(m_description, themeOf(*this), size().expandedTo(smallestChartSize), sharpOnAnyScreen));
}

QSize ChartWidget::sizeHint() const
{
    return {480, 260};
}

QSize ChartWidget::minimumSizeHint() const
{
    // Two of them, a banner and the replay bar must fit on a screen 720 pixels high.
    return {smallestChartSize.width(), 80};
}

void ChartWidget::paintEvent(QPaintEvent * /*event*/)
{
    const ChartScene &shown = scene();
    const Theme theme = themeOf(*this);
    const QSize pixels(qCeil(width() * devicePixelRatio()), qCeil(height() * devicePixelRatio()));
    if (m_picture.size() != pixels) {
        m_picture = QImage(pixels, QImage::Format_RGB32);
        m_picture.setDevicePixelRatio(devicePixelRatio());
        m_picture.fill(theme.panel);
        m_pictureStale = true;
    }
    if (std::exchange(m_pictureStale, false)) {
        QPainter picturePainter(&m_picture);
        shown.paint(picturePainter);
    }

    QPainter painter(this);
    painter.drawImage(QPoint(), m_picture);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF bounds = QRectF(rect()).adjusted(2, 2, -2, -2);
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(QPen(theme.accent, 1.5));
        painter.drawRoundedRect(bounds, 5, 5);
    }
    if (!m_pointer) {
        return;
    }
    const TimeChart *chart = timeChart();
    if (!m_zoomPan.isDragging()) {
        drawReadout(painter, shown.readoutAt(*m_pointer), theme, *m_pointer, bounds);
    } else if (const std::optional<TimeRange> dragged = m_zoomPan.draggedRange(); dragged && chart != nullptr) {
        const TimeRange view = chart->range;
        const TimeRange range = *dragged;
        const QRectF plot = plotArea();
        drawSelection(painter, TimeScale{view, plot}.box(range.clippedTo(view), plot.top(), plot.height()), theme);
        const Readout readout{.heading = secondsText(range.length()),
                              .rows = {{.label = tr("from"), .figure = momentInView(range.from, view)},
                                       {.label = tr("to"), .figure = momentInView(range.to, view)}}};
        drawReadout(painter, readout, theme, *m_pointer, bounds);
    }
}

void ChartWidget::contextMenuEvent(QContextMenuEvent *event)
{
    // Some systems send this as the right button goes down, when it may yet become a drag; its release opens the menu.
    if (event->reason() != QContextMenuEvent::Mouse) {
        showMenu(mapToGlobal(rect().center()));
    }
}

void ChartWidget::showMenu(QPoint globalPosition)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const TimeChart *chart = timeChart()) {
        menu->addAction(tr("Show &all"), &m_zoomPan, &ZoomPan::wholeViewRequested);
        if (const auto selection = chart->selection) {
            menu->addAction(tr("&Zoom to selection"), this, [this, range = *selection] { m_zoomPan.zoomTo(range); });
            menu->addAction(tr("C&lear selection"), this, &ChartWidget::selectionCleared);
        }
        menu->addSeparator();
    }
    menu->addAction(tr("&Copy chart"), this, &ChartWidget::copyToClipboard);
    menu->addAction(tr("&Save as PNG or SVG…"), this, &ChartWidget::saveAs);
    menu->popup(globalPosition);
}

const TimeChart *ChartWidget::timeChart() const
{
    // An empty one counts too, or a view panned off the data could not be panned back.
    const auto *chart = std::get_if<TimeChart>(&m_description.content);
    return chart != nullptr && chart->range.length() > Seconds() ? chart : nullptr;
}

std::optional<ZoomPan::Axis> ChartWidget::timeAxis() const
{
    const TimeChart *chart = timeChart();
    if (chart == nullptr) {
        return std::nullopt;
    }
    return ZoomPan::Axis{{chart->range, plotArea()}, m_requestedView, chart->marker};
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
    m_zoomPan.handlePress(*event);
}

void ChartWidget::mouseMoveEvent(QMouseEvent *event)
{
    m_pointer = event->position();
    update();
    m_zoomPan.handleMove(*event);
    if (!m_zoomPan.isDragging()) {
        const Readout readout = scene().readoutAt(event->position());
        const bool clickable = readout.counter != noCounter || readout.moment || readout.item;
        setCursor(clickable ? Qt::PointingHandCursor : Qt::ArrowCursor);
    }
}

void ChartWidget::mouseReleaseEvent(QMouseEvent *event)
{
    const bool clicked = m_zoomPan.handleRelease(*event);
    if (clicked && event->button() == Qt::LeftButton) {
        click(event->position());
    } else if (clicked && event->button() == Qt::RightButton) {
        showMenu(event->globalPosition().toPoint());
    }
}

void ChartWidget::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (event->button() == Qt::LeftButton && timeChart() != nullptr) {
        emit m_zoomPan.wholeViewRequested();
    } else {
        mousePressEvent(event);
    }
}

void ChartWidget::wheelEvent(QWheelEvent *event)
{
    event->setAccepted(m_zoomPan.handleWheel(*event));
}

void ChartWidget::keyPressEvent(QKeyEvent *event)
{
    if (m_zoomPan.handleKey(*event, m_pointer)) {
        return;
    }
    if (event->matches(QKeySequence::Copy)) {
        copyToClipboard();
    } else if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) {
        pickNeighbour(event->key() == Qt::Key_Up ? -1 : 1);
    } else if (event->key() == Qt::Key_Space && m_pointer) {
        click(*m_pointer);
    } else if (event->key() == Qt::Key_Escape && timeChart() != nullptr && timeChart()->selection) {
        emit selectionCleared();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void ChartWidget::pickNeighbour(int step)
{
    const std::vector<CounterId> counters =
        std::visit([](const auto &chart) { return countersOfChart(chart); }, m_description.content);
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

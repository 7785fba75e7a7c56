#include "charts/widgets/chart_widget.h"

#include "charts/model/chart_text.h"
#include "charts/plots/axis_scale.h"
#include "charts/plots/chart_export.h"
#include "charts/plots/chart_scene.h"
#include "charts/widgets/save_chart_dialog.h"
#include "text/figure_text.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>

namespace cyclesight {

ChartWidget::ChartWidget(QWidget *parent) : QWidget(parent), m_scene(std::make_unique<ChartScene>())
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
}

ChartWidget::~ChartWidget() = default;

void ChartWidget::setDescription(ChartDescription description)
{
    if (const auto *chart = std::get_if<TimeChart>(&description.content)) {
        m_askedView = chart->range;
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
    const Theme &theme = themeOf(palette());
    if (m_sceneStale || !m_scene->suits(theme, size())) {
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
        chartImage(m_description, themeOf(palette()), size().expandedTo(smallestChartSize), sharpOnAnyScreen));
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
    const Theme &theme = themeOf(palette());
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
    if (!m_drag || !m_drag->moved) {
        drawReadout(painter, shown.readoutAt(*m_pointer), theme, *m_pointer, bounds);
    } else if (!m_drag->pans && timeChart() != nullptr) {
        const TimeRange view = timeChart()->range;
        const TimeRange range = draggedRange(*m_drag, m_pointer->x());
        const QRectF plot = plotArea();
        const double left = plot.left() + std::max((range.from - view.from) / view.length(), 0.0) * plot.width();
        const double right = plot.left() + (range.to - view.from) / view.length() * plot.width();
        drawSelection(painter, {left, plot.top(), right - left, plot.height()}, theme);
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
        menu->addAction(tr("Show &all"), this, &ChartWidget::wholeViewRequested);
        if (const auto selection = chart->selection) {
            menu->addAction(tr("&Zoom to selection"), this, [this, range = *selection] { requestView(range); });
            menu->addAction(tr("C&lear selection"), this, &ChartWidget::selectionCleared);
        }
        menu->addSeparator();
    }
    menu->addAction(tr("&Copy chart"), this, &ChartWidget::copyToClipboard);
    menu->addAction(tr("&Save as PNG or SVG…"), this, &ChartWidget::saveAs);
    menu->popup(globalPosition);
}

} // namespace cyclesight

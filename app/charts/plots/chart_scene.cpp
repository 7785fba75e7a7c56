#include "charts/plots/chart_scene.h"

#include "charts/painting/labels.h"
#include "charts/plots/plot.h"

#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>

namespace cyclesight {
namespace {

constexpr QMarginsF sceneMargins(14, 10, 14, 8);
constexpr double headingHeight = 20;

} // namespace

ChartScene::ChartScene() : m_scene(std::make_unique<QGraphicsScene>())
{
    m_scene->setItemIndexMethod(QGraphicsScene::NoIndex);
}

ChartScene::~ChartScene() = default;

void ChartScene::show(const ChartDescription &description, const Theme &theme, QSize size)
{
    m_description = &description;
    m_theme = theme;
    m_size = size;
    if (description.isEmpty()) {
        m_chart.reset();
        return;
    }
    if (!m_chart || m_kind != description.content.index()) {
        replaceChart();
    }
    m_scene->setSceneRect(QRect(QPoint(), size));
    m_chart->resize(size);
    m_plot->show(description, m_theme, contentArea());
}

void ChartScene::replaceChart()
{
    m_chart = std::make_unique<QChart>();
    m_chart->legend()->hide();
    m_chart->setBackgroundVisible(false);
    m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    m_chart->setMinimumSize(1, 1);
    m_scene->addItem(m_chart.get());
    m_plot = std::visit([this](const auto &kind) { return addPlot(*m_chart, kind); }, m_description->content);
    m_kind = m_description->content.index();
}

QRectF ChartScene::contentArea() const
{
    const bool headed = m_headingShown && (!m_description->title.isEmpty() || !m_description->caption.isEmpty());
    return QRectF(QPointF(), m_size).marginsRemoved(sceneMargins).adjusted(0, headed ? headingHeight + 4 : 0, 0, 0);
}

void ChartScene::drawHeading(QPainter &painter) const
{
    QRectF line = QRectF(QPointF(), m_size).marginsRemoved(sceneMargins);
    line.setHeight(headingHeight);
    if (!m_description->title.isEmpty()) {
        drawLabel(painter, line, m_description->title, titleFont(), m_theme.text);
        line.setLeft(line.left() + textWidth(titleFont(), m_description->title) + 10);
    }
    // A caption that does not fit is left out, because half of it would confuse.
    if (m_chart && textWidth(labelFont(), m_description->caption) <= line.width()) {
        drawLabel(painter, line, m_description->caption, labelFont(), m_theme.dimText);
    }
}

void ChartScene::paint(QPainter &painter) const
{
    const QRectF whole(QPointF(), m_size);
    painter.fillRect(whole, m_theme.panel);
    if (m_headingShown) {
        drawHeading(painter);
    }
    if (m_chart) {
        painter.setRenderHint(QPainter::Antialiasing, std::holds_alternative<PieChart>(m_description->content));
        m_scene->render(&painter, whole, whole);
        return;
    }
    painter.setFont(labelFont());
    painter.setPen(m_theme.dimText);
    painter.drawText(contentArea(), Qt::AlignCenter | Qt::TextWordWrap, printable(m_description->placeholder));
}

Readout ChartScene::readoutAt(QPointF position) const
{
    return m_chart ? m_plot->readoutAt(position) : Readout{};
}

QRectF ChartScene::plotArea() const
{
    return m_chart ? m_plot->plotArea() : contentArea();
}

} // namespace cyclesight

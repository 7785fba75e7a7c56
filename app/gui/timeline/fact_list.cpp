#include "gui/timeline/fact_list.h"

#include "charts/model/chart_text.h"
#include "charts/plots/figure_painting.h"
#include "gui/widgets/look.h"
#include "gui/widgets/plain_text.h"

namespace cyclesight {
namespace {

constexpr int factRowHeight = 20;

} // namespace

FactList::FactList(const QString &name)
{
    setObjectName(name);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setSelectionMode(NoSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    const auto follow = [this](const QModelIndex &index) {
        if (m_facts.at(index.row()).counter != noCounter) {
            emit chosen(index.row());
        }
    };
    connect(this, &QTreeWidget::clicked, this, follow);
    connect(this, &QTreeWidget::activated, this, follow);
}

void FactList::setFacts(const QString &heading, std::vector<Fact> facts)
{
    setHeaderLabel(heading);
    setAccessibleName(heading);
    setHidden(heading.isEmpty());
    const int wanted = static_cast<int>(facts.size());
    while (topLevelItemCount() > wanted) {
        delete takeTopLevelItem(wanted);
    }
    m_facts = std::move(facts);
    for (int row = 0; row < wanted; ++row) {
        QTreeWidgetItem *item = row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
        item->setSizeHint(0, {0, factRowHeight});
        item->setText(0, m_facts[row].label + ' ' + m_facts[row].figure);
        item->setToolTip(0, m_facts[row].counter != noCounter ? plainToolTip(m_facts[row].label) : QString());
    }
    viewport()->update();
}

QSize FactList::minimumSizeHint() const
{
    return {150, 3 * factRowHeight};
}

void FactList::drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const Fact &fact = m_facts.at(index.row());
    const Theme &theme = currentTheme();
    const bool leads = fact.counter != noCounter;
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    QRectF row = QRectF(option.rect).adjusted(8, 0, -8, 0);
    if (leads && hasFocus() && currentIndex() == index) {
        drawSelectedRow(*painter, row, theme);
    }
    painter->setFont(labelFont());
    painter->setPen(theme.text);
    drawFigure(*painter, row, fact.figure);
    row.setRight(row.right() - figureWidth(labelFont(), fact.figure) - 8);
    if (leads) {
        drawSwatch(*painter, row, theme.counterColour(fact.counter));
        row.setLeft(row.left() + swatchRoom);
    }
    drawLabel(*painter, row, fittedNames({fact.label}, labelFont(), row.width()).constFirst(), labelFont(),
              leads ? theme.text : theme.dimText);
    painter->restore();
}

} // namespace cyclesight

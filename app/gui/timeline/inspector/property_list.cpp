#include "gui/timeline/inspector/property_list.h"

#include "charts/painting/labels.h"
#include "charts/widgets/widget_theme.h"
#include "gui/widgets/appearance.h"
#include "gui/widgets/plain_text.h"

namespace cyclesight {
namespace {

constexpr int propertyRowHeight = 20;

} // namespace

PropertyList::PropertyList(const QString &name)
{
    setObjectName(name);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setSelectionMode(NoSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    const auto follow = [this](const QModelIndex &index) {
        if (m_properties.at(index.row()).counter != noCounter) {
            emit chosen(index.row());
        }
    };
    connect(this, &QTreeWidget::clicked, this, follow);
    connect(this, &QTreeWidget::activated, this, follow);
}

void PropertyList::setProperties(const QString &heading, std::vector<Property> properties)
{
    setHeaderLabel(heading);
    setAccessibleName(heading);
    setHidden(heading.isEmpty());
    const int wanted = static_cast<int>(properties.size());
    while (topLevelItemCount() > wanted) {
        delete takeTopLevelItem(wanted);
    }
    m_properties = std::move(properties);
    for (int row = 0; row < wanted; ++row) {
        QTreeWidgetItem *item = row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
        item->setSizeHint(0, {0, propertyRowHeight});
        item->setText(0, m_properties[row].label + ' ' + m_properties[row].figure);
        item->setToolTip(0, m_properties[row].counter != noCounter ? plainToolTip(m_properties[row].label) : QString());
    }
    viewport()->update();
}

QSize PropertyList::minimumSizeHint() const
{
    return {150, 3 * propertyRowHeight};
}

void PropertyList::drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const Property &entry = m_properties.at(index.row());
    const Theme theme = themeOf(*this);
    const bool isLink = entry.counter != noCounter;
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    QRectF row = QRectF(option.rect).adjusted(8, 0, -8, 0);
    if (isLink && hasFocus() && currentIndex() == index) {
        drawSelectedRow(*painter, row, theme);
    }
    painter->setFont(labelFont());
    painter->setPen(theme.text);
    drawFigure(*painter, row, entry.figure);
    row.setRight(row.right() - figureWidth(labelFont(), entry.figure) - 8);
    if (isLink) {
        drawSwatch(*painter, row, theme, entry.counter);
        row.setLeft(row.left() + swatchWidth);
    }
    drawLabel(*painter, row, fittedNames({entry.label}, labelFont(), row.width()).constFirst(), labelFont(),
              isLink ? theme.text : theme.dimText);
    painter->restore();
}

} // namespace cyclesight

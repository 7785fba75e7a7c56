#pragma once

#include "model/ids.h"

#include <QTreeWidget>

namespace cyclesight {

/// A row of a PropertyList. Its texts are plain.
struct Property {
    QString label;
    QString figure;
    CounterId counter = noCounter; ///< Gives the row a swatch, and makes it a link.

    bool operator==(const Property &) const = default;
};

/// A short column of labels and figures under a heading.
class PropertyList : public QTreeWidget {
    Q_OBJECT

public:
    explicit PropertyList(const QString &name);

    /// Without a heading it is hidden.
    void setProperties(const QString &heading, std::vector<Property> properties);
    const std::vector<Property> &properties() const { return m_properties; }

    QSize sizeHint() const override { return minimumSizeHint(); }
    QSize minimumSizeHint() const override;

signals:
    /// By a click or Enter on a row that has a counter.
    void chosen(int row);

protected:
    void drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;

private:
    std::vector<Property> m_properties;
};

} // namespace cyclesight

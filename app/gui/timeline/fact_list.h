#pragma once

#include "model/ids.h"

#include <QTreeWidget>

namespace cyclesight {

/// A row of a FactList. Its texts are plain.
struct Fact {
    QString label;
    QString figure;
    CounterId counter = noCounter; ///< Gives the row a swatch, and makes it lead somewhere.

    bool operator==(const Fact &) const = default;
};

/// A short column of labels and figures under a heading.
class FactList : public QTreeWidget {
    Q_OBJECT

public:
    explicit FactList(const QString &name);

    /// Without a heading it is hidden.
    void setFacts(const QString &heading, std::vector<Fact> facts);
    const std::vector<Fact> &facts() const { return m_facts; }

    QSize sizeHint() const override { return minimumSizeHint(); }
    QSize minimumSizeHint() const override;

signals:
    /// By a click or Enter on a row that has a counter.
    void chosen(int row);

protected:
    void drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;

private:
    std::vector<Fact> m_facts;
};

} // namespace cyclesight

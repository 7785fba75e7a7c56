#pragma once

#include "gui/state/view_state.h"

#include <QHeaderView>

namespace cyclesight {

/// The table's titles and the choice of its columns. Until the user picks some from its menu, it shows the most useful
/// ones that fit beside the names.
class CounterHeader : public QHeaderView {
    Q_OBJECT

public:
    explicit CounterHeader(const ViewState &state);

    void fitColumns(int tableWidth);

    void fillColumnMenu(QMenu &menu);
    void saveSettings(QSettings &settings) const;
    void restoreSettings(const QSettings &settings);

protected:
    /// The sorted column has an arrow in its title; the stock sign would push right-aligned titles aside.
    void paintSection(QPainter *painter, const QRect &rect, int column) const override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    int widthWanted(int column) const;

    const ViewState &m_state;
    int m_room = 0;
    int m_nameWidth = 0;
    std::size_t m_measuredRows = 0;
    QList<int> m_chosenColumns; ///< Empty while they are fitted.
};

} // namespace cyclesight

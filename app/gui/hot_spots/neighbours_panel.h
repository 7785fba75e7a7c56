#pragma once

#include "gui/hot_spots/profile_query.h"
#include "gui/widgets/panel.h"

namespace cyclesight {

class TableView;

/// Who calls the selected function, or what it calls.
class NeighboursPanel : public Panel {
    Q_OBJECT

public:
    explicit NeighboursPanel(CallDirection direction);
    void showRows(std::shared_ptr<const ShownProfile> shown, std::vector<ProfileRow> rows);

signals:
    /// By a double click or Enter.
    void functionActivated(quint64 key);

private:
    TableView *m_table;
};

} // namespace cyclesight

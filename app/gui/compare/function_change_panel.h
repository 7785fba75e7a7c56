#pragma once

#include "analysis/profile/function_changes.h"
#include "gui/widgets/panel.h"

namespace cyclesight {

class TableView;

/// Which functions grew or shrank between two sampled runs.
class FunctionChangePanel : public Panel {
    Q_OBJECT

public:
    FunctionChangePanel();
    void showChanges(std::vector<FunctionChange> changes);

private:
    TableView *m_table;
};

} // namespace cyclesight

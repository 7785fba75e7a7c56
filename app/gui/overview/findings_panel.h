#pragma once

#include "analysis/findings/findings.h"
#include "gui/state/query.h"
#include "gui/widgets/note_list.h"
#include "gui/widgets/panel.h"

namespace cyclesight {

/// The findings, as sentences. Choosing a finding goes to its moment or selects its counter.
class FindingsPanel : public Panel {
    Q_OBJECT

public:
    explicit FindingsPanel(ViewState &state);

    void refresh();

private:
    void showFindings(std::vector<Finding> findings);
    void follow(int row);

    ViewState &m_state;
    Query m_query;
    NoteList *m_list;
    std::vector<Finding> m_findings;
};

} // namespace cyclesight

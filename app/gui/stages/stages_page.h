#pragma once

#include "analysis/system/sequences.h"
#include "gui/state/page.h"
#include "gui/state/query.h"

class QComboBox;

namespace cyclesight {

class ChartPanel;
class TableView;

/// One sequence at a time: its mean run as a waterfall and a table, and its stages from run to run.
class StagesPage : public Page {
    Q_OBJECT

public:
    explicit StagesPage(ViewState &state);

    void refreshFigures() override;
    void refreshCharts() override;
    bool isFirstPageFor(const Session &session) const override;

private:
    void setSequences(std::vector<Sequence> sequences);
    void showSequence();

    Query m_sequencesQuery;
    Query m_runsQuery;
    std::vector<Sequence> m_sequences;
    Sequence m_shown;
    CounterId m_followedCounter = noCounter; ///< The selection that last chose the sequence.
    QComboBox *m_choice;
    ChartPanel *m_waterfall;
    TableView *m_table;
    ChartPanel *m_runs;
    QWidget *m_details;
    QWidget *m_lateHint;
};

} // namespace cyclesight

#pragma once

#include "gui/state/page.h"
#include "gui/state/query.h"

#include <QLabel>

namespace cyclesight {

class ChartPanel;
class ComparedSide;

/// Two counters side by side, on shared axes. It starts with the selected and the largest ones.
class CountersPage : public Page {
    Q_OBJECT

public:
    explicit CountersPage(ViewState &state);

    void refreshFigures() override;
    void refreshCharts() override;
    /// The comparison goes into the report if it is on screen, or if the user has chosen a counter for it.
    void addToReport(ReportOptions &options) const override;

private:
    void choose(CounterId first, CounterId second);
    void completePair();
    /// Both counters, or none if one is missing.
    std::vector<CounterId> pairIn(const Session &session) const;

    Query m_historyQuery;
    Query m_histogramQuery;
    QLabel *m_sentence;
    ComparedSide *m_firstSide;
    ComparedSide *m_secondSide;
    ChartPanel *m_histogram;
    CounterId m_first = noCounter;
    CounterId m_second = noCounter;
    bool m_chosenByUser = false;
};

} // namespace cyclesight

#pragma once

#include "gui/state/page.h"
#include "gui/state/query.h"

#include <QLineEdit>
#include <QToolButton>

namespace cyclesight {

class ConsoleView;
class Panel;

/// The board's own text. A search keeps only the lines that match, and looks at each line once.
class ConsolePage : public Page {
    Q_OBJECT

public:
    explicit ConsolePage(ViewState &state);

    void refreshCharts() override;
    void saveSettings(QSettings &settings) const override;
    void restoreSettings(const QSettings &settings) override;

private:
    void restartSearch();
    void continueSearch();
    void showCounts();
    void scrollToSelectedRange();

    Query m_searchQuery;
    Query m_rangeQuery;
    Panel *m_panel;
    QLineEdit *m_search;
    QToolButton *m_wallClock;
    ConsoleView *m_view;
    std::uint64_t m_linesSearched = 0;
    bool m_searching = false;
    std::optional<TimeRange> m_shownRange;
};

} // namespace cyclesight

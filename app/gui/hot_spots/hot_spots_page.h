#pragma once

#include "gui/hot_spots/profile_query.h"
#include "gui/state/page.h"

#include <QButtonGroup>

class QComboBox;
class QLabel;
class QLineEdit;
class QStackedWidget;
class QToolButton;

namespace cyclesight {

class ChartWidget;
class FlameWidget;
class NeighboursPanel;
class NoteList;
class Panel;
class ProfileNotice;
class ProfileTable;
class SourcePanel;

/// Where the samples fell: a table, a flame graph, and the source, callers and callees of the selected function.
class HotSpotsPage : public Page {
    Q_OBJECT

public:
    explicit HotSpotsPage(ViewState &state);

    void refreshFigures() override;

private:
    struct Described;

    QWidget *makeTablePanel();
    QWidget *makeGraphPanel();
    void forgetChoices();
    void fillCounterBox();
    void fillContextBox();
    void selectFunction(quint64 key);
    void zoomTo(quint64 key);
    /// After a choice on this page.
    void describeAgain();
    /// Works out all that is shown off the GUI thread, and then shows it.
    void describe();
    void showDescribed(Described described);

    ProfileQuery m_profile;
    Query m_describeQuery;
    std::shared_ptr<const ShownProfile> m_shown; ///< What the widgets show, which may be behind `m_profile`.
    std::optional<SampleContext> m_context;
    std::vector<SampleContext> m_listedContexts;
    std::vector<CounterId> m_listedCounters;
    std::uint64_t m_selected = 0; ///< The key of a row. Without one, the hottest is taken.
    bool m_revealsSelected = false;
    std::uint64_t m_zoom = 0;

    QStackedWidget *m_stack;
    ProfileNotice *m_notice;
    QLineEdit *m_search;
    QComboBox *m_grouping;
    QComboBox *m_contextBox;
    QComboBox *m_counterBox;
    ProfileTable *m_table;
    Panel *m_graphPanel;
    QLabel *m_summary;
    QButtonGroup m_graphKinds;
    QToolButton *m_zoomOut;
    FlameWidget *m_flame;
    ChartWidget *m_history;
    NoteList *m_findings;
    SourcePanel *m_source;
    NeighboursPanel *m_callers;
    NeighboursPanel *m_callees;
};

} // namespace cyclesight

#pragma once

#include "gui/hot_spots/profile_query.h"

#include <QWidget>

class QToolButton;

namespace cyclesight {

class ChartWidget;
class NoteList;
class Panel;
class ProfileNotice;
class ProfileTable;

/// The Overview of a session that has samples and no markers. A function leads to the Hot spots page.
class FunctionOverview : public QWidget {
    Q_OBJECT

public:
    explicit FunctionOverview(ViewState &state);
    void refresh();

signals:
    /// The session has measured interrupts, and the user wants their table instead.
    void interruptsRequested();

private:
    void showProfile();
    void follow(std::uint32_t function);

    ViewState &m_state;
    ProfileQuery m_profile;
    ProfileNotice *m_notice;
    Panel *m_tablePanel;
    QToolButton *m_interrupts;
    ProfileTable *m_table;
    ChartWidget *m_history;
    ChartWidget *m_pie;
    NoteList *m_findings;
};

} // namespace cyclesight

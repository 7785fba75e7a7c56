#pragma once

#include "gui/workspace/workspace.h"

#include <QMenu>

namespace cyclesight {

/// The menu at the top left. Its shortcuts work throughout the window.
class SessionMenu : public QMenu {
    Q_OBJECT

public:
    SessionMenu(ViewState &state, Workspace &workspace, QAction *saveSession, QMenu *help, QWidget *window);

    void askToOpen();

signals:
    void connectionToggled();

private:
    void addViewActions(ViewState &state);
    void fillRecent(QMenu &recent, const QStringList &files);
    void askForDictionary();
    void toggleSwo();

    Workspace &m_workspace;
    Query m_recentQuery;
};

} // namespace cyclesight

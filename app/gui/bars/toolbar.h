#pragma once

#include "gui/start/connection_fields.h"
#include "gui/workspace/workspace.h"

#include <QToolButton>

namespace cyclesight {

/// The top row: the menu, the connection, pause, the time window, units, theme and exports.
class Toolbar : public QWidget {
    Q_OBJECT

public:
    Toolbar(ViewState &state, Workspace &workspace, const PortWatcher &watcher, QMenu *sessionMenu, QMenu *exportMenu,
            QMenu *helpMenu);

    ConnectionFields &fields() const { return *m_fields; }

private:
    void showMode();
    void showChoices();

    ViewState &m_state;
    Workspace &m_workspace;
    ConnectionFields *m_fields;
    QPushButton *m_pause;
    QComboBox *m_timeWindow;
    QComboBox *m_unit;
    QPushButton *m_export;
};

} // namespace cyclesight

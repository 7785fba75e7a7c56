#pragma once

#include "gui/start/connection_fields.h"
#include "gui/start/sessions_panel.h"

namespace cyclesight {

/// What the window shows with nothing open: the ways to get a session.
class StartPage : public QWidget {
    Q_OBJECT

public:
    StartPage(ViewState &state, const PortWatcher &watcher);

    ConnectionFields &fields() const { return *m_fields; }
    SessionsPanel &sessions() const { return *m_sessions; }

protected:
    void showEvent(QShowEvent *event) override;

private:
    QLayout *makeTitleRow();
    Panel *makeBoardPanel();
    void showPorts();

    const PortWatcher &m_watcher;
    NoteList *m_ports;
    ConnectionFields *m_fields;
    SessionsPanel *m_sessions;
};

} // namespace cyclesight

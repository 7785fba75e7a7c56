#pragma once

#include "gui/window/window_options.h"
#include "gui/workspace/figures_query.h"
#include "gui/workspace/workspace.h"
#include "sources/serial/port_watcher.h"

#include <QMainWindow>
#include <QTimer>

class QStackedWidget;

namespace cyclesight {

class Banner;
class PageTabs;
class ReplayBar;
class StartPage;
class StatusLine;
class Toolbar;

/// Puts the window's parts together, and refreshes them about 30 times per second. It restores the settings when it is
/// made, and saves them when it is closed. Closing waits for the files that are being written.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// `ports` lists the serial ports, on another thread.
    explicit MainWindow(std::function<Ports()> ports = listPorts);
    ~MainWindow() override;

    void start(const WindowOptions &options);

    ViewState &state() { return m_state; }
    Workspace &workspace() { return m_workspace; }

protected:
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void arrange();
    void restoreSettings();
    void openInput(const WindowOptions &options);
    void refresh();
    void showMode();

    ViewState m_state;
    Workspace m_workspace;
    FiguresQuery m_figures;
    PortWatcher m_watcher;
    QTimer m_frameTimer;
    StartPage *m_start;
    PageTabs *m_tabs;
    QStackedWidget *m_body;
    Toolbar *m_toolbar;
    Banner *m_banner;
    ReplayBar *m_replayBar;
    StatusLine *m_status;
    bool m_closeWhenWritten = false;
};

} // namespace cyclesight

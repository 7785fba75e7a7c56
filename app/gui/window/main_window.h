#pragma once

#include "gui/window/window_options.h"
#include "gui/window/workspace.h"
#include "sources/serial/port_watcher.h"

#include <QMainWindow>
#include <QTimer>

class QStackedWidget;

namespace cyclesight {

class Banner;
class PageTabs;
class ProgressStrip;
class ReplayBar;
class StartPage;
class StatusLine;
class Toolbar;

/// Puts the window's parts together, and gives them their beat. It restores the settings when it is made, and saves
/// them when it is closed. Closing waits for the files that are being written.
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
    void beat();
    void showWork();
    void cancelWork();
    void showMode();

    ViewState m_state;
    Workspace m_workspace;
    PortWatcher m_watcher;
    QTimer m_beat;
    StartPage *m_start;
    PageTabs *m_tabs;
    QStackedWidget *m_body;
    Toolbar *m_toolbar;
    Banner *m_banner;
    ProgressStrip *m_progress;
    ReplayBar *m_replayBar;
    StatusLine *m_status;
    bool m_closeWhenWritten = false;
};

} // namespace cyclesight

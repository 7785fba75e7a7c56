#include "gui/window/main_window.h"

#include "capture/unsaved_captures.h"
#include "charts/widgets/widget_theme.h"
#include "gui/bars/banner.h"
#include "gui/bars/replay_bar.h"
#include "gui/bars/status_line.h"
#include "gui/bars/toolbar.h"
#include "gui/budgets/budget_memory.h"
#include "gui/budgets/budget_sender.h"
#include "gui/help/help_menu.h"
#include "gui/start/start_page.h"
#include "gui/widgets/controls.h"
#include "gui/window/export_menu.h"
#include "gui/window/session_menu.h"

#include <QApplication>
#include <QDropEvent>
#include <QFileInfo>
#include <QMimeData>
#include <QScreen>
#include <QSettings>

namespace cyclesight {

namespace {

constexpr std::chrono::milliseconds framePeriod(33);
constexpr QSize firstWindowSize(1440, 900);

QString droppedFile(const QDropEvent &event)
{
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.size() == 1 ? urls.front().toLocalFile() : QString();
}

} // namespace

MainWindow::MainWindow(std::function<Ports()> ports)
    : m_workspace(m_state), m_figures(m_state), m_watcher(nullptr, std::move(ports))
{
    // Until the user chooses, the desktop's own brightness decides.
    m_state.setDark(currentTheme().dark);
    m_state.restoreSettings(QSettings());
    applyTheme(m_state.theme());
    setWindowIcon(themedIcon("cyclesight"));
    setAcceptDrops(true);

    m_start = new StartPage(m_state, m_watcher);
    m_tabs = new PageTabs(m_state);
    auto *exportMenu = new ExportMenu(m_state, m_workspace, *m_tabs, this);
    auto *helpMenu = new HelpMenu(
        m_state, [this] { return m_tabs->isVisible() ? m_tabs->currentPage().objectName() : QString(); }, this);
    auto *sessionMenu = new SessionMenu(m_state, m_workspace, exportMenu->saveSessionAction(), helpMenu, this);
    m_toolbar = new Toolbar(m_state, m_workspace, m_watcher, sessionMenu, exportMenu, helpMenu);
    m_banner = new Banner(m_state, m_workspace);
    m_replayBar = new ReplayBar(m_workspace);
    m_status = new StatusLine(m_state, m_workspace);
    new BudgetSender(m_state, m_tabs);
    new BudgetMemory(m_state, m_tabs);
    arrange();

    for (const ConnectionFields *fields : {&m_start->fields(), &m_toolbar->fields()}) {
        connect(fields, &ConnectionFields::connectRequested, &m_workspace, &Workspace::connectTo);
        connect(fields, &ConnectionFields::openRequested, &m_workspace, &Workspace::openFile);
    }
    connect(sessionMenu, &SessionMenu::connectionToggled, this,
            [this] { (m_start->isVisible() ? m_start->fields() : m_toolbar->fields()).submit(); });
    connect(&m_start->sessions(), &SessionsPanel::openRequested, &m_workspace, &Workspace::openFile);
    connect(&m_start->sessions(), &SessionsPanel::browseRequested, sessionMenu, &SessionMenu::askToOpen);
    connect(&m_workspace, &Workspace::savedAfterClose, &m_start->sessions(), &SessionsPanel::refresh);
    connect(m_status, &StatusLine::saveRequested, exportMenu->saveSessionAction(), &QAction::trigger);
    connect(&m_workspace, &Workspace::changed, this, &MainWindow::showMode);
    connect(&m_state, &ViewState::themeChanged, this, [this] { applyTheme(m_state.theme()); });
    connect(&m_state, &ViewState::figuresChanged, this, [this] { setCounterColours(*this, m_state.theme().counters); });
    connect(&m_state.events(), &WindowEvents::firmwareRequested, this, [this] { m_body->setCurrentWidget(m_tabs); });
    connect(&m_state.events(), &WindowEvents::failed, this, [this] { m_closeWhenWritten = false; });
    connect(&m_frameTimer, &QTimer::timeout, this, &MainWindow::refresh);

    restoreSettings();
    showMode();
    m_frameTimer.setTimerType(Qt::PreciseTimer);
    m_frameTimer.start(framePeriod);
}

MainWindow::~MainWindow()
{
    // They refer to the members, and would otherwise outlive them.
    qDeleteAll(findChildren<QMenu *>(Qt::FindDirectChildrenOnly));
    delete centralWidget();
    delete m_status;
}

void MainWindow::arrange()
{
    m_body = new QStackedWidget;
    m_body->addWidget(m_start);
    m_body->addWidget(m_tabs);
    auto *centre = new QWidget;
    auto *layout = new QVBoxLayout(centre);
    layout->setContentsMargins(12, 10, 12, 0);
    layout->setSpacing(6);
    layout->addWidget(m_toolbar);
    layout->addWidget(m_banner);
    layout->addWidget(m_body, 1);
    layout->addWidget(m_replayBar);
    setCentralWidget(centre);
    // Takes the first focus, so that no control has a focus ring before the keyboard is used.
    centre->setFocus();
    setStatusBar(m_status);
}

void MainWindow::restoreSettings()
{
    QSettings settings;
    if (!restoreGeometry(settings.value("window/geometry").toByteArray())) {
        constexpr QSize roomForFrame(16, 40);
        resize(firstWindowSize.boundedTo(screen()->availableSize() - roomForFrame));
    }
    m_tabs->restoreSettings(settings);
}

void MainWindow::start(const WindowOptions &options)
{
    m_workspace.setSwo(options.swo);
    m_state.setSinceBoot(options.sinceBoot);
    if (!options.patterns.isEmpty()) {
        WindowOptions rest = options;
        rest.patterns.clear();
        m_workspace.loadPatterns(options.patterns, [this, rest] { start(rest); });
    } else if (options.logDictionary.isEmpty()) {
        openInput(options);
    } else {
        // Opening the input would clear the banner that says why a dictionary was refused.
        m_workspace.setLogDictionary(options.logDictionary, [this, options] { openInput(options); });
    }
}

void MainWindow::openInput(const WindowOptions &options)
{
    if (options.input.isEmpty()) {
        return;
    }
    m_workspace.openInput(options.input, options.baud);
    m_state.files().read(
        {}, this, [] { return listUnsavedCaptures().size(); },
        [this](std::size_t unsaved) {
            if (unsaved > 0) {
                emit m_state.events().announced(tr("Unsaved captures wait on the start page (Ctrl+W)"));
            }
        });
}

void MainWindow::refresh()
{
    m_workspace.advance();
    if (m_closeWhenWritten && !m_state.files().isWriting()) {
        close();
    }
    if (isMinimized()) {
        return;
    }
    m_figures.refresh();
    m_tabs->refresh();
    m_banner->refresh();
    m_status->showProgress(m_closeWhenWritten);
    m_replayBar->refresh();
    m_status->refresh();
}

void MainWindow::showMode()
{
    const bool empty = m_workspace.mode() == Workspace::Mode::Empty;
    QWidget *wanted = empty ? static_cast<QWidget *>(m_start) : m_tabs;
    if (m_body->currentWidget() != wanted) {
        centralWidget()->setFocus();
        m_body->setCurrentWidget(wanted);
    }
    m_state.setFileName(QFileInfo(m_workspace.savedFile()).fileName());
    // Qt reads "[*]" in a title as a placeholder, and two of them as the text.
    const QString name = m_workspace.name().replace("[*]", "[*][*]");
    setWindowTitle(empty ? tr("Cyclesight") : tr("%1 – Cyclesight").arg(name));
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    m_closeWhenWritten = m_state.files().isWriting();
    if (m_closeWhenWritten) {
        event->ignore();
        return;
    }
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    m_state.saveSettings(settings);
    m_tabs->saveSettings(settings);
    m_workspace.close();
    QMainWindow::closeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    if (!droppedFile(*event).isEmpty()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent *event)
{
    m_workspace.openFile(droppedFile(*event));
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace cyclesight

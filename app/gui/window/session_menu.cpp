#include "gui/window/session_menu.h"

#include "gui/console/patterns_dialog.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/plain_text.h"
#include "gui/workspace/recent_files.h"

#include <QDir>
#include <QInputDialog>

namespace cyclesight {

SessionMenu::SessionMenu(ViewState &state, Workspace &workspace, QAction *saveSession, QMenu *help, QWidget *window)
    : QMenu(window), m_workspace(workspace), m_recentQuery(state)
{
    setObjectName("sessionMenu");
    addAction(tr("&Open…"), QKeySequence::Open, this, &SessionMenu::askToOpen);
    QMenu *recent = addMenu(tr("Open &recent"));
    addAction(saveSession);
    QAction *close = addAction(tr("&Close session"), QKeySequence("Ctrl+W"), &workspace, &Workspace::close);
    addSeparator();
    QAction *connection = addAction({}, QKeySequence("Ctrl+K"), this, &SessionMenu::connectionToggled);
    QAction *pause =
        addAction({}, QKeySequence("Ctrl+P"), this, [this] { m_workspace.setPaused(!m_workspace.isPaused()); });
    addAction(tr("&Log text and symbols from an ELF…"), this, &SessionMenu::askForDictionary);
    QAction *swo = addAction(tr("Read inputs as S&WO…"), this, &SessionMenu::toggleSwo);
    swo->setObjectName("swo");
    swo->setCheckable(true);
    connect(this, &QMenu::aboutToShow, swo, [this, swo] { swo->setChecked(m_workspace.swo().has_value()); });
    addAction(tr("Patterns for console te&xt…"), this, [&state, &workspace, window] {
        auto *dialog = new PatternsDialog(state, workspace.patternText(), window);
        connect(dialog, &PatternsDialog::patternsChosen, &workspace, &Workspace::setPatterns);
        dialog->open();
    });
    addSeparator();
    addViewActions(state);
    addSeparator();
    addMenu(help);
    addAction(tr("&Quit"), QKeySequence("Ctrl+Q"), window, &QWidget::close);
    window->addActions(actions());

    // An ELF file shows without a session, and is closed like one.
    connect(&state.events(), &WindowEvents::firmwareRequested, close, [close] { close->setEnabled(true); });
    connect(&state.events(), &WindowEvents::symbolsRequested, this, &SessionMenu::askForDictionary);
    const auto showMode = [this, close, connection, pause] {
        const bool open = m_workspace.mode() != Workspace::Mode::Empty;
        const bool live = m_workspace.mode() == Workspace::Mode::Live;
        close->setEnabled(open);
        connection->setText(live ? tr("&Disconnect") : tr("Co&nnect"));
        pause->setEnabled(open);
        pause->setText(!m_workspace.isPaused() ? tr("&Pause") : live ? tr("Res&ume") : tr("&Play"));
    };
    showMode();
    connect(&workspace, &Workspace::changed, this, showMode);
    connect(this, &QMenu::aboutToShow, this, [this, recent] {
        const QStringList files = recentFiles();
        fillRecent(*recent, files);
        m_recentQuery.run([files] { return existingFiles(files); },
                          [this, recent](const QStringList &existing) {
                              if (existing.size() != recent->actions().size()) {
                                  fillRecent(*recent, existing);
                              }
                          });
    });
}

void SessionMenu::addViewActions(ViewState &state)
{
    QAction *sinceBoot = addAction(tr("Count since &boot"), &state, &ViewState::setSinceBoot);
    sinceBoot->setCheckable(true);
    connect(&state, &ViewState::choicesChanged, sinceBoot,
            [&state, sinceBoot] { sinceBoot->setChecked(state.scope().sinceBoot); });
    addAction(tr("Reset &zoom"), QKeySequence("Ctrl+0"), &state, &ViewState::resetView);
    addAction(tr("Switch between time and c&ycles"), QKeySequence("Ctrl+U"), this,
              [&state] { state.setUnit(state.unit() == TimeUnit::Time ? TimeUnit::Cycles : TimeUnit::Time); });
    addAction(tr("Switch between light and dar&k"), QKeySequence("Ctrl+T"), this,
              [&state] { state.setDark(!state.theme().dark); });
}

void SessionMenu::fillRecent(QMenu &recent, const QStringList &files)
{
    recent.clear();
    for (const QString &file : files) {
        recent.addAction(plainMenuText(QDir::toNativeSeparators(file)), this,
                         [this, file] { m_workspace.openFile(file); });
    }
    recent.setEnabled(!recent.isEmpty());
}

void SessionMenu::askToOpen()
{
    // A file's content decides what it is, so none is filtered out at first.
    askForFileToOpen(parentWidget(), tr("Open a session or a capture"), tr("All files (*);;Sessions (*.cys)"),
                     [this](const QString &file) { m_workspace.openFile(file); });
}

void SessionMenu::askForDictionary()
{
    askForFileToOpen(parentWidget(), tr("Choose the firmware's ELF, or its log dictionary"), tr("All files (*)"),
                     [this](const QString &file) { m_workspace.setLogDictionary(file); });
}

void SessionMenu::toggleSwo()
{
    if (m_workspace.swo()) {
        m_workspace.setSwo(std::nullopt);
        return;
    }
    auto *dialog = new QInputDialog(parentWidget());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Read as SWO"));
    dialog->setLabelText(tr("The rate of SWO's time stamps in MHz, which is usually that of the core.\n"
                            "Leave it at 0 if there are none."));
    dialog->setDoubleDecimals(3);
    dialog->setDoubleRange(0, SwoSettings::mostMegahertz);
    connect(dialog, &QInputDialog::doubleValueSelected, this, [this](double megahertz) {
        const auto hertz = static_cast<std::uint64_t>(qRound64(megahertz * 1e6));
        m_workspace.setSwo(SwoSettings{hertz != 0 ? std::optional(hertz) : std::nullopt});
    });
    dialog->open();
}

} // namespace cyclesight

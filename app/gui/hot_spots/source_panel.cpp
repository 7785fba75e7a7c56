#include "gui/hot_spots/source_panel.h"

#include "gui/hot_spots/source_view.h"
#include "gui/state/view_state.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/plain_text.h"

#include <QInputDialog>
#include <QMenu>
#include <QToolButton>
#include <QVBoxLayout>

namespace cyclesight {

SourcePanel::SourcePanel(ViewState &state)
    : Panel(tr("Source")), m_state(state), m_query(state), m_view(new SourceView), m_message(plainLabel({}, "dim")),
      m_chooseFolder(
          textButton("chooseSourceFolder", tr("Choose the source folder…"), tr("Where the firmware's sources are"))),
      m_open(textButton("openInEditor", tr("Open in editor"), tr("Open the current line in your editor")))
{
    m_message->setObjectName("sourceMessage");
    m_message->setWordWrap(true);
    m_message->setAlignment(Qt::AlignCenter);
    m_message->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_message->setMargin(16);
    for (QToolButton *button : {m_chooseFolder, m_open}) {
        button->setProperty("role", "link");
        addControl(button);
    }
    QToolButton *more = iconButton("sourceMenu", "menu", tr("Source folder and editor"));
    auto *menu = new QMenu(more);
    menu->addAction(tr("Choose the source &folder…"), this, &SourcePanel::askForFolder);
    menu->addAction(tr("Choose the &editor…"), this, [this] { askForEditor(0); });
    more->setMenu(menu);
    more->setPopupMode(QToolButton::InstantPopup);
    addControl(more);
    body()->addWidget(m_view, 1);
    body()->addWidget(m_message, 1);
    connect(m_chooseFolder, &QToolButton::clicked, this, &SourcePanel::askForFolder);
    connect(m_open, &QToolButton::clicked, this, [this] { openLine(m_view->currentLine()); });
    connect(m_view, &SourceView::lineActivated, this, &SourcePanel::openLine);
    showFile();
}

void SourcePanel::showSource(std::shared_ptr<const ShownProfile> shown, std::uint32_t file, std::uint32_t line,
                             std::uint64_t place)
{
    m_shown = std::move(shown);
    m_file = file;
    const bool moved = std::exchange(m_place, place) != place;
    m_line = moved ? static_cast<int>(line) : m_line;
    const QString builtAt = QString::fromStdString(m_shown->profile.files.at(file).path);
    if (std::exchange(m_builtAt, builtAt) != builtAt || builtAt.isEmpty()) {
        read();
    } else if (m_source) {
        showShares();
        if (moved) {
            m_view->showLine(m_line);
        }
    }
}

void SourcePanel::showMessage(const QString &text, bool offersFolder)
{
    m_builtAt.clear();
    read();
    m_message->setText(text);
    m_chooseFolder->setVisible(offersFolder);
}

void SourcePanel::read()
{
    m_query.cancel();
    m_source.reset();
    if (m_builtAt.isEmpty()) {
        showFile();
        return;
    }
    m_query.run([builtAt = m_builtAt, folders = sourceFolders()] { return readSourceFile(builtAt, folders); },
                [this](SourceFile source) {
                    m_source = std::move(source);
                    showFile();
                });
}

void SourcePanel::showFile()
{
    const SourceFile source = m_source.value_or(SourceFile());
    const bool found = !source.path.isEmpty();
    setTitle(m_builtAt.isEmpty() ? tr("Source") : m_builtAt.section(u'/', -1));
    setCaption(source.path.section(u'/', 0, -2));
    m_message->setText(m_builtAt.isEmpty() ? tr("The source appears here for code that the ELF file has lines for. "
                                                "Build with -g; it costs no flash.")
                                           : tr("%1 is not on this machine.").arg(m_builtAt));
    m_message->setVisible(!found);
    m_chooseFolder->setVisible(!found && !m_builtAt.isEmpty());
    m_open->setVisible(found);
    m_view->setVisible(found);
    // The view needs its size before it can put a line in its middle.
    body()->activate();
    m_view->setPlainText(source.text);
    showShares();
    m_view->showLine(m_line);
}

void SourcePanel::showShares()
{
    const Profile &profile = m_shown->profile;
    std::map<int, SourceView::LineShares> shares;
    for (const ProfileLine &line : profile.lines) {
        if (line.file == m_file && line.line != 0 && line.total.samples != 0) {
            // Several functions may share a line, and then one of them usually calls the others.
            SourceView::LineShares &sum = shares[static_cast<int>(line.line)];
            sum.self += profile.share(line.self).share;
            sum.total = profile.hasCallers ? std::max({sum.total, sum.self, profile.share(line.total).share}) : 0;
        }
    }
    m_view->setShares(std::move(shares));
}

void SourcePanel::askForFolder()
{
    askForFolderToOpen(this, tr("Choose the folder of the firmware's sources"), [this](const QString &folder) {
        addSourceFolder(folder);
        read();
        emit folderChosen();
    });
}

void SourcePanel::askForEditor(int line)
{
    auto *dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Editor"));
    dialog->setLabelText(tr("The command that opens file %f at line %l, such as: code -g %f:%l"));
    dialog->setTextValue(editorCommand());
    connect(dialog, &QInputDialog::textValueSelected, this, [this, line](const QString &command) {
        setEditorCommand(command.trimmed());
        if (line != 0 && !command.trimmed().isEmpty()) {
            openLine(line);
        }
    });
    dialog->open();
}

void SourcePanel::openLine(int line)
{
    const QString command = editorCommand();
    if (command.isEmpty()) {
        askForEditor(line);
    } else if (m_source && !openInEditor(command, m_source->path, line)) {
        emit m_state.events().failed(
            tr("The editor did not start: %1. Choose another in the menu above the source.").arg(command));
    }
}

} // namespace cyclesight

#include "gui/start/sessions_panel.h"

#include "gui/start/recent_files.h"
#include "gui/widgets/controls.h"
#include "model/input_error.h"
#include "platform/paths.h"
#include "text/figure_text.h"

#include <QDir>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QShortcut>

namespace cyclesight {

namespace {

QString fileSizeText(qint64 bytes)
{
    return QLocale::c().formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat);
}

QString dateText(const QDateTime &time)
{
    return time.toLocalTime().toString("yyyy-MM-dd HH:mm");
}

} // namespace

SessionsPanel::SessionsPanel()
    : Panel(tr("Sessions")), m_list(new NoteList("sessions", tr("Unsaved captures and recent sessions"))),
      m_discardAll(textButton("discardUnsaved", tr("Discard unsaved…"), tr("Discard all unsaved captures")))
{
    QToolButton *browse = textButton("browse", tr("Open a file…"), tr("Open a session or a capture (Ctrl+O)"));
    browse->setProperty("role", "link");
    addControl(m_discardAll);
    addControl(browse);
    m_list->setPlaceholder(
        tr("Every capture is kept on disk and listed here.\nDrop a file on this window to open it."));
    m_list->setContextMenuPolicy(Qt::CustomContextMenu);
    body()->addWidget(m_list, 1);

    connect(browse, &QToolButton::clicked, this, &SessionsPanel::browseRequested);
    connect(m_discardAll, &QToolButton::clicked, this, [this] { askToDiscard(m_unsaved); });
    connect(m_list, &NoteList::chosen, this, [this](int row) { emit openRequested(m_files.at(row)); });
    connect(new QShortcut(QKeySequence::Delete, m_list, nullptr, nullptr, Qt::WidgetShortcut), &QShortcut::activated,
            this, [this] { askToDiscardRow(m_list->currentRow()); });
    connect(m_list, &QWidget::customContextMenuRequested, this, [this](QPoint position) {
        const int row = m_list->indexAt(position).row();
        if (row >= 0 && row < std::ssize(m_unsaved)) {
            auto *menu = new QMenu(this);
            menu->setAttribute(Qt::WA_DeleteOnClose);
            menu->addAction(tr("Discard…"), this, [this, row] { askToDiscardRow(row); });
            menu->popup(m_list->viewport()->mapToGlobal(position));
        }
    });
}

void SessionsPanel::refresh()
{
    std::vector<Note> notes;
    m_files.clear();
    m_unsaved = listUnsavedCaptures();
    for (const UnsavedCapture &capture : m_unsaved) {
        m_files.append(fromPath(capture.file));
        notes.push_back(
            {.icon = "unsaved",
             .ink = &Theme::caution,
             .title = tr("Unsaved capture of %1").arg(capture.source),
             .detail =
                 tr("%1 long, %2").arg(momentText(capture.length, 0), fileSizeText(static_cast<qint64>(capture.bytes))),
             .aside = dateText(capture.startedAt)});
    }
    for (const QString &file : recentFiles()) {
        const QFileInfo info(file);
        m_files.append(file);
        notes.push_back({.icon = "file",
                         .title = info.fileName(),
                         .detail = QDir::toNativeSeparators(info.path()) + ", " + fileSizeText(info.size()),
                         .aside = dateText(info.lastModified())});
    }
    m_list->setNotes(std::move(notes));
    m_discardAll->setVisible(!m_unsaved.empty());
}

void SessionsPanel::askToDiscardRow(int row)
{
    if (row >= 0 && row < std::ssize(m_unsaved)) {
        askToDiscard({m_unsaved[row]});
    }
}

void SessionsPanel::askToDiscard(const std::vector<UnsavedCapture> &captures)
{
    const QString question = captures.size() == 1
                                 ? tr("Delete the unsaved capture of %1 for good?").arg(captures.front().source)
                                 : tr("Delete %1 unsaved captures for good?").arg(captures.size());
    auto *box = new QMessageBox(QMessageBox::NoIcon, tr("Discard"), question, QMessageBox::Cancel, window());
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton *discard = box->addButton(tr("Discard"), QMessageBox::DestructiveRole);
    discard->setObjectName("confirmDiscard");
    connect(discard, &QPushButton::clicked, this, [this, captures] {
        try {
            for (const UnsavedCapture &capture : captures) {
                discardUnsavedCapture(capture.file);
            }
        } catch (const InputError &error) {
            emit failed(QString::fromUtf8(error.what()));
        }
        refresh();
    });
    box->open();
}

} // namespace cyclesight

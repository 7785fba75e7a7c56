#include "gui/start/sessions_panel.h"

#include "gui/widgets/controls.h"
#include "gui/workspace/recent_files.h"
#include "platform/paths.h"
#include "text/figure_text.h"

#include <QDir>
#include <QFileInfo>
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

SessionsPanel::SessionsPanel(ViewState &state)
    : Panel(tr("Sessions")), m_state(state),
      m_list(new NoteList("sessions", tr("Unsaved captures and recent sessions"))),
      m_discardAll(textButton("discardUnsaved", tr("Discard unsaved…"), tr("Discard all unsaved captures")))
{
    QToolButton *browse = textButton("browse", tr("Open a file…"), tr("Open a session or a capture (Ctrl+O)"));
    browse->setProperty("role", "link");
    addControl(m_discardAll);
    m_discardAll->hide();
    addControl(browse);
    m_list->setPlaceholder(
        tr("Every capture is kept on disk and listed here.\nDrop a file on this window to open it."));
    m_list->setContextMenuPolicy(Qt::CustomContextMenu);
    body()->addWidget(m_list, 1);

    connect(browse, &QToolButton::clicked, this, &SessionsPanel::browseRequested);
    connect(m_discardAll, &QToolButton::clicked, this, [this] { askToDiscard(m_listing.unsaved); });
    connect(m_list, &NoteList::chosen, this, [this](int row) { emit openRequested(m_listing.files.at(row)); });
    connect(new QShortcut(QKeySequence::Delete, m_list, nullptr, nullptr, Qt::WidgetShortcut), &QShortcut::activated,
            this, [this] { askToDiscardRow(m_list->currentRow()); });
    connect(m_list, &QWidget::customContextMenuRequested, this, [this](QPoint position) {
        const int row = m_list->indexAt(position).row();
        if (row >= 0 && row < std::ssize(m_listing.unsaved)) {
            auto *menu = new QMenu(this);
            menu->setAttribute(Qt::WA_DeleteOnClose);
            menu->addAction(tr("Discard…"), this, [this, row] { askToDiscardRow(row); });
            menu->popup(m_list->viewport()->mapToGlobal(position));
        }
    });
}

SessionsPanel::Listing SessionsPanel::listSessions(const QStringList &recent)
{
    Listing listing{.unsaved = listUnsavedCaptures()};
    for (const UnsavedCapture &capture : listing.unsaved) {
        listing.files.append(fromPath(capture.file));
        listing.notes.push_back(
            {.icon = "unsaved",
             .colour = &Theme::caution,
             .title = tr("Unsaved capture of %1").arg(capture.source),
             .detail =
                 tr("%1 long, %2").arg(momentText(capture.length, 0), fileSizeText(static_cast<qint64>(capture.bytes))),
             .aside = dateText(capture.startedAt)});
    }
    for (const QString &file : existingFiles(recent)) {
        const QFileInfo info(file);
        listing.files.append(file);
        listing.notes.push_back({.icon = "file",
                                 .title = info.fileName(),
                                 .detail = QDir::toNativeSeparators(info.path()) + ", " + fileSizeText(info.size()),
                                 .aside = dateText(info.lastModified())});
    }
    return listing;
}

void SessionsPanel::refresh()
{
    // In order with the other jobs on sessions, so that a capture that has just been closed or saved is listed right.
    m_state.files().withSession(
        this, [recent = recentFiles()](const Session &) { return listSessions(recent); },
        [this](Listing listing) {
            m_listing = std::move(listing);
            m_list->setNotes(m_listing.notes);
            m_discardAll->setVisible(!m_listing.unsaved.empty());
        });
}

void SessionsPanel::askToDiscardRow(int row)
{
    if (row >= 0 && row < std::ssize(m_listing.unsaved)) {
        askToDiscard({m_listing.unsaved[row]});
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
        m_state.files().runInOrder([captures] {
            for (const UnsavedCapture &capture : captures) {
                discardUnsavedCapture(capture.file);
            }
        });
        refresh();
    });
    box->open();
}

} // namespace cyclesight

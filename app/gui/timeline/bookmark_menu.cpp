#include "gui/timeline/bookmark_menu.h"

#include "gui/state/file_jobs.h"
#include "gui/widgets/plain_text.h"
#include "model/input_error.h"

#include <QInputDialog>

namespace cyclesight {

BookmarkMenu::BookmarkMenu(ViewState &state, QWidget *parent) : QMenu(parent), m_state(state)
{
    connect(this, &QMenu::aboutToShow, this, &BookmarkMenu::fill);
    connect(&state, &ViewState::sessionReplaced, this, [this] {
        setBookmarks({});
        change([](const Session &) {});
    });
}

void BookmarkMenu::change(std::function<void(const Session &)> write)
{
    m_state.files().withSession(
        this,
        [write = std::move(write)](const Session &session) {
            try {
                write(session);
                return readBookmarks(session);
            } catch (const InputError &error) {
                throw InputError(tr("Bookmarks: %1").arg(QString::fromUtf8(error.what())).toStdString());
            }
        },
        [this](std::vector<Bookmark> bookmarks) { setBookmarks(std::move(bookmarks)); });
}

void BookmarkMenu::setBookmarks(std::vector<Bookmark> bookmarks)
{
    m_bookmarks = std::move(bookmarks);
    emit changed(m_bookmarks);
}

void BookmarkMenu::askForName(Seconds at)
{
    const auto existing = std::ranges::find(m_bookmarks, at, &Bookmark::at);
    auto *dialog = new QInputDialog(parentWidget());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Bookmark"));
    dialog->setLabelText(tr("Name of the moment at %1:").arg(momentText(at, 6)));
    dialog->setTextValue(existing != m_bookmarks.end() ? QString::fromStdString(existing->name)
                                                       : tr("Bookmark %1").arg(m_bookmarks.size() + 1));
    connect(&m_state, &ViewState::sessionReplaced, dialog, &QDialog::reject);
    connect(dialog, &QInputDialog::textValueSelected, this, [this, at](const QString &typed) {
        const QString name = typed.trimmed().isEmpty() ? momentText(at) : typed.trimmed();
        change([at, name](const Session &session) { setBookmark(session, {at, name.toStdString()}); });
    });
    dialog->open();
}

void BookmarkMenu::remove(Seconds at)
{
    change([at](const Session &session) { removeBookmark(session, at); });
}

void BookmarkMenu::fill()
{
    clear();
    qDeleteAll(findChildren<QMenu *>(Qt::FindDirectChildrenOnly));
    addAction(tr("&Add…") + "\tB", this, &BookmarkMenu::additionRequested);
    if (m_bookmarks.empty()) {
        return;
    }
    QMenu *renaming = addMenu(tr("Re&name"));
    QMenu *removal = addMenu(tr("&Remove"));
    addSeparator();
    for (const Bookmark &bookmark : m_bookmarks) {
        constexpr int widestName = 360;
        const QString name =
            fontMetrics().elidedText(QString::fromStdString(bookmark.name).simplified(), Qt::ElideRight, widestName);
        const QString text = plainMenuText(name) + '\t' + momentText(bookmark.at);
        const Seconds at = bookmark.at;
        addAction(text, this, [this, at] { emit chosen(at); });
        renaming->addAction(text, this, [this, at] { askForName(at); });
        removal->addAction(text, this, [this, at] { remove(at); });
    }
}

} // namespace cyclesight

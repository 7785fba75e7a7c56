#pragma once

#include "gui/state/view_state.h"
#include "store/attachments/bookmarks.h"

#include <QMenu>

#include <functional>

namespace cyclesight {

/// Lists the session's bookmarks, and makes every change to them. A change that the file refuses goes to the banner.
class BookmarkMenu : public QMenu {
    Q_OBJECT

public:
    BookmarkMenu(ViewState &state, QWidget *parent);

    /// Asks for the name of a new bookmark, or of the one at that moment.
    void askForName(Seconds at);
    void remove(Seconds at);

signals:
    void changed(const std::vector<cyclesight::Bookmark> &bookmarks);
    void chosen(cyclesight::Seconds at);
    void additionRequested();

private:
    /// Runs `write` on a worker thread, and then reads the bookmarks again.
    void change(std::function<void(const Session &)> write);
    void setBookmarks(std::vector<Bookmark> bookmarks);
    void fill();

    ViewState &m_state;
    std::vector<Bookmark> m_bookmarks;
};

} // namespace cyclesight

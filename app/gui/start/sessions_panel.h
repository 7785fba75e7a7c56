#pragma once

#include "capture/unsaved_captures.h"
#include "gui/state/view_state.h"
#include "gui/widgets/note_list.h"
#include "gui/widgets/panel.h"

#include <QToolButton>

namespace cyclesight {

/// Captures that were never saved, then recent files.
class SessionsPanel : public Panel {
    Q_OBJECT

public:
    explicit SessionsPanel(ViewState &state);

    /// Lists them again, off the GUI thread.
    void refresh();

signals:
    void openRequested(const QString &file);
    void browseRequested();

private:
    struct Listing {
        std::vector<Note> notes;
        QStringList files;                   ///< One per note.
        std::vector<UnsavedCapture> unsaved; ///< Of the first notes.
    };

    static Listing listSessions(const QStringList &recent);
    void askToDiscard(const std::vector<UnsavedCapture> &captures);
    void askToDiscardRow(int row);

    ViewState &m_state;
    NoteList *m_list;
    QToolButton *m_discardAll;
    Listing m_listing;
};

} // namespace cyclesight

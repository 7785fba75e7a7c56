#pragma once

#include "capture/unsaved_captures.h"
#include "gui/widgets/note_list.h"
#include "gui/widgets/panel.h"

#include <QToolButton>

namespace cyclesight {

/// Captures that were never saved, then recent files.
class SessionsPanel : public Panel {
    Q_OBJECT

public:
    SessionsPanel();

    void refresh();

signals:
    void openRequested(const QString &file);
    void browseRequested();
    void failed(const QString &message);

private:
    void askToDiscard(const std::vector<UnsavedCapture> &captures);
    void askToDiscardRow(int row);

    NoteList *m_list;
    QToolButton *m_discardAll;
    std::vector<UnsavedCapture> m_unsaved; ///< The list's first rows.
    QStringList m_files;                   ///< One a row.
};

} // namespace cyclesight

#pragma once

#include "gui/widgets/plain_text.h"
#include "gui/workspace/workspace.h"

#include <QStatusBar>
#include <QTimer>
#include <QToolButton>

namespace cyclesight {

class ProgressStrip;

/// The status bar: the state of the link, how far the figures can be trusted, where the session is kept, and the
/// progress of file jobs.
class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    StatusLine(ViewState &state, Workspace &workspace);

    /// The link and the file. The figures refresh themselves.
    void refresh();
    /// `closing` says that the window will close once the files are written.
    void showProgress(bool closing);

signals:
    void saveRequested();

private:
    QLabel *addField(const QString &name, const QString &explanation);
    void showFigures();
    void showNotes();

    ViewState &m_state;
    Workspace &m_workspace;
    QLabel *m_activity;
    QLabel *m_link;
    QLabel *m_exactness;
    QLabel *m_timeline;
    QLabel *m_probe;
    QLabel *m_clock;
    QToolButton *m_notes;
    ElidedLabel *m_announcement;
    ElidedLabel *m_file;
    QToolButton *m_save;
    ProgressStrip *m_progress;
    QTimer m_announcementTimer;
};

} // namespace cyclesight

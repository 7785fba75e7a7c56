#pragma once

#include "gui/state/file_jobs.h"

#include <QElapsedTimer>
#include <QWidget>

class QLabel;
class QProgressBar;

namespace cyclesight {

/// The files that are being read or written, in the status bar, with a button that cancels. So does Escape.
class ProgressStrip : public QWidget {
    Q_OBJECT

public:
    explicit ProgressStrip(FileJobs &files);

    /// `closing` says that the window will close once the files are written.
    void refresh(bool closing);

private:
    FileJobs &m_files;
    QLabel *m_label;
    QProgressBar *m_bar;
    QElapsedTimer m_sinceStart;
};

} // namespace cyclesight

#pragma once

#include <QElapsedTimer>
#include <QWidget>

#include <optional>

class QLabel;
class QProgressBar;

namespace cyclesight {

/// Work that takes a while, in the status bar, with a way to give up. Escape does that too.
class ProgressStrip : public QWidget {
    Q_OBJECT

public:
    ProgressStrip();

    /// On each beat. An empty text means that nothing is going on; `progress` is from 0 to 1, where it is known.
    void showWork(const QString &text, std::optional<double> progress = std::nullopt);

signals:
    void cancelled();

private:
    QLabel *m_label;
    QProgressBar *m_bar;
    QElapsedTimer m_sinceStart;
};

} // namespace cyclesight

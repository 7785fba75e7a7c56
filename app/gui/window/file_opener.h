#pragma once

#include "gui/state/query.h"
#include "store/read/session.h"

#include <atomic>

namespace cyclesight {

/// Reads one file at a time off the GUI thread. A file that cannot be read goes to the banner.
class FileOpener : public QObject {
    Q_OBJECT

public:
    explicit FileOpener(ViewState &state);
    ~FileOpener() override;

    /// Gives up the file before, if that is still being read.
    void open(const QString &file, const QString &logDictionary);
    void cancel();

    /// Empty unless one is being read.
    const QString &file() const { return m_file; }
    /// From 0 to 1; unset while the size is unknown.
    std::optional<double> progress() const;

signals:
    void opened(const QString &file, const cyclesight::Session &session);

private:
    ViewState &m_state;
    Query m_query;
    QString m_file;
    std::stop_source m_stop;
    std::shared_ptr<std::atomic<double>> m_progress = std::make_shared<std::atomic<double>>(-1);
};

} // namespace cyclesight

#pragma once

#include "gui/state/query.h"

#include <list>

namespace cyclesight {

/// The files that are being exported or saved off the GUI thread, any number at once. Each goes on although its session
/// is closed, and each is written whole or not at all.
class FileWrites : public QObject {
    Q_OBJECT

public:
    /// The last step, on the GUI thread. It returns what to announce.
    using Finish = std::function<QString()>;

    explicit FileWrites(ViewState &state);
    ~FileWrites() override;

    /// `work` captures values only. An InputError of either step goes to the banner.
    void start(const QString &file, std::function<Finish()> work);
    void cancelAll();

    /// Their names, without folders.
    QStringList names() const;

private:
    struct Write {
        QString name;
        std::unique_ptr<Query> query;
        std::stop_source stop;
    };

    ViewState &m_state;
    std::list<Write> m_writes;
};

} // namespace cyclesight

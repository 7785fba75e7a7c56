#pragma once

#include "gui/state/background_task.h"
#include "store/read/session.h"

#include <QObject>
#include <QPointer>
#include <QStringList>

#include <list>

namespace cyclesight {

class ViewState;

/// All that the window reads from and writes to files, off the GUI thread. Unlike a query, a job is never dropped for a
/// newer one, and goes on when its session is closed. An error goes to the banner.
///
/// Each `work` runs on another thread and captures values only. Each `done(result)` runs on the GUI thread, unless
/// `receiver` has been destroyed.
class FileJobs : public QObject {
    Q_OBJECT

public:
    /// What the status bar shows. Files that are being read come before those that are being written.
    struct Activity {
        bool writing = false;
        QStringList names;              ///< Without folders. Empty if there is nothing to show.
        std::optional<double> progress; ///< From 0 to 1, where it is known.
    };

    explicit FileJobs(ViewState &state);

    /// Shows progress and lets the user cancel, unless `file` is empty. The caller can cancel through `stop`.
    template <typename Work, typename Done>
    void read(const QString &file, QObject *receiver, Work work, Done done, const std::stop_source &stop = {})
    {
        add({.kind = Kind::Read, .file = file, .receiver = receiver, .stop = stop},
            BackgroundTask::join(std::move(work), std::move(done)));
    }

    /// Shows progress, and the user can cancel it. `work` replaces the file whole or not at all, and returns the
    /// sentence to announce.
    void write(const QString &file, std::function<QString()> work);

    /// For reading and changing what is stored in the open session's file, such as bookmarks. These jobs and
    /// `saveSession` run one after the other, and `work(session)` gets a session in the file that was saved last, so a
    /// change made during a save is not lost. `done` is not called if another session has been opened meanwhile.
    template <typename Work, typename Done>
    void withSession(QObject *receiver, Work work, Done done)
    {
        add({.kind = Kind::Session, .receiver = receiver},
            BackgroundTask::join([work = std::move(work), session = storedSession()] { return work(session()); },
                                 [this, done = std::move(done), saved = m_savedSession](auto result) {
                                     if (saved == m_savedSession) {
                                         done(std::move(result));
                                     }
                                 }));
    }

    /// As `write`, in order with `withSession`. `work` returns the session as it is stored in `file`.
    void saveSession(const QString &file, QObject *receiver, std::function<Session(const Session &)> work,
                     std::function<void(const Session &)> done);

    /// Work without a result, in order with `withSession`.
    void runInOrder(std::function<void()> work);

    Activity activity() const;
    /// Cancels the jobs that `activity` names.
    void cancelActivity();
    bool isIdle() const { return m_jobs.empty(); }
    /// Whether ending the program now could lose something.
    bool isWriting() const;

private:
    enum class Kind : std::uint8_t { Read, Write, Session };

    struct Job {
        Kind kind = Kind::Read;
        QString file; ///< Empty for a job that the user neither sees nor cancels.
        QPointer<QObject> receiver;
        std::stop_source stop;
        BackgroundTask::Work work;            ///< Until it starts.
        std::unique_ptr<BackgroundTask> task; ///< From then on.
    };

    void add(Job job, BackgroundTask::Work work);
    void startDueJobs();
    void finish(std::list<Job>::iterator job, const BackgroundTask::Result &result);
    std::vector<const Job *> shownJobs() const;
    /// Only a job of Kind::Session may call the result.
    std::function<Session()> storedSession() const;

    ViewState &m_state;
    std::list<Job> m_jobs;
    /// The open session as it was last saved. Only the running job of Kind::Session uses the value.
    std::shared_ptr<std::optional<Session>> m_savedSession = std::make_shared<std::optional<Session>>();
};

/// Cancels the read that was given `stop` before, and returns a new source for the read that replaces it.
std::stop_source replaceRead(std::stop_source &stop);

} // namespace cyclesight

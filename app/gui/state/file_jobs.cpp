#include "gui/state/file_jobs.h"

#include "gui/state/view_state.h"

#include <QFileInfo>

#include <algorithm>
#include <utility>

namespace cyclesight {

FileJobs::FileJobs(ViewState &state) : m_state(state)
{
    connect(&state, &ViewState::sessionReplaced, this,
            [this] { m_savedSession = std::make_shared<std::optional<Session>>(); });
}

void FileJobs::write(const QString &file, std::function<QString()> work)
{
    add({.kind = Kind::Write, .file = file, .receiver = this},
        BackgroundTask::join(std::move(work), [this](const QString &text) { emit m_state.events().announced(text); }));
}

void FileJobs::saveSession(const QString &file, QObject *receiver, std::function<Session(const Session &)> work,
                           std::function<void(const Session &)> done)
{
    add({.kind = Kind::Session, .file = file, .receiver = receiver},
        BackgroundTask::join([work = std::move(work), session = storedSession(),
                              saved = m_savedSession] { return saved->emplace(work(session())); },
                             std::move(done)));
}

void FileJobs::runInOrder(std::function<void()> work)
{
    add({.kind = Kind::Session, .receiver = this}, [work = std::move(work)]() -> BackgroundTask::Delivery {
        work();
        return [] {};
    });
}

std::function<Session()> FileJobs::storedSession() const
{
    return [saved = m_savedSession, shown = m_state.session()] { return saved->value_or(shown); };
}

void FileJobs::add(Job job, BackgroundTask::Work work)
{
    job.work = std::move(work);
    m_jobs.push_back(std::move(job));
    startDueJobs();
}

void FileJobs::startDueJobs()
{
    bool sessionInUse = false;
    for (auto job = m_jobs.begin(); job != m_jobs.end(); ++job) {
        const bool waits = job->kind == Kind::Session && std::exchange(sessionInUse, true);
        if (!waits && !job->task) {
            job->task = std::make_unique<BackgroundTask>(
                std::exchange(job->work, nullptr), job->stop,
                [this, job](const BackgroundTask::Result &result) { finish(job, result); });
        }
    }
}

void FileJobs::finish(std::list<Job>::iterator job, const BackgroundTask::Result &result)
{
    const Job finished = std::move(*job);
    m_jobs.erase(job);
    startDueJobs();
    // A write whose cancellation came too late has replaced its file, and must be reported as written.
    if (finished.kind == Kind::Read && finished.stop.stop_requested()) {
        return;
    }
    if (!result.error.isEmpty()) {
        emit m_state.events().failed(result.error);
    } else if (!result.delivery) {
        emit m_state.events().announced(tr("Cancelled: %1 was not written").arg(QFileInfo(finished.file).fileName()));
    } else if (finished.receiver) {
        result.delivery();
    }
}

std::vector<const FileJobs::Job *> FileJobs::shownJobs() const
{
    std::vector<const Job *> reads;
    std::vector<const Job *> writes;
    for (const Job &job : m_jobs) {
        const bool cancelledRead = job.kind == Kind::Read && job.stop.stop_requested();
        if (!job.file.isEmpty() && !cancelledRead) {
            (job.kind == Kind::Read ? reads : writes).push_back(&job);
        }
    }
    return reads.empty() ? writes : reads;
}

FileJobs::Activity FileJobs::activity() const
{
    Activity activity;
    const std::vector<const Job *> jobs = shownJobs();
    for (const Job *job : jobs) {
        activity.writing = job->kind != Kind::Read;
        activity.names.append(QFileInfo(job->file).fileName());
        if (const std::optional<double> progress = job->task ? job->task->progress() : std::nullopt) {
            activity.progress = activity.progress.value_or(0) + *progress / static_cast<double>(jobs.size());
        }
    }
    return activity;
}

void FileJobs::cancelActivity()
{
    for (const Job *job : shownJobs()) {
        std::stop_source(job->stop).request_stop();
    }
}

bool FileJobs::isWriting() const
{
    return std::ranges::any_of(m_jobs, [](const Job &job) { return job.kind != Kind::Read; });
}

std::stop_source replaceRead(std::stop_source &stop)
{
    stop.request_stop();
    stop = {};
    return stop;
}

} // namespace cyclesight

#include "gui/state/background_task.h"

#include "model/cancellation.h"
#include "platform/error_text.h"

#include <QCoreApplication>
#include <QThread>

#include <algorithm>
#include <atomic>
#include <utility>

namespace cyclesight {

namespace {

// Enough that a long search and an export leave threads for the charts, even on two cores.
constexpr int minQueryThreads = 6;

int unfinishedTasks = 0; ///< Only the GUI thread uses it.

BackgroundTask::Result runCatching(const BackgroundTask::Work &work)
{
    try {
        throwIfCancelled();
        return {.delivery = work()};
    } catch (const Cancelled &) {
        return {};
    } catch (const std::exception &error) {
        return {.error = errorText(error)};
    }
}

} // namespace

WorkerThreads::WorkerThreads(int count)
{
    for (int index = 0; index < count; ++index) {
        m_threads.emplace_back([this](const std::stop_token &stop) { serve(stop); });
    }
}

void WorkerThreads::start(std::function<void()> work)
{
    const std::lock_guard lock(m_mutex);
    m_queue.push_back(std::move(work));
    ++m_unfinished;
    m_workAdded.notify_one();
}

void WorkerThreads::waitForDone()
{
    std::unique_lock lock(m_mutex);
    m_allDone.wait(lock, [this] { return m_unfinished == 0; });
}

void WorkerThreads::serve(const std::stop_token &stop)
{
    std::unique_lock lock(m_mutex);
    while (m_workAdded.wait(lock, stop, [this] { return !m_queue.empty(); })) {
        std::function<void()> work = std::move(m_queue.front());
        m_queue.pop_front();
        lock.unlock();
        work();
        work = nullptr;
        lock.lock();
        if (--m_unfinished == 0) {
            m_allDone.notify_all();
        }
    }
}

WorkerThreads &queryThreads()
{
    static std::unique_ptr<WorkerThreads> threads;
    if (!threads) {
        threads = std::make_unique<WorkerThreads>(std::max(QThread::idealThreadCount(), minQueryThreads));
        // The threads finish their work before the application destroys what that work may still use.
        qAddPostRoutine([] { threads.reset(); });
    }
    return *threads;
}

struct BackgroundTask::Shared {
    std::function<void(const Result &)> finished; ///< Only the GUI thread uses it. Null once the task is destroyed.
    std::atomic<double> progress = -1;
    std::mutex mutex;
    Result result; ///< Guarded by the mutex.

    void deliver()
    {
        std::unique_lock lock(mutex);
        const Result taken = std::exchange(result, {});
        lock.unlock();
        --unfinishedTasks;
        if (const auto call = std::exchange(finished, nullptr)) {
            call(taken);
        }
    }
};

BackgroundTask::BackgroundTask(Work work, std::stop_source stop, std::function<void(const Result &)> finished)
    : m_shared(std::make_shared<Shared>()), m_stop(std::move(stop))
{
    m_shared->finished = std::move(finished);
    ++unfinishedTasks;
    queryThreads().start([work = std::move(work), token = m_stop.get_token(), shared = m_shared]() mutable {
        {
            const CancellationScope scope(token, [&shared](double fraction) { shared->progress = fraction; });
            Result result = runCatching(work);
            const std::lock_guard lock(shared->mutex);
            shared->result = std::move(result);
        }
        work = nullptr;
        QMetaObject::invokeMethod(
            QCoreApplication::instance(), [shared] { shared->deliver(); }, Qt::QueuedConnection);
    });
}

BackgroundTask::~BackgroundTask()
{
    m_stop.request_stop();
    m_shared->finished = nullptr;
}

std::optional<double> BackgroundTask::progress() const
{
    const double fraction = m_shared->progress;
    return fraction >= 0 ? std::optional(fraction) : std::nullopt;
}

int BackgroundTask::unfinishedCount()
{
    return unfinishedTasks;
}

} // namespace cyclesight

#pragma once

#include <QString>

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <vector>

/// The one way in which the window leaves the GUI thread. Query and FileJobs are built on it.
namespace cyclesight {

/// A thread pool. It is not a QThreadPool, because ThreadSanitizer cannot see the locks inside Qt.
class WorkerThreads {
public:
    explicit WorkerThreads(int count);

    int maxThreadCount() const { return static_cast<int>(m_threads.size()); }
    void start(std::function<void()> work);
    void waitForDone();

private:
    void serve(const std::stop_token &stop);

    std::mutex m_mutex;
    std::condition_variable_any m_workAdded;
    std::condition_variable m_allDone;
    std::deque<std::function<void()>> m_queue;
    int m_unfinished = 0;
    std::vector<std::jthread> m_threads;
};

/// The threads of all background tasks.
WorkerThreads &queryThreads();

/// One piece of work on a worker thread, under a CancellationScope. The GUI thread owns this object. Destroying it
/// cancels the work and drops the result, without waiting.
class BackgroundTask {
public:
    /// The last step of the work, which runs on the GUI thread.
    using Delivery = std::function<void()>;
    /// It may outlive whoever started it, so it captures values only. They are destroyed on the worker thread.
    using Work = std::function<Delivery()>;

    struct Result {
        Delivery delivery; ///< Null if the work was cancelled or has failed.
        QString error;     ///< Empty unless it has failed.
    };

    /// Joins `work()` on the worker thread to `done(result)` on the GUI thread.
    template <typename Function, typename Done>
    static Work join(Function work, Done done)
    {
        return [work = std::move(work), done = std::move(done)]() -> Delivery {
            return [done, result = work()]() mutable { done(std::move(result)); };
        };
    }

    /// Starts at once. `finished` is called on the GUI thread, and may destroy this object.
    BackgroundTask(Work work, std::stop_source stop, std::function<void(const Result &)> finished);
    ~BackgroundTask();
    BackgroundTask(const BackgroundTask &) = delete;
    BackgroundTask &operator=(const BackgroundTask &) = delete;

    /// From 0 to 1; unset until the work calls reportProgress.
    std::optional<double> progress() const;

    /// How many tasks of the whole program have not yet reported back to the GUI thread.
    static int unfinishedCount();

private:
    struct Shared;

    std::shared_ptr<Shared> m_shared;
    std::stop_source m_stop;
};

} // namespace cyclesight

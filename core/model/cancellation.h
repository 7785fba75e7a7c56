#pragma once

#include <exception>
#include <functional>
#include <stop_token>

/// How a long job on a worker thread is stopped, and how it tells its progress. Both belong to the thread, so the
/// functions that a job calls need no parameter for them.
namespace cyclesight {

/// Thrown out of a job whose result is no longer wanted.
class Cancelled : public std::exception {};

/// Gets the part of the job that is done, from 0 to 1. It is called on the job's thread.
using ProgressHandler = std::function<void(double fraction)>;

/// While it lives, work on this thread throws Cancelled at its next step once a stop is requested.
class CancellationScope {
public:
    explicit CancellationScope(std::stop_token token, ProgressHandler onProgress = {});
    ~CancellationScope();
    CancellationScope(const CancellationScope &) = delete;
    CancellationScope &operator=(const CancellationScope &) = delete;

private:
    friend void throwIfCancelled();
    friend void reportProgress(double fraction);

    std::stop_token m_token;
    ProgressHandler m_onProgress;
    const CancellationScope *m_outer;
};

void throwIfCancelled();

/// It throws Cancelled too.
void reportProgress(double fraction);

} // namespace cyclesight

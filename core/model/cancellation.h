#pragma once

#include <exception>
#include <stop_token>

namespace cyclesight {

/// Thrown out of a query whose result is no longer wanted.
class Cancelled : public std::exception {};

/// While it lives, queries on this thread throw Cancelled at their next block once a stop is requested.
class CancellationScope {
public:
    explicit CancellationScope(std::stop_token token);
    ~CancellationScope();
    CancellationScope(const CancellationScope &) = delete;
    CancellationScope &operator=(const CancellationScope &) = delete;

private:
    std::stop_token m_outer;
};

void throwIfCancelled();

} // namespace cyclesight

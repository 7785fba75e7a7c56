#include "model/cancellation.h"

#include <utility>

namespace cyclesight {
namespace {

std::stop_token &threadToken()
{
    thread_local std::stop_token token;
    return token;
}

} // namespace

CancellationScope::CancellationScope(std::stop_token token) : m_outer(std::exchange(threadToken(), std::move(token))) {}

CancellationScope::~CancellationScope()
{
    threadToken() = m_outer;
}

void throwIfCancelled()
{
    if (threadToken().stop_requested()) {
        throw Cancelled();
    }
}

} // namespace cyclesight

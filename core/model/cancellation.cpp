#include "model/cancellation.h"

#include <utility>

namespace cyclesight {
namespace {

const CancellationScope *&innermostScope()
{
    thread_local const CancellationScope *scope = nullptr;
    return scope;
}

} // namespace

CancellationScope::CancellationScope(std::stop_token token, ProgressHandler onProgress)
    : m_token(std::move(token)), m_onProgress(std::move(onProgress)), m_outer(std::exchange(innermostScope(), this))
{
}

CancellationScope::~CancellationScope()
{
    innermostScope() = m_outer;
}

void throwIfCancelled()
{
    if (const CancellationScope *scope = innermostScope(); scope != nullptr && scope->m_token.stop_requested()) {
        throw Cancelled();
    }
}

void reportProgress(double fraction)
{
    if (const CancellationScope *scope = innermostScope(); scope != nullptr && scope->m_onProgress) {
        scope->m_onProgress(fraction);
    }
    throwIfCancelled();
}

} // namespace cyclesight

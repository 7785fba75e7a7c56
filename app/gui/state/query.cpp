#include "gui/state/query.h"

#include "gui/state/view_state.h"

#include <utility>

namespace cyclesight {

namespace {

// A quick request may finish although it is outdated: otherwise nothing would be drawn during a drag.
constexpr int staleGraceMilliseconds = 150;

} // namespace

Query::Query(ViewState &state) : m_state(state)
{
    connect(&state, &ViewState::sessionReplaced, this, &Query::cancel);
    m_grace.setSingleShot(true);
    connect(&m_grace, &QTimer::timeout, this, [this] { m_stop.request_stop(); });
}

void Query::cancel()
{
    m_waiting = nullptr;
    m_stop.request_stop();
}

void Query::submit(BackgroundTask::Work work)
{
    m_waiting = std::move(work);
    if (!m_running) {
        startWaiting();
    } else if (m_choicesAtStart != m_state.choiceRevision() && !m_grace.isActive()) {
        m_grace.start(staleGraceMilliseconds);
    }
}

void Query::startWaiting()
{
    m_stop = {};
    m_choicesAtStart = m_state.choiceRevision();
    m_running.emplace(std::exchange(m_waiting, nullptr), m_stop,
                      [this](const BackgroundTask::Result &result) { finish(result); });
}

void Query::finish(const BackgroundTask::Result &result)
{
    const bool wanted = !m_stop.stop_requested();
    m_running.reset();
    m_grace.stop();
    if (m_waiting) {
        startWaiting();
    }
    if (wanted && result.delivery) {
        result.delivery();
    } else if (wanted && !result.error.isEmpty()) {
        emit m_state.events().failed(result.error);
    }
}

} // namespace cyclesight

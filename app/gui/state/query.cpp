#include "gui/state/query.h"

#include "gui/state/view_state.h"
#include "model/cancellation.h"

#include <QCoreApplication>

#include <mutex>

namespace cyclesight {

namespace {

// A quick request may finish although it is stale: otherwise nothing would be drawn during a drag.
constexpr int staleGraceMilliseconds = 150;

// Enough that a long search and an export leave threads for the charts, even on two cores.
constexpr int minQueryThreads = 6;

} // namespace

QThreadPool &queryThreads()
{
    static QThreadPool *const pool = [] {
        auto *threads = new QThreadPool(QCoreApplication::instance());
        threads->setMaxThreadCount(std::max(threads->maxThreadCount(), minQueryThreads));
        // Before the application takes down what a query may still use.
        qAddPostRoutine([] { queryThreads().waitForDone(); });
        return threads;
    }();
    return *pool;
}

/// Lets a worker reach its query for as long as that exists.
struct Query::Mailbox {
    std::mutex mutex;
    Query *owner = nullptr;
};

Query::Query(ViewState &state, Lasts lasts) : m_state(state), m_mailbox(std::make_shared<Mailbox>())
{
    m_mailbox->owner = this;
    if (lasts == Lasts::WithSession) {
        connect(&state, &ViewState::sessionReplaced, this, &Query::cancel);
    }
    m_grace.setSingleShot(true);
    connect(&m_grace, &QTimer::timeout, this, [this] { m_stop.request_stop(); });
}

Query::~Query()
{
    m_stop.request_stop();
    const std::lock_guard lock(m_mailbox->mutex);
    m_mailbox->owner = nullptr;
}

void Query::cancel()
{
    m_waiting = nullptr;
    m_stop.request_stop();
}

void Query::submit(Job job)
{
    m_waiting = std::move(job);
    if (!m_running) {
        startWaiting();
    } else if (m_choicesAtStart != m_state.choiceRevision() && !m_grace.isActive()) {
        m_grace.start(staleGraceMilliseconds);
    }
}

void Query::startWaiting()
{
    m_running = true;
    m_stop = {};
    m_choicesAtStart = m_state.choiceRevision();
    queryThreads().start(
        [job = std::exchange(m_waiting, nullptr), token = m_stop.get_token(), mailbox = m_mailbox, state = &m_state] {
            Delivery delivery;
            try {
                const CancellationScope scope(token);
                delivery = job();
            } catch (const Cancelled &) {
                delivery = [] {};
            } catch (const std::exception &error) {
                delivery = [state, message = QString::fromUtf8(error.what())] { emit state->failed(message); };
            }
            const std::lock_guard lock(mailbox->mutex);
            if (Query *owner = mailbox->owner) {
                QMetaObject::invokeMethod(
                    owner, [owner, delivery = std::move(delivery)] { owner->finish(delivery); }, Qt::QueuedConnection);
            }
        });
}

void Query::finish(const Delivery &delivery)
{
    const bool wanted = !m_stop.stop_requested();
    m_running = false;
    m_grace.stop();
    if (m_waiting) {
        startWaiting();
    }
    if (wanted) {
        delivery();
    }
}

} // namespace cyclesight

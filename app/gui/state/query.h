#pragma once

#include <QThreadPool>
#include <QTimer>

#include <functional>
#include <memory>
#include <stop_token>

namespace cyclesight {

class ViewState;

/// The threads of all queries. Qt's painting waits for the global pool, so slow queries there would freeze the window.
QThreadPool &queryThreads();

/// Runs one kind of analysis off the GUI thread, one at a time. Of the requests made meanwhile only the last runs.
/// Newer data alone never cancels a running request, or a slow one would starve on a live session; a new choice of the
/// user's does. An InputError goes to the banner. Owned and used by the GUI thread.
class Query : public QObject {
public:
    enum class Lasts : std::uint8_t { WithSession, BeyondSession };

    explicit Query(ViewState &state, Lasts lasts = Lasts::WithSession);
    ~Query() override;

    /// `work()` runs on another thread and may outlive the caller, so it captures values only. `show(result)` runs on
    /// the GUI thread, unless the query is cancelled or destroyed, or its session is replaced first.
    template <typename Work, typename Show>
    void run(Work work, Show show)
    {
        submit([work = std::move(work), show = std::move(show)]() -> Delivery {
            return [show, result = work()]() mutable { show(std::move(result)); };
        });
    }

    /// For a choice that the view state does not know of, such as a search text.
    void cancel();
    bool isBusy() const { return m_running; }

private:
    using Delivery = std::function<void()>;
    using Job = std::function<Delivery()>;
    struct Mailbox;

    void submit(Job job);
    void startWaiting();
    void finish(const Delivery &delivery);

    ViewState &m_state;
    std::shared_ptr<Mailbox> m_mailbox;
    Job m_waiting;
    bool m_running = false;
    std::stop_source m_stop;
    std::uint64_t m_choicesAtStart = 0;
    QTimer m_grace; ///< Runs while a stale request may still finish.
};

} // namespace cyclesight

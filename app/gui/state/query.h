#pragma once

#include "gui/state/background_task.h"

#include <QTimer>

namespace cyclesight {

class ViewState;

/// Runs one kind of analysis off the GUI thread, one request at a time. Of the requests made meanwhile only the last
/// runs. Newer data alone never cancels a running request, or a slow one would never finish on a live session; a new
/// choice by the user does. An error goes to the banner. Owned and used by the GUI thread.
class Query : public QObject {
public:
    explicit Query(ViewState &state);

    /// `work()` runs on another thread and may outlive the caller, so it captures values only. `show(result)` runs on
    /// the GUI thread, unless the query is cancelled or destroyed, or its session is replaced first.
    template <typename Work, typename Show>
    void run(Work work, Show show)
    {
        submit(BackgroundTask::join(std::move(work), std::move(show)));
    }

    /// For a choice that the view state does not know of, such as a search text.
    void cancel();
    bool isBusy() const { return m_running.has_value(); }

private:
    void submit(BackgroundTask::Work work);
    void startWaiting();
    void finish(const BackgroundTask::Result &result);

    ViewState &m_state;
    BackgroundTask::Work m_waiting;
    std::optional<BackgroundTask> m_running;
    std::stop_source m_stop;
    std::uint64_t m_choicesAtStart = 0;
    QTimer m_grace; ///< Runs while an outdated request may still finish.
};

} // namespace cyclesight

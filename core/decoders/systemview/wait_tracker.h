#pragma once

#include "decoders/systemview/event_names.h"

#include <map>
#include <vector>

namespace cyclesight::systemview {

/// Follows whether each task is ready or blocked between its turns, and writes the kernel's records.
///
/// Many kernels, such as ESP-IDF's, do not record that a task blocks. So a wait is judged by what follows it: a task
/// that is woken, or whose core goes idle, was blocked, and one that just runs again was ready. A task gets records
/// only once it has run, because the idle task and those of another core are woken too.
class WaitTracker {
public:
    static constexpr std::size_t maxTasks = 1024; ///< Further ones get no states.

    /// Both must outlive it. Tasks are given by the recording's ids.
    WaitTracker(EventNames &names, Records &out) : m_names(names), m_out(out) {}

    void setPriority(std::uint32_t id, std::int32_t priority);
    void wake(std::uint32_t id, record::Key waker, record::Ticks now);
    void block(std::uint32_t id, record::Ticks now);
    void startTurn(std::uint32_t id, record::Key key, std::size_t core, record::Ticks now);
    void endTurn(std::uint32_t id, std::size_t core, record::Ticks now);
    void goIdle(std::size_t core);
    /// The task is deleted, or a new one takes its id.
    void end(std::uint32_t id, record::Ticks now);
    void loseEvents(record::Ticks now);

    /// Writes each task's state and totals.
    void report(record::Ticks now, bool last = false);
    std::size_t size() const { return m_tasks.size(); }
    bool hasRefused() const { return m_refused; }

private:
    enum class State : std::uint8_t { Unknown, Running, Blocking, Undecided, Ready, Blocked, Ended, Gone };

    struct Task {
        State state = State::Unknown;
        record::Ticks since = 0;
        std::size_t core = 0; ///< Of its latest turn.
        std::optional<std::int32_t> priority{};
        record::Key waker = record::mainContext;
        record::KernelTask totals{.key = record::mainContext}; ///< Without the current wait.

        bool hasRun() const { return totals.key != record::mainContext; }
    };

    Task *find(std::uint32_t id);
    void change(Task &task, State state, record::Ticks now);
    void decideBlocked(Task &task);
    void send(const Task &task, KernelEventKind kind, record::Ticks at);
    void describe(std::uint32_t id, const Task &task);

    EventNames &m_names;
    Records &m_out;
    std::map<std::uint32_t, Task> m_tasks;
    std::vector<Task *> m_undecided; ///< Those in that state.
    bool m_recordsBlocking = false;
    bool m_refused = false;
};

} // namespace cyclesight::systemview

#include "analysis/scheduling/longest_times.h"

#include "analysis/stats/time_ranges.h"
#include "store/read/stream.h"

#include <algorithm>
#include <map>

namespace cyclesight {
namespace {

/// The longest stretch of one task from an event that `begins` it to the next that `ends` it, if that comes close to
/// the lock's `record`.
template <typename Begins, typename Ends>
std::optional<std::pair<CounterId, TimeRange>> findRecord(const Session &session, ObjectId lock, TimeRange range,
                                                          Cycles KernelObject::*record, Begins begins, Ends ends)
{
    const auto recordIn = [&](const KernelState &kernel) {
        return indexOf(lock) < kernel.objects.size() ? (kernel.objects[indexOf(lock)].*record).count : 0.0;
    };
    const Seconds length = session.rate().seconds({recordIn(session.asOf(range.to).status().board->kernel)});
    // An object whose counts have not changed is reported a few rounds later.
    constexpr Seconds reportDelay(0.5);
    TimeRange near = withItsEnd(whenReached(session, range, recordIn));
    near.from -= length + reportDelay;
    if (!isShortEnoughToRead(session, near)) {
        return std::nullopt;
    }
    std::vector<KernelEvent> events;
    kernelEventsOf(session).forEach(near, [&](const KernelEvent &event) {
        if (near.contains(event.at) && (begins(event) || ends(event))) {
            events.push_back(event);
        }
    });
    std::ranges::stable_sort(events, {}, &KernelEvent::at);
    std::map<CounterId, Seconds> open;
    std::optional<std::pair<CounterId, TimeRange>> longest;
    for (const KernelEvent &event : events) {
        if (begins(event)) {
            open[event.task] = event.at;
        } else if (const auto begun = open.extract(event.task)) {
            // One that seems longer than the board's record has lost its own end.
            const TimeRange time{begun.mapped(), event.at};
            if (time.length() >= length * 0.5 && time.length() <= length * 1.05 &&
                (!longest || time.length() > longest->second.length())) {
                longest = {event.task, time};
            }
        }
    }
    return longest;
}

} // namespace

TimeRange whenReached(const Session &session, TimeRange range, const std::function<double(const KernelState &)> &total)
{
    range = range.clippedTo({{}, session.status().at});
    const double reached = total(session.asOf(range.to).status().board->kernel);
    constexpr Seconds closeEnough(0.01);
    while (range.length() > closeEnough) {
        const Seconds middle = range.middle();
        (total(session.asOf(middle).status().board->kernel) < reached ? range.from : range.to) = middle;
    }
    return {session.asOf(range.from).status().at, range.to};
}

std::optional<LockWait> longestWaitFor(const Session &session, ObjectId lock, TimeRange range)
{
    const auto found = findRecord(
        session, lock, range, &KernelObject::waitMax,
        [lock](const KernelEvent &event) { return event.kind == KernelEventKind::Blocked && event.object == lock; },
        [](const KernelEvent &event) {
            return event.kind == KernelEventKind::Woken || event.kind == KernelEventKind::WokenByInterrupt;
        });
    if (!found) {
        return std::nullopt;
    }
    std::optional<Holdup> holdup = findHoldup(session, found->first, found->second);
    return holdup ? std::optional(LockWait{found->second, std::move(*holdup)}) : std::nullopt;
}

std::optional<LockHold> longestHoldOf(const Session &session, ObjectId lock, TimeRange range)
{
    const auto is = [lock](KernelEventKind kind) {
        return [lock, kind](const KernelEvent &event) { return event.kind == kind && event.object == lock; };
    };
    const auto found = findRecord(session, lock, range, &KernelObject::holdMax, is(KernelEventKind::Taken),
                                  is(KernelEventKind::Given));
    if (!found) {
        return std::nullopt;
    }
    LockHold hold{found->second, found->first};
    for (const Runner &runner : runnersIn(session, 0, {&hold.time, 1})) {
        hold.code = runner.context == hold.holder ? runner.code : hold.code;
    }
    return hold;
}

} // namespace cyclesight

#include "decoders/trace/slice_arrangement.h"

#include "model/cancellation.h"
#include "model/input_error.h"

#include <QObject>

#include <algorithm>
#include <utility>

namespace cyclesight::trace {
namespace {

constexpr std::size_t deepestSlices = 10'000;

void requireShallow(std::size_t openSlices)
{
    if (openSlices > deepestSlices) {
        throw InputError(QObject::tr("more than 10,000 spans are open at once in one thread").toStdString());
    }
}

/// An end with a name closes the innermost span of that name; one without closes the innermost of all.
void pairMarks(std::vector<Mark> marks, std::vector<Slice> &slices, Skipped &skipped)
{
    std::ranges::stable_sort(marks, {}, &Mark::at);
    std::vector<Mark> open;
    for (const Mark &mark : marks) {
        if (mark.begins) {
            open.push_back(mark);
            requireShallow(open.size());
            continue;
        }
        const auto begin = std::find_if(open.rbegin(), open.rend(),
                                        [&](const Mark &each) { return !mark.name || each.name == mark.name; });
        if (begin == open.rend()) {
            ++skipped.unmatchedEnds;
            continue;
        }
        slices.push_back({.start = begin->at, .end = mark.at, .name = begin->name.value_or(0)});
        open.erase(std::next(begin).base());
    }
    skipped.neverEnded += open.size();
}

/// Of two that start together the longer is the parent. Of two that are alike it is the later in the file, since a
/// span is usually written when it ends, unless the file says `parentsFirst`.
void sortByStart(std::vector<Slice> &slices, bool parentsFirst)
{
    if (!parentsFirst) {
        std::ranges::reverse(slices);
    }
    std::ranges::stable_sort(slices, [](const Slice &left, const Slice &right) {
        return left.start < right.start || (left.start == right.start && left.end > right.end);
    });
}

/// Each moment of a thread goes to the open span that started last, which also settles overlaps.
class ThreadSweep {
public:
    explicit ThreadSweep(std::size_t names) : m_openByName(names) {}

    void run(std::vector<Slice> &slices)
    {
        for (Slice &slice : slices) {
            advanceTo(slice.start);
            slice.depth = static_cast<std::uint8_t>(std::min<std::size_t>(m_open.size(), UINT8_MAX));
            slice.recursive = m_openByName[slice.name] != 0 && std::ranges::any_of(m_open, [&](const Open &open) {
                                  return open.slice->name == slice.name && open.slice->end >= slice.end;
                              });
            ++m_openByName[slice.name];
            m_open.push_back({&slice, 0, std::min(slice.end, m_open.empty() ? slice.end : m_open.back().firstEnd)});
            requireShallow(m_open.size());
        }
        advanceTo(INT64_MAX);
        m_now = INT64_MIN;
    }

private:
    struct Open {
        Slice *slice;
        std::int64_t self;
        std::int64_t firstEnd; ///< Among it and those below it.
    };

    void advanceTo(std::int64_t moment)
    {
        while (!m_open.empty()) {
            Open &top = m_open.back();
            const std::int64_t until = std::max(std::min(top.slice->end, moment), m_now);
            top.self += until - std::exchange(m_now, until);
            if (top.slice->end > moment) {
                break;
            }
            close(top);
            m_open.pop_back();
        }
        m_now = moment;
        if (!m_open.empty() && m_open.back().firstEnd <= moment) {
            closeOverlapped(moment);
        }
    }

    void closeOverlapped(std::int64_t moment)
    {
        throwIfCancelled();
        std::size_t kept = 0;
        std::int64_t firstEnd = INT64_MAX;
        for (const Open open : m_open) {
            if (open.slice->end <= moment) {
                close(open);
            } else {
                firstEnd = std::min(firstEnd, open.slice->end);
                m_open[kept++] = {open.slice, open.self, firstEnd};
            }
        }
        m_open.resize(kept);
    }

    void close(const Open &open)
    {
        Slice &slice = *open.slice;
        --m_openByName[slice.name];
        if (slice.net < 0) {
            slice.net = slice.end - slice.start;
            slice.self = open.self;
        }
    }

    std::vector<Open> m_open;
    std::vector<std::uint32_t> m_openByName;
    std::int64_t m_now = INT64_MIN;
};

/// Async spans of one name share a lane, so each takes the first row that is free.
void stackInRows(std::vector<Slice> &slices, std::size_t names)
{
    std::vector<std::vector<std::int64_t>> rowEnds(names);
    for (Slice &slice : slices) {
        std::vector<std::int64_t> &ends = rowEnds[slice.name];
        const auto row =
            std::ranges::find_if(ends, [&](std::int64_t end) { return end <= slice.start; }) - ends.begin();
        slice.depth = static_cast<std::uint8_t>(std::min<std::ptrdiff_t>(row, UINT8_MAX));
        ends.resize(std::max<std::size_t>(ends.size(), slice.depth + 1U));
        ends[slice.depth] = slice.end;
        slice.net = slice.self = 0;
    }
}

} // namespace

void arrangeSlices(Events &events)
{
    ThreadSweep sweep(events.names.size());
    for (Thread &thread : events.threads) {
        throwIfCancelled();
        pairMarks(std::exchange(thread.marks, {}), thread.slices, events.skipped);
        sortByStart(thread.slices, events.parentsFirst);
        sweep.run(thread.slices);
    }
    for (auto &[key, marks] : std::exchange(events.asyncMarks, {})) {
        pairMarks(std::move(marks), events.asyncSlices, events.skipped);
    }
    sortByStart(events.asyncSlices, events.parentsFirst);
    stackInRows(events.asyncSlices, events.names.size());
}

} // namespace cyclesight::trace

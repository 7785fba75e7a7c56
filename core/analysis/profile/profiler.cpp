#include "analysis/profile/profiler.h"

#include "analysis/profile/stack_tree.h"
#include "analysis/spans/span_walk.h"
#include "analysis/stats/table.h"
#include "analysis/stats/time_ranges.h"
#include "model/input_error.h"
#include "store/attachments/attached_symbols.h"
#include "store/read/stored_session.h"
#include "store/read/stream.h"
#include "symbols/firmware_image.h"

#include <algorithm>
#include <map>

namespace cyclesight {

/// Each function's weight over time, in slices that double in length as the session grows.
class SliceSums {
public:
    explicit SliceSums(Seconds start) : m_start(start) {}

    void add(Seconds at, std::uint32_t function, const SampleSum &sum)
    {
        while (at - m_start >= m_length * maxSlices) {
            doubleLength();
        }
        Slice &slice = m_slices[static_cast<std::size_t>(std::clamp((at - m_start) / m_length, 0.0, maxSlices - 1.0))];
        slice.all += sum;
        slice.weights[function] += sum.weight;
    }

    std::vector<ProfileSlice> slices() const
    {
        std::vector<ProfileSlice> result;
        for (const Slice &slice : m_slices) {
            const Seconds from = m_start + m_length * result.size();
            result.push_back({{from, from + m_length}, slice.all, {slice.weights.begin(), slice.weights.end()}});
        }
        while (!result.empty() && result.back().all.samples == 0) {
            result.pop_back();
        }
        return result;
    }

private:
    static constexpr std::size_t maxSlices = 128;

    struct Slice {
        SampleSum all;
        NumberMap<double> weights;
    };

    void doubleLength()
    {
        std::vector<Slice> merged(maxSlices);
        for (std::size_t index = 0; index < maxSlices; ++index) {
            merged[index / 2].all += m_slices[index].all;
            for (const auto &[function, weight] : m_slices[index].weights) {
                merged[index / 2].weights[function] += weight;
            }
        }
        m_slices = std::move(merged);
        m_length *= 2;
    }

    Seconds m_start;
    Seconds m_length{0.001};
    std::vector<Slice> m_slices{maxSlices};
};

/// When a counter's spans were open, on each core.
class CounterTimes {
public:
    CounterTimes(const Session &session, CounterId counter, TimeRange range)
    {
        forEachSpanTouching(session, range.clippedTo(session.extent()), [&](const Span &span) {
            if (span.counter == counter) {
                m_ranges[laneOf(session, span).core].push_back({span.start, span.end});
            }
        });
        for (auto &[core, ranges] : m_ranges) {
            ranges = joinedRanges(std::move(ranges));
        }
    }

    bool contains(const Sample &sample)
    {
        const std::vector<TimeRange> &ranges = m_ranges[sample.core];
        const auto after = std::ranges::upper_bound(ranges, sample.at, {}, &TimeRange::from);
        return after != ranges.begin() && std::prev(after)->contains(sample.at);
    }

private:
    std::map<std::uint8_t, std::vector<TimeRange>> m_ranges;
};

SampleContext contextOfSample(const Sample &sample)
{
    return sample.exception != 0 ? SampleContext{sample.core, sample.exception}
                                 : SampleContext{sample.core, 0, sample.context, sample.contextUnnamed};
}

/// One reading of a session's samples from their start, which can go on later.
class Profiler::Pass {
public:
    Pass(const Session &session, const ProfileFilter &filter, bool thinned)
        : m_file(fileOf(session)), m_range(filter.range.value_or(TimeRange::always()))
    {
        m_facts.filter = filter;
        m_facts.thinned = thinned;
        m_facts.symbols = symbolsOf(session);
        const FirmwareImage *image = nullptr;
        if (m_facts.symbols && session.status().samples != 0) {
            try {
                image = &m_facts.symbols->image();
                m_facts.symbolsNotes = image->notes();
            } catch (const InputError &error) {
                m_facts.symbolsError = error.what();
            }
        }
        restart(image);
    }

    bool continuesWith(const Session &session, const ProfileFilter &filter) const
    {
        // A span arrives after the samples inside it, so a match by time has to start again.
        return m_file.lock() == fileOf(session) && m_facts.filter == filter && m_read != 0 &&
               m_read <= session.status().samples && m_facts.symbols == symbolsOf(session) && !m_facts.matchedByTime;
    }

    std::uint64_t samplesRead() const { return m_read; }

    Profile run(const Session &session)
    {
        read(session);
        if (const std::optional<OtherBuild> otherBuild = m_tree->otherBuild()) {
            m_facts.otherBuild = otherBuild;
            m_facts.symbolsNotes.clear();
            restart(nullptr);
            read(session);
        }
        Profile profile = m_facts;
        m_tree->fill(profile, session);
        profile.history = m_history->slices();
        profile.method = session.status().samplingMethod;
        const Session start = m_range.from > Seconds{} ? session.asOf(m_range.from) : Session();
        const Session end = session.asOf(m_range.to);
        const auto growthOf = [&](std::uint64_t Status::*count) {
            return end.status().*count - std::min(start.status().*count, end.status().*count);
        };
        profile.samplesLost = growthOf(&Status::samplesLost);
        profile.samplesReceived = growthOf(&Status::samples);
        if (const Extent kept = samplesOf(session).oldestKept(); kept.firstItem != 0 && m_range.from < kept.firstEnd) {
            profile.trimmedBefore = kept.firstEnd;
        }
        return profile;
    }

private:
    void restart(const FirmwareImage *image)
    {
        m_tree.emplace(image);
        m_history.emplace(std::max(m_range.from, Seconds{}));
        m_read = 0;
    }

    /// It may be cancelled between any two blocks, and `m_read` then still tells where to go on.
    void read(const Session &session)
    {
        const StreamView<Sample> samples = m_facts.thinned ? thinnedSamplesOf(session) : samplesOf(session);
        const std::uint64_t count = m_facts.thinned ? session.status().thinnedSamples : session.status().samples;
        std::optional<CounterTimes> times;
        const auto visit = [&](const Sample &sample, std::uint64_t number) {
            add(session, sample, times);
            m_read = number + 1;
        };
        if (m_read != 0) {
            samples.forEachNumbered(m_read, count, visit);
        } else {
            samples.walk(
                m_range, [](const Extent &) { return false; }, {.sections = 0},
                [](const Summary &, const BlockIndex::Step &) {},
                [&](std::span<const Sample> block, std::uint64_t number) {
                    for (const Sample &sample : block) {
                        visit(sample, number++);
                    }
                });
        }
        m_read = count;
    }

    void add(const Session &session, const Sample &sample, std::optional<CounterTimes> &times)
    {
        if (!m_range.contains(sample.at)) {
            return;
        }
        const SampleContext context = contextOfSample(sample);
        const ProfileFilter &filter = m_facts.filter;
        if (filter.context.value_or(context) != context ||
            (filter.counter != noCounter && !isInCounter(session, sample, times))) {
            m_tree->noteContext(context);
            return;
        }
        const auto [function, sum] = m_tree->add(sample, context, session.status().samplingMethod);
        m_history->add(sample.at, function, sum);
    }

    bool isInCounter(const Session &session, const Sample &sample, std::optional<CounterTimes> &times)
    {
        const CounterId counter = m_facts.filter.counter;
        const CounterKind kind = session.counter(counter).kind;
        if (kind == CounterKind::Task) {
            return sample.exception == 0 && sample.context == counter;
        }
        if (sample.openCounters && ownsTime(kind)) {
            return sample.context == counter || std::ranges::count(*sample.openCounters, counter) != 0;
        }
        if (!times) {
            m_facts.matchedByTime = true;
            times.emplace(session, counter, m_range);
        }
        return times->contains(sample);
    }

    std::weak_ptr<SessionFile> m_file;
    TimeRange m_range;
    Profile m_facts; ///< Without the samples. It keeps the tree's image alive.
    std::optional<StackTree> m_tree;
    std::optional<SliceSums> m_history;
    std::uint64_t m_read = 0;
};

bool hasOnlySamples(const Session &session, const Table &table)
{
    return session.status().samples != 0 &&
           std::ranges::all_of(table.rows, [](const CounterRow &row) { return row.kind == CounterKind::Interrupt; });
}

Profiler::Profiler() = default;
Profiler::~Profiler() = default;

Profile Profiler::profile(const Session &session, const ProfileFilter &filter)
{
    const std::lock_guard lock(m_mutex);
    if (!m_pass || !m_pass->continuesWith(session, filter)) {
        m_pass.reset();
        m_pass = std::make_unique<Pass>(session, filter, false);
    }
    return m_pass->run(session);
}

Profile Profiler::preview(const Session &session, const ProfileFilter &filter)
{
    std::uint64_t unread = session.status().samples;
    if (filter.range && session.extent().length() > Seconds{}) {
        const double part = filter.range->clippedTo(session.extent()).length() / session.extent().length();
        unread = static_cast<std::uint64_t>(static_cast<double>(unread) * part);
    }
    if (const std::lock_guard lock(m_mutex); m_pass && m_pass->continuesWith(session, filter)) {
        unread = std::min(unread, session.status().samples - m_pass->samplesRead());
    }
    return unread < manySamples ? profile(session, filter) : Pass(session, filter, true).run(session);
}

} // namespace cyclesight

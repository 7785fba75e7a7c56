#include "analysis/system/sequences.h"

#include "analysis/stats/range_totals.h"
#include "store/read/stream.h"
#include "store/summary/time_buckets.h"

#include <algorithm>
#include <map>

namespace cyclesight {
namespace {

using StageCounters = std::vector<const CounterRow *>;

/// Either name may contain slashes, so the longest sequence that fits is the stage's.
std::string sequenceOfStage(const std::string &stage, const std::map<std::string, std::size_t> &sequences)
{
    for (std::string prefix = moduleOf(stage); !prefix.empty(); prefix = moduleOf(prefix)) {
        if (sequences.contains(prefix)) {
            return prefix;
        }
    }
    return stage.substr(0, stage.find('/'));
}

/// Stages are numbered as they first appear, which misplaces one that the first run skipped. The longest run that
/// arrived is the most likely to have all stages. A stage that it lacks stays after the previous one. Returns whether
/// it had them all.
bool orderAsInLongestRun(const Session &session, const Totals &runs, StageCounters &stages)
{
    if (runs.calls == 0 || stages.empty()) {
        return false;
    }
    std::vector<CounterId> counters;
    std::ranges::transform(stages, std::back_inserter(counters), &CounterRow::id);
    const TimeRange run{runs.maxAt - session.rate().seconds(runs.max), runs.maxAt};
    constexpr int buckets = 4096;
    const Grid grid = Grid::covering(run, buckets);
    TimeBuckets timeBuckets(grid, counters);
    spansOf(session).aggregate(grid.range(), grid.width(), timeBuckets);
    bool all = true;
    std::map<const CounterRow *, Seconds> marks;
    Seconds mark = run.from;
    for (const CounterRow *stage : stages) {
        const auto ends = timeBuckets[stage->id];
        const auto first = std::ranges::find_if(ends, [&](const TimeBuckets::Bucket &bucket) {
            return bucket.cell.calls != 0 && bucket.last > run.from + session.rate().seconds({0.5});
        });
        mark = first != ends.end() ? first->last : mark;
        all = all && first != ends.end();
        marks[stage] = mark;
    }
    std::ranges::stable_sort(stages, {}, [&](const CounterRow *stage) { return marks.at(stage); });
    return all;
}

void addStages(Sequence &sequence, const StageCounters &stages, bool orderSeen)
{
    const bool ended = sequence.whole && sequence.whole->calls.orZero() != 0;
    sequence.runs = ended ? sequence.whole->calls : Figure<std::uint64_t>{0};
    for (const CounterRow *stage : stages) {
        if (!ended && stage->calls.orZero() > sequence.runs.orZero()) {
            sequence.runs = stage->calls;
        }
    }
    const std::uint64_t runs = sequence.runs.orZero();
    const std::string &prefix = sequence.name;
    // A stage that some runs skipped may belong anywhere, unless it was seen in its place.
    const auto skipped = [runs](const CounterRow *stage) { return stage->calls.orZero() < runs; };
    Figure<Cycles> sinceStart{Cycles{}, !orderSeen && std::ranges::any_of(stages, skipped)};
    for (const CounterRow *stage : stages) {
        // One call more than there are runs is the run that is under way.
        const std::uint64_t calls = stage->calls.orZero();
        const auto divisor = static_cast<double>(calls == runs + 1 ? calls : runs);
        const Figure<Cycles> delta{stage->total.orZero() / divisor, stage->total.estimated || calls != runs};
        const Cycles start = sinceStart.orZero();
        sinceStart = {start + delta.orZero(), sinceStart.estimated || delta.estimated};
        const std::string &name = stage->name;
        sequence.stages.push_back({stage->id, name.size() > prefix.size() ? name.substr(prefix.size() + 1) : name,
                                   stage->calls, start, sinceStart, delta, stage->min, stage->max, stage->maxAt});
    }
    sequence.mean = ended ? sequence.whole->mean : stages.empty() ? Figure<Cycles>{} : sinceStart;
    const Cycles length = std::max(sequence.mean.orZero(), sinceStart.orZero());
    for (StageRow &stage : sequence.stages) {
        stage.share = {length > Cycles{} ? stage.delta.orZero() / length : 0, stage.delta.estimated};
    }
    if (stages.size() > 1) {
        std::ranges::max_element(sequence.stages, {}, [](const StageRow &stage) {
            return stage.delta.orZero().count;
        })->slowest = true;
    }
}

} // namespace

std::vector<Sequence> makeSequences(const Session &session, const Table &table)
{
    std::vector<Sequence> sequences;
    std::map<std::string, std::size_t> places;
    for (const CounterRow &row : table.rows) {
        if (row.kind == CounterKind::Sequence) {
            places[row.name] = sequences.size();
            sequences.push_back({row.name, row});
        }
    }
    std::vector<StageCounters> stages(sequences.size());
    for (const CounterRow &row : table.rows) {
        if (row.kind != CounterKind::Stage) {
            continue;
        }
        const auto [place, added] = places.try_emplace(sequenceOfStage(row.name, places), sequences.size());
        if (added) {
            sequences.push_back({place->first});
            stages.emplace_back();
        }
        if (row.calls.orZero() != 0) {
            stages[place->second].push_back(&row);
        }
    }
    const Accumulator spans = sequences.empty() ? Accumulator() : accumulateSpans(session, TimeRange::always());
    for (std::size_t index = 0; index < sequences.size(); ++index) {
        const std::optional<CounterRow> &whole = sequences[index].whole;
        const bool orderSeen = whole && orderAsInLongestRun(session, spans[whole->id].totals, stages[index]);
        addStages(sequences[index], stages[index], orderSeen);
    }
    return sequences;
}

} // namespace cyclesight

#include "analysis/calls/call_tree.h"

#include "analysis/stats/coverage.h"
#include "analysis/stats/figure_sum.h"
#include "analysis/stats/range_totals.h"
#include "model/cancellation.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <unordered_map>

namespace cyclesight {
namespace {

/// Finds or adds the nodes of one tree.
class CallNodes {
public:
    explicit CallNodes(CallTree &tree) : m_nodes(tree.nodes) {}

    /// Only the kind, the core, the counter and the name of `like` are used.
    std::size_t child(std::size_t parent, const CallNode &like)
    {
        // An odd multiplier spreads the parent's key over all bits, so that the order of the callers matters.
        const std::uint64_t above = std::rotl(m_nodes[parent].key * 0x9E3779B97F4A7C15U, 29);
        const std::uint64_t key =
            above + std::hash<std::string>()(like.name) + (static_cast<std::uint64_t>(like.kind) << 8 | like.core);
        const auto [place, added] = m_places.try_emplace(key, m_nodes.size());
        if (added) {
            m_nodes[parent].children.push_back(m_nodes.size());
            m_nodes.push_back({like.kind, like.core, like.counter, like.name, key, parent});
        }
        return place->second;
    }

private:
    std::vector<CallNode> &m_nodes;
    std::unordered_map<std::uint64_t, std::size_t> m_places;
};

/// After a late attach, each counter was observed for a different time. This is the one time that gives the whole tree
/// the same share as the table.
std::optional<Seconds> sharedCoreTime(const Table &table)
{
    Seconds self{};
    double share = 0;
    for (const CounterRow &row : table.rows) {
        if (row.coreTime > Seconds{}) {
            self += table.rate.seconds(row.self.orZero());
            share += table.rate.seconds(row.self.orZero()) / row.coreTime;
        }
    }
    return share > 0 ? std::optional(self / share) : std::nullopt;
}

/// Places a session's call paths under their headings.
class PathPlacer {
public:
    PathPlacer(const Session &session, CallTree &tree)
        : m_catalog(session.catalog()), m_nodes(tree), m_placed(m_catalog.paths.size()),
          m_severalCores(std::ranges::any_of(m_catalog.lanes, [](const Lane &lane) { return lane.core != 0; }))
    {
    }

    std::size_t nodeOf(PathId id)
    {
        std::size_t &node = m_placed.at(indexOf(id));
        if (node == 0) {
            const Path &path = m_catalog.paths[indexOf(id)];
            node = counterUnder(path.parent == noPath ? headingOf(path.lane) : nodeOf(path.parent), path.counter);
        }
        return node;
    }

    std::size_t nodeWithoutPath(const CounterRow &row)
    {
        const bool handler = row.kind == CounterKind::Interrupt && !m_severalCores;
        return counterUnder(handler ? interruptsOf(0) : m_nodes.child(0, {CallNode::Kind::Unplaced}), row.id);
    }

    /// Reports do not tell how a task's time divides among cores. So one that ran on several gets a heading beside
    /// them.
    std::size_t unmarkedNodeOf(CounterId task)
    {
        std::vector<LaneId> lanes;
        for (std::size_t lane = 0; lane < m_catalog.lanes.size(); ++lane) {
            if (m_catalog.lanes[lane].owner == task) {
                lanes.push_back(static_cast<LaneId>(lane));
            }
        }
        return m_nodes.child(lanes.size() == 1 ? headingOf(lanes.front()) : counterUnder(0, task, CallNode::Kind::Task),
                             {CallNode::Kind::Unmarked});
    }

private:
    std::size_t counterUnder(std::size_t parent, CounterId counter, CallNode::Kind kind = CallNode::Kind::Counter)
    {
        return m_nodes.child(parent,
                             {.kind = kind, .counter = counter, .name = m_catalog.counters.at(indexOf(counter)).name});
    }

    std::size_t interruptsOf(std::size_t core) { return m_nodes.child(core, {CallNode::Kind::Interrupts}); }

    std::size_t headingOf(LaneId id)
    {
        const Lane &lane = m_catalog.lanes.at(indexOf(id));
        const std::size_t core = m_severalCores ? m_nodes.child(0, {CallNode::Kind::Core, lane.core}) : 0;
        if (lane.owner == noCounter) {
            return m_nodes.child(core, {CallNode::Kind::MainLoop});
        }
        if (m_catalog.counters.at(indexOf(lane.owner)).kind == CounterKind::Interrupt) {
            return interruptsOf(core);
        }
        return counterUnder(core, lane.owner, CallNode::Kind::Task);
    }

    const Catalog &m_catalog;
    CallNodes m_nodes;
    std::vector<std::size_t> m_placed; ///< By PathId; 0 until it is placed.
    bool m_severalCores;
};

using PathsByCounter = std::vector<std::vector<PathSummary>>;

PathsByCounter pathsByCounter(const Session &session, TimeRange range)
{
    PathsByCounter counters(session.catalog().counters.size());
    const Accumulator accumulator = accumulateSpans(session, range, {Summary::Paths});
    for (const PathSummary &path : accumulator.paths()) {
        if (path.calls != 0) {
            counters.at(indexOf(session.catalog().paths.at(indexOf(path.path)).counter)).push_back(path);
        }
    }
    return counters;
}

/// A span at the largest depth that spent time in children had calls below that depth.
bool hasCallsTooDeep(const Catalog &catalog, const PathsByCounter &counters)
{
    std::vector<std::size_t> depths;
    depths.reserve(catalog.paths.size());
    for (const Path &path : catalog.paths) {
        depths.push_back(path.parent == noPath ? 1 : depths.at(indexOf(path.parent)) + 1);
    }
    const auto hidesChildren = [&](const PathSummary &path) {
        return depths.at(indexOf(path.path)) >= maxCallDepth && path.self < path.net;
    };
    return std::ranges::any_of(counters, [&](const auto &paths) { return std::ranges::any_of(paths, hidesChildren); });
}

PathSummary sumOfPaths(const std::vector<PathSummary> &paths)
{
    PathSummary sum;
    for (const PathSummary &path : paths) {
        sum.calls += path.calls;
        sum.self += path.self;
    }
    return sum;
}

/// Divides a row's figures among its paths, in the proportions of their spans.
void divideRow(const CounterRow &row, const std::vector<PathSummary> &paths, bool allArrived, PathPlacer &placer,
               CallTree &tree)
{
    const PathSummary all = sumOfPaths(paths);
    const bool sure = allArrived && (paths.size() == 1 || all.calls == row.calls.orZero());
    const double callsPerSpan = static_cast<double>(row.calls.orZero()) / static_cast<double>(all.calls);
    std::uint64_t spansSoFar = 0;
    std::uint64_t callsSoFar = 0;
    for (const PathSummary &path : paths) {
        // Rounding the running sum, and not each part, keeps the total exact.
        spansSoFar += path.calls;
        const auto calls = static_cast<std::uint64_t>(std::llround(static_cast<double>(spansSoFar) * callsPerSpan));
        const Cycles self = all.self > Cycles{}
                                ? path.self * (row.self.orZero() / all.self)
                                : row.self.orZero() * static_cast<double>(path.calls) / static_cast<double>(all.calls);
        const std::size_t node = placer.nodeOf(path.path);
        tree.nodes[node].calls += {calls - std::exchange(callsSoFar, calls), row.calls.estimated || !sure};
        tree.nodes[node].self += {self, row.self.estimated || !sure};
    }
}

/// Makes each task as wide as its share in the table. An idle task is left out unless it has counters.
void addUnmarkedTime(const Table &table, PathPlacer &placer, CallTree &tree)
{
    std::unordered_map<CounterId, Figure<Cycles>> marked;
    std::vector<CounterId> taskOfNode(tree.nodes.size(), noCounter);
    for (std::size_t index = 1; index < tree.nodes.size(); ++index) {
        const CallNode &node = tree.nodes[index];
        taskOfNode[index] = node.kind == CallNode::Kind::Task ? node.counter : taskOfNode[node.parent];
        if (taskOfNode[index] != noCounter) {
            marked[taskOfNode[index]] += node.self;
        }
    }
    for (const TaskRow &task : table.tasks) {
        if (!task.run.value || (task.idle && !marked.contains(task.id))) {
            continue;
        }
        const Figure<Cycles> inCounters = marked[task.id];
        // After a late attach, the task may have been observed for longer than the counters.
        const Cycles byShare =
            task.share.value ? table.rate.cycles(tree.coreTime * *task.share.value) : *task.run.value;
        const bool scaled =
            tree.coreTime > Seconds{} && std::abs((byShare - *task.run.value).count) > byShare.count / 500;
        if (const Cycles run = scaled ? byShare : *task.run.value; run > inCounters.orZero()) {
            const std::size_t node = placer.unmarkedNodeOf(task.id);
            tree.nodes[node].self = {run - inCounters.orZero(), scaled || task.run.estimated || inCounters.estimated};
        }
    }
}

void sortSiblings(CallTree &tree)
{
    for (CallNode &node : tree.nodes) {
        std::ranges::sort(node.children, {}, [&](std::size_t index) {
            const CallNode &child = tree.nodes[index];
            return std::tie(child.kind, child.core, child.counter);
        });
    }
}

void addUpTotals(CallTree &tree)
{
    for (std::size_t end = tree.nodes.size(); end > 0; --end) {
        CallNode &node = tree.nodes[end - 1];
        if (node.kind == CallNode::Kind::Counter && !node.calls.value) {
            // It is still open, or ends after the range.
            node.calls = {0};
            node.self = {Cycles{}};
        }
        node.total += node.self;
        if (end > 1) {
            tree.nodes[node.parent].total += node.total;
        }
    }
}

} // namespace

Figure<double> CallTree::share(const Figure<Cycles> &time) const
{
    if (!time.value || coreTime <= Seconds{} || !rate.secondsKnown) {
        return {};
    }
    const double part = rate.seconds(*time.value) / coreTime;
    return {std::min(part, 1.0), time.estimated || part > 1 + 1e-9};
}

std::optional<std::size_t> CallTree::find(std::uint64_t key) const
{
    const auto found = std::ranges::find(nodes, key, &CallNode::key);
    return found != nodes.end() ? std::optional<std::size_t>(found - nodes.begin()) : std::nullopt;
}

CallTree makeCallTree(const Session &session, const Scope &scope, const Table &table)
{
    CallTree tree{.rate = table.rate, .coreTime = sharedCoreTime(table).value_or(coverageOf(session, scope).coreTime)};
    PathPlacer placer(session, tree);
    const PathsByCounter inScope = pathsByCounter(session, selectionOf(session, scope));
    tree.tooDeep = hasCallsTooDeep(session.catalog(), inScope);
    PathsByCounter ever;
    for (const CounterRow &row : table.rows) {
        throwIfCancelled();
        if (!ownsTime(row.kind) || row.calls.orZero() == 0) {
            continue;
        }
        const std::size_t index = indexOf(row.id);
        const std::uint64_t spans = std::min(sumOfPaths(inScope.at(index)).calls, row.calls.orZero());
        tree.calls += row.calls.orZero();
        tree.spans += spans;
        if (spans == 0 && ever.empty()) {
            ever = pathsByCounter(session, TimeRange::always());
        }
        // A rare call whose span was lost most likely had the same callers as at other times.
        if (const std::vector<PathSummary> &paths = spans != 0 ? inScope[index] : ever[index]; !paths.empty()) {
            divideRow(row, paths, spans == row.calls.orZero(), placer, tree);
        } else {
            const std::size_t node = placer.nodeWithoutPath(row);
            tree.nodes[node].calls = row.calls;
            tree.nodes[node].self = row.self;
        }
    }
    if (session.capabilities().taskTimes) {
        addUnmarkedTime(table, placer, tree);
    }
    addUpTotals(tree);
    sortSiblings(tree);
    // Whatever was not placed may belong under any node.
    if (tree.spans != tree.calls) {
        for (CallNode &node : std::span(tree.nodes).subspan(1)) {
            node.total.estimated = true;
        }
        tree.nodes.front().total.estimated = table.measuredShare.estimated;
    }
    return tree;
}

CallTree bottomUpTreeOf(const CallTree &topDown)
{
    CallTree tree{topDown.rate, topDown.coreTime, true, {CallNode{}}, topDown.calls, topDown.spans, topDown.tooDeep};
    CallNodes nodes(tree);
    tree.nodes.front().self = tree.nodes.front().total = topDown.nodes.front().total;
    // By node: the depth and the index of the last call that added its total. A call inside that one adds none.
    std::vector<std::pair<std::size_t, std::size_t>> counted;
    std::vector<std::size_t> chain;
    std::vector<std::size_t> waiting = topDown.nodes.front().children;
    while (!waiting.empty()) {
        throwIfCancelled();
        const std::size_t index = waiting.back();
        const CallNode &call = topDown.nodes[index];
        waiting.pop_back();
        waiting.insert(waiting.end(), call.children.begin(), call.children.end());
        while (!chain.empty() && chain.back() != call.parent) {
            chain.pop_back();
        }
        chain.push_back(index);
        std::size_t place = 0;
        const bool hasSelf = call.kind == CallNode::Kind::Counter || call.kind == CallNode::Kind::Unmarked;
        for (auto step = chain.rbegin(); hasSelf && step != chain.rend(); ++step) {
            place = nodes.child(place, topDown.nodes[*step]);
            CallNode &node = tree.nodes[place];
            node.calls += call.calls;
            node.self += call.self;
            auto &[depth, outer] = grownAt(counted, place);
            if (depth >= chain.size() || chain[depth] != outer) {
                node.total += call.total;
                depth = chain.size() - 1;
                outer = index;
            }
        }
    }
    sortSiblings(tree);
    return tree;
}

CallSearch findCalls(const CallTree &tree, const std::function<bool(const CallNode &)> &isMatch)
{
    const std::size_t count = tree.nodes.size();
    const std::vector<bool> none(count);
    CallSearch search{static_cast<bool>(isMatch), none, none, none, 0, {Cycles{}}};
    if (!search.active) {
        return search;
    }
    for (std::size_t index = 1; index < count; ++index) {
        throwIfCancelled();
        const CallNode &node = tree.nodes[index];
        const bool matches = isMatch(node);
        search.matches[index] = matches;
        search.withinMatch[index] = matches || search.withinMatch[node.parent];
        search.count += matches ? 1 : 0;
        if (matches && !search.withinMatch[node.parent]) {
            search.weight += tree.weight(node);
        }
    }
    for (std::size_t index = count - 1; index > 0; --index) {
        if (search.matches[index] || search.leadsToMatch[index]) {
            search.leadsToMatch[tree.nodes[index].parent] = true;
        }
    }
    return search;
}

} // namespace cyclesight

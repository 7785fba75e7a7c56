#pragma once

#include "analysis/stats/table.h"

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace cyclesight {

/// A counter under one chain of callers, or a heading above such chains.
struct CallNode {
    enum class Kind : std::uint8_t {
        Root,
        Core, ///< Only where there are several.
        MainLoop,
        Task,       ///< Or a thread.
        Interrupts, ///< Its children are the handlers.
        Unplaced,   ///< Its children are known from reports alone, which do not tell who called.
        Counter,
        Unmarked, ///< The time that a task ran outside all counters.
    };

    Kind kind = Kind::Root;
    std::uint8_t core = 0;         ///< Of a core.
    CounterId counter = noCounter; ///< Of a counter or a task.
    std::string name;              ///< Of a counter or a task; empty for the other kinds.
    /// Made from the names on the way from the root, so it finds the node again in another tree, even of another
    /// session. The root's is 0.
    std::uint64_t key = 0;
    std::size_t parent = 0;
    std::vector<std::size_t> children;
    Figure<std::uint64_t> calls; ///< Unavailable for a heading.
    Figure<Cycles> self;
    Figure<Cycles> total; ///< With that of its callees. Time lost to other contexts is not in it.
};

/// How many nested calls a session can tell apart.
inline constexpr std::size_t maxCallDepth = std::size_t{std::numeric_limits<decltype(Span::depth)>::max()} + 1;

/// Who calls whom. Top-down, a node's children are what it calls. Bottom-up, the root's children are the counters,
/// theirs are their callers, and a node's figures are those of the counter when called by way of that node.
struct CallTree {
    ClockRate rate;
    Seconds coreTime{};
    bool bottomUp = false;
    std::vector<CallNode> nodes{CallNode{}}; ///< The root first, and a parent before its children.
    std::uint64_t calls = 0;
    std::uint64_t spans = 0; ///< How many of those calls have a span.
    /// Some calls were nested deeper than maxCallDepth. They stand at that depth, beside their callers.
    bool tooDeep = false;

    bool isEmpty() const { return nodes.size() == 1; }
    /// From 0 to 1. It needs at least one call.
    double shareWithSpans() const { return static_cast<double>(spans) / static_cast<double>(calls); }
    /// A node's width in a flame graph. Its children's weights add up to no more.
    const Figure<Cycles> &weight(const CallNode &node) const { return bottomUp ? node.self : node.total; }
    /// Of the time observed on all cores, as in the table.
    Figure<double> share(const Figure<Cycles> &time) const;
    std::optional<std::size_t> find(std::uint64_t key) const;
};

/// Top-down, with siblings in order of first appearance, so that a live graph keeps its shape. `table` is that of the
/// scope. A counter's calls and self time always add up to its row's: where spans are missing, those that arrived
/// only say how to divide them among its callers, and the parts are estimates.
CallTree makeCallTree(const Session &session, const Scope &scope, const Table &table);

CallTree bottomUpTreeOf(const CallTree &topDown);

/// The result of a search. The vectors have one element per node.
struct CallSearch {
    bool active = false; ///< False if nothing was searched for.
    std::vector<bool> matches;
    std::vector<bool> withinMatch;  ///< The node or one above it matches.
    std::vector<bool> leadsToMatch; ///< A node below it matches.
    std::size_t count = 0;
    Figure<Cycles> weight; ///< A match inside another counts once.
};

/// The root never matches, and without a predicate nothing does. Any thread may call it. May throw Cancelled.
CallSearch findCalls(const CallTree &tree, const std::function<bool(const CallNode &)> &isMatch);

} // namespace cyclesight

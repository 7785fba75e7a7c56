#include "gui/flame/call_rows.h"

#include <QCoreApplication>

namespace cyclesight {

namespace {

class CallRows {
    Q_DECLARE_TR_FUNCTIONS(cyclesight::FlamePage)

public:
    CallRows(std::shared_ptr<const CallTree> tree, const QString &search, TimeUnit unit)
        : m_tree(std::move(tree)), m_searching(!search.isEmpty()), m_search(searchCalls(*m_tree, search)), m_unit(unit)
    {
    }

    std::vector<std::size_t> children(std::size_t node) const
    {
        std::vector<std::size_t> shown = m_tree->nodes[node].children;
        if (m_searching && !isWithinMatch(node)) {
            std::erase_if(
                shown, [this](std::size_t child) { return !m_search.matches[child] && !m_search.leadsToMatch[child]; });
        }
        return shown;
    }

    FigureRow row(std::size_t index) const
    {
        // More would bury the outline of a large tree.
        constexpr double minOpenPart = 0.02;
        constexpr std::size_t maxOpenedMatches = 200;
        const CallNode &node = m_tree->nodes[index];
        const Figure<Cycles> &weight = m_tree->weight(node);
        const Cycles whole = m_tree->nodes.front().total.orZero();
        const double part = whole > Cycles{} ? weight.orZero() / whole : 0;
        const bool quiet = m_searching ? !m_search.matches[index] : node.kind != CallNode::Kind::Counter;
        const bool open = m_searching && m_search.count <= maxOpenedMatches ? m_search.leadsToMatch[index]
                                                                            : !m_tree->bottomUp && part >= minOpenPart;
        return {
            .key = node.key,
            .counter = node.counter,
            .cells = {{node.name, 0, quiet ? &Theme::dimText : &Theme::text},
                      {shareText(m_tree->share(weight)), part, &Theme::text, part},
                      timeCell(node.total),
                      timeCell(node.self),
                      {node.calls.value ? countText(node.calls) : QString(), static_cast<double>(node.calls.orZero())}},
            .startsOpen = open};
    }

    static std::vector<FigureColumn> columns()
    {
        return {{tr("Name"), {}, 200},
                {tr("Share"), tr("Of the CPU: total time top-down, self time bottom-up"), 150},
                {tr("Total"), tr("With all that it calls, without the time lost to other contexts"), 104},
                {tr("Self"), tr("Without the counters that it calls"), 104},
                {tr("Calls"), {}, 96}};
    }

private:
    bool isWithinMatch(std::size_t node) const
    {
        while (node != 0 && !m_search.matches[node]) {
            node = m_tree->nodes[node].parent;
        }
        return node != 0;
    }

    FigureCell timeCell(const Figure<Cycles> &time) const
    {
        return {time.value ? durationText(time, m_tree->rate, m_unit) : QString(), time.orZero().count};
    }

    std::shared_ptr<const CallTree> m_tree;
    bool m_searching;
    CallSearch m_search;
    TimeUnit m_unit;
};

} // namespace

std::vector<FigureColumn> callColumns()
{
    return CallRows::columns();
}

FigureTree callRows(std::shared_ptr<const CallTree> tree, const QString &search, TimeUnit unit)
{
    const auto rows = std::make_shared<const CallRows>(std::move(tree), search, unit);
    return {[rows](std::size_t node) { return rows->children(node); },
            [rows](std::size_t node) { return rows->row(node); }};
}

} // namespace cyclesight

#include "charts/model/describe_flame.h"

#include <QCoreApplication>

namespace cyclesight {
namespace {

class FlameLayout {
    Q_DECLARE_TR_FUNCTIONS(cyclesight::ChartWording)

public:
    FlameLayout(const CallTree &tree, TimeUnit unit, const QString &search)
        : m_tree(tree), m_unit(unit), m_searching(!search.isEmpty()), m_search(searchCalls(tree, search))
    {
    }

    ChartDescription describe(std::size_t zoomed)
    {
        std::vector<std::size_t> above;
        for (std::size_t node = zoomed; node != 0; node = m_tree.nodes[node].parent) {
            above.insert(above.begin(), m_tree.nodes[node].parent);
        }
        int depth = 0;
        for (const std::size_t node : above) {
            addFrame(node, depth++, 0, 1).faded = true;
        }
        m_whole = m_tree.weight(m_tree.nodes[zoomed]).orZero();
        if (m_whole > Cycles{}) {
            addBranch(zoomed, depth, 0);
        }
        m_chart.footnote = missingSpansText(m_tree);
        return {tr("Flame graph"), caption(),
                tr("Who calls whom appears here once calls between PERF_START and PERF_STOP end in this time range."),
                std::move(m_chart)};
    }

private:
    QString caption() const
    {
        if (!m_searching) {
            return m_tree.bottomUp ? tr("self time and share of the CPU, with callers below")
                                   : tr("time and share of the CPU, with callees below");
        }
        if (m_search.count == 0) {
            return tr("no name holds that text");
        }
        const QString matches = m_search.count == 1 ? tr("1 match") : tr("%1 matches").arg(countText({m_search.count}));
        return tr("%1: %2, %3 of the CPU")
            .arg(matches, duration(m_search.weight), shareText(m_tree.share(m_search.weight)));
    }

    void addBranch(std::size_t node, int depth, double start)
    {
        constexpr double narrowest = 1.0 / 4000;
        const double width = m_tree.weight(m_tree.nodes[node]).orZero() / m_whole;
        if (width < narrowest) {
            return;
        }
        addFrame(node, depth, start, width).faded = m_searching && !m_search.matches[node];
        for (const std::size_t child : m_tree.nodes[node].children) {
            addBranch(child, depth + 1, start);
            start += m_tree.weight(m_tree.nodes[child]).orZero() / m_whole;
        }
    }

    FlameChart::Frame &addFrame(std::size_t index, int depth, double start, double width)
    {
        const CallNode &node = m_tree.nodes[index];
        const Figure<Cycles> &weight = m_tree.weight(node);
        const Figure<double> share = m_tree.share(weight);
        FlameChart::Frame frame{{node.counter, node.name}, node.key, index, depth, start, width, duration(weight)};
        frame.figure += share.value ? " · " + shareText(share) : QString();
        frame.heading = node.kind != CallNode::Kind::Counter;
        frame.details.push_back(timeDetail(tr("total"), node.total));
        if (node.calls.value) {
            frame.details.push_back(timeDetail(tr("self"), node.self));
            frame.details.push_back({tr("calls"), countText(node.calls)});
        }
        return m_chart.frames.emplace_back(std::move(frame));
    }

    ChartDetail timeDetail(const QString &label, const Figure<Cycles> &time) const
    {
        const Figure<double> share = m_tree.share(time);
        return {label, duration(time), share.value ? tr("%1 of the CPU").arg(shareText(share)) : QString()};
    }

    QString duration(const Figure<Cycles> &time) const { return durationText(time, m_tree.rate, m_unit); }

    const CallTree &m_tree;
    TimeUnit m_unit;
    bool m_searching;
    CallSearch m_search;
    Cycles m_whole;
    FlameChart m_chart;
};

} // namespace

int FlameChart::levels() const
{
    return frames.empty() ? 0 : std::ranges::max_element(frames, {}, &Frame::depth)->depth + 1;
}

ChartDescription describeFlame(const CallTree &tree, const ChartOptions &options, const FlameOptions &flame)
{
    std::size_t zoomed = tree.find(flame.zoom).value_or(0);
    if (tree.weight(tree.nodes[zoomed]).orZero() <= Cycles{}) {
        zoomed = 0;
    }
    ChartDescription description = FlameLayout(tree, options.unit, flame.search).describe(zoomed);
    description.selected = options.selected;
    return description;
}

} // namespace cyclesight

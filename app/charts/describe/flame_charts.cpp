#include "charts/describe/flame_charts.h"

#include "analysis/compare/call_changes.h"
#include "charts/describe/flame_layout.h"
#include "charts/model/theme.h"
#include "text/call_text.h"
#include "text/comparison_text.h"

#include <QObject>

#include <algorithm>
#include <cmath>

namespace cyclesight {
namespace {

class CallFlame {
public:
    CallFlame(const CallTree &tree, TimeUnit unit, const CallSearch &search)
        : m_tree(tree), m_unit(unit), m_search(search)
    {
    }

    ChartDescription describe(std::size_t zoomed) const
    {
        FlameChart chart;
        chart.frames = layOutFlame<CallNode>(
            m_tree.nodes, zoomed, 1.0 / 4000,
            [this](const CallNode &node) { return m_tree.weight(node).orZero().count; },
            [this](std::size_t node) { return frameOf(node); });
        chart.footnote = callTreeNote(m_tree);
        return {QObject::tr("Flame graph"), caption(),
                QObject::tr(
                    "Who calls whom appears here once calls between PERF_START and PERF_STOP end in this time range."),
                std::move(chart)};
    }

private:
    QString caption() const
    {
        if (!m_search.active) {
            return m_tree.bottomUp ? QObject::tr("self time and share of the CPU, with callers below")
                                   : QObject::tr("time and share of the CPU, with callees below");
        }
        if (m_search.count == 0) {
            return QObject::tr("no name contains that text");
        }
        const QString matches =
            m_search.count == 1 ? QObject::tr("1 match") : QObject::tr("%1 matches").arg(countText({m_search.count}));
        return QObject::tr("%1: %2, %3 of the CPU")
            .arg(matches, duration(m_search.weight), shareText(m_tree.share(m_search.weight)));
    }

    FlameChart::Frame frameOf(std::size_t index) const
    {
        const CallNode &node = m_tree.nodes[index];
        const Figure<Cycles> &weight = m_tree.weight(node);
        const Figure<double> share = m_tree.share(weight);
        FlameChart::Frame frame{{node.counter, callName(node)}, node.key, index};
        frame.faded = m_search.active && !m_search.matches[index];
        frame.figure = duration(weight) + (share.value ? " · " + shareText(share) : QString());
        frame.heading = node.kind != CallNode::Kind::Counter;
        frame.details.push_back(timeDetail(QObject::tr("total"), node.total));
        if (node.calls.value) {
            frame.details.push_back(timeDetail(QObject::tr("self"), node.self));
            frame.details.push_back({QObject::tr("calls"), countText(node.calls)});
        }
        return frame;
    }

    ChartDetail timeDetail(const QString &label, const Figure<Cycles> &time) const
    {
        const Figure<double> share = m_tree.share(time);
        return {label, duration(time), share.value ? QObject::tr("%1 of the CPU").arg(shareText(share)) : QString()};
    }

    QString duration(const Figure<Cycles> &time) const { return durationText(time, m_tree.rate, m_unit); }

    const CallTree &m_tree;
    TimeUnit m_unit;
    const CallSearch &m_search;
};

FlameChart::Tint tintFor(const CallChange &call)
{
    // The colour is full at a change of a half.
    const double amount = 0.22 + 0.3 * std::min(std::abs(call.change.orZero()) * 2, 1.0);
    if (call.verdict == Verdict::Slower) {
        return {&Theme::trouble, amount};
    }
    if (call.verdict == Verdict::Faster) {
        return {&Theme::good, amount};
    }
    return call.verdict == Verdict::Added ? FlameChart::Tint{&Theme::accent, 0.35}
                                          : FlameChart::Tint{&Theme::neutral, 0.3};
}

} // namespace

ChartDescription describeFlame(const CallTree &tree, const ChartOptions &options, const FlameOptions &flame)
{
    std::size_t zoomed = tree.find(flame.zoom).value_or(0);
    if (tree.weight(tree.nodes[zoomed]).orZero() <= Cycles{}) {
        zoomed = 0;
    }
    const CallSearch search = flame.found != nullptr ? *flame.found : searchCalls(tree, flame.search);
    ChartDescription description = CallFlame(tree, options.unit, search).describe(zoomed);
    description.selected = options.selected;
    return description;
}

ChartDescription describeChangedCalls(const RunComparison &comparison, TimeUnit unit, std::uint64_t zoom)
{
    const std::vector<CallChange> calls = changesOfCalls(comparison);
    ChartDescription description = describeFlame(comparison.after.front()->calls, {.unit = unit}, {.zoom = zoom});
    description.title = QObject::tr("What changed");
    description.caption =
        QObject::tr("red is slower, green faster, blue added, grey none of these; widths are times after");
    for (FlameChart::Frame &frame : std::get<FlameChart>(description.content).frames) {
        const CallChange &call = calls.at(frame.node);
        frame.tint = tintFor(call);
        if (!call.verdict) {
            continue;
        }
        frame.figure = verdictText(*call.verdict);
        if (call.change.value) {
            frame.figure = *call.verdict <= Verdict::Faster ? changeText(call.change) : frame.figure;
        }
        frame.details.insert(frame.details.begin(),
                             {{QObject::tr("change"), changeText(call.change), verdictText(*call.verdict)},
                              {QObject::tr("per call, before"), durationText(call.before, comparison.rate, unit)},
                              {QObject::tr("per call, after"), durationText(call.after, comparison.rate, unit)}});
    }
    return description;
}

} // namespace cyclesight

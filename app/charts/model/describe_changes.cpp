#include "charts/model/describe_changes.h"

#include "analysis/compare/call_changes.h"
#include "charts/model/chart_wording.h"
#include "charts/model/describe_flame.h"
#include "charts/model/theme.h"
#include "text/change_text.h"

namespace cyclesight {
namespace {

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

ChartDescription describeChangedTimes(const RunComparison &comparison, const std::string &name, TimeUnit unit)
{
    const CounterChange *change = comparison.find(name);
    if (change == nullptr) {
        return {.placeholder = ChartWording::tr("Select a counter to see its times before and after.")};
    }
    // Any counter that a session has will do here, since the subjects are replaced.
    const auto hasCounters = [](const auto &run) { return run->session.counterCount() != 0; };
    const Session &session =
        (*std::ranges::find_if(change->after ? comparison.after : comparison.before, hasCounters))->session;
    Distribution histogram = overlaidHistograms(comparison, name);
    for (HistogramSeries &series : histogram.series) {
        series.counter = CounterId{0};
    }
    ChartDescription description = describeHistogram(session, histogram, {.unit = unit});
    std::vector<HistogramChart::Series> &series = std::get<HistogramChart>(description.content).series;
    series.at(0).subject = {noCounter, ChartWording::tr("before")};
    series.at(1).subject = {change->counter != noCounter ? change->counter : CounterId{0}, ChartWording::tr("after")};
    description.title = QString::fromStdString(name);
    description.caption = verdictText(change->judgement.verdict);
    if (change->changes.mean.value) {
        description.caption += ChartWording::tr(", mean %1").arg(changeText(change->changes.mean));
    }
    return description;
}

ChartDescription describeChangedCalls(const RunComparison &comparison, TimeUnit unit, std::uint64_t zoom)
{
    const std::vector<CallChange> calls = changesOfCalls(comparison);
    ChartDescription description = describeFlame(comparison.after.front()->calls, {.unit = unit}, {.zoom = zoom});
    description.title = ChartWording::tr("What changed");
    description.caption = ChartWording::tr("red is slower, green faster, blue added; widths are times after");
    for (FlameChart::Frame &frame : std::get<FlameChart>(description.content).frames) {
        const CallChange &call = calls.at(frame.node);
        if (!call.verdict) {
            continue;
        }
        frame.tint = tintFor(call);
        frame.figure = verdictText(*call.verdict);
        if (call.change.value) {
            frame.figure = *call.verdict <= Verdict::Faster ? changeText(call.change) : frame.figure;
        }
        frame.details.insert(frame.details.begin(),
                             {{ChartWording::tr("change"), changeText(call.change), verdictText(*call.verdict)},
                              {ChartWording::tr("a call before"), durationText(call.before, comparison.rate, unit)},
                              {ChartWording::tr("a call after"), durationText(call.after, comparison.rate, unit)}});
    }
    return description;
}

} // namespace cyclesight

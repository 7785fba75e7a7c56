#include "charts/describe/profile_charts.h"

#include "analysis/profile/profile_findings.h"
#include "charts/describe/flame_layout.h"
#include "text/figure_text.h"
#include "text/profile_text.h"

#include <QObject>

#include <algorithm>
#include <array>
#include <span>

namespace cyclesight {
namespace {

CounterLabel functionLabel(const ColouredProfile &profile, std::uint32_t function)
{
    return {profile.colourOf(function), functionName(profile.functions[function])};
}

std::span<const ProfileRow> hottestFunctions(const ColouredProfile &profile)
{
    constexpr std::size_t most = 7;
    const std::span<const ProfileRow> rows = profile.ranking();
    const auto end = std::ranges::find_if(rows, [](const ProfileRow &row) { return row.self.samples == 0; });
    return rows.first(std::min(most, static_cast<std::size_t>(end - rows.begin())));
}

QString noSamplesHereText()
{
    return QObject::tr("No samples here.");
}

FlameChart::Frame sampledFrame(const ColouredProfile &profile, std::size_t index, const QString &search)
{
    const ProfileNode &node = profile.nodes[index];
    const ProfileFunction &function = profile.functions[node.function];
    const SampledShare total = profile.share(node.total);
    const SampledShare self = profile.share(node.self);
    FlameChart::Frame frame{functionLabel(profile, node.function), node.key, index};
    frame.faded = !frame.counterLabel.name.contains(search, Qt::CaseInsensitive);
    frame.figure = sampledShareText(total);
    frame.heading = !function.takesTime();
    frame.details = {{QObject::tr("total"), frame.figure, marginText(total)},
                     {QObject::tr("self"), sampledShareText(self), marginText(self)},
                     {QObject::tr("samples"), countText({node.total.samples})}};
    if (function.file != 0) {
        frame.details.push_back({function.inlined ? QObject::tr("inlined from") : QObject::tr("defined at"),
                                 sourcePlaceText(profile, function.file, function.line)});
    }
    return frame;
}

/// The profile's slices, joined until they have enough samples for a steady picture.
std::vector<ProfileSlice> steadySlices(const Profile &profile, TimeRange range)
{
    constexpr std::uint64_t enoughSamples = 100;
    std::size_t group = 1;
    while (group * 8 < profile.history.size() && profile.all.samples * group < enoughSamples * profile.history.size()) {
        group *= 2;
    }
    std::vector<ProfileSlice> joined;
    for (std::size_t index = 0; index < profile.history.size(); ++index) {
        const ProfileSlice &slice = profile.history[index];
        if (index % group == 0) {
            joined.push_back({slice.range});
        }
        joined.back().range = TimeRange{joined.back().range.from, slice.range.to}.clippedTo(range);
        joined.back().all += slice.all;
        std::ranges::copy(slice.selfWeights, std::back_inserter(joined.back().selfWeights));
    }
    std::erase_if(joined,
                  [](const ProfileSlice &each) { return each.all.samples == 0 || each.range.length() == Seconds{}; });
    return joined;
}

} // namespace

ColouredProfile::ColouredProfile(Profile profile)
    : Profile(std::move(profile)), m_ranking(profileRows(*this, ProfileGrouping::Function)),
      m_colours(functions.size(), noCounter)
{
    std::array<bool, colourSlots::clearestHues> taken{};
    std::size_t hot = 0;
    const auto colour = [&](std::uint32_t function) {
        if ((functions[function].kind < ProfileFunction::Kind::Address && !functions[function].isProbe()) ||
            m_colours[function] != noCounter) {
            return;
        }
        const std::size_t hash = qHash(functionName(functions[function]));
        std::size_t slot = colourSlots::firstMuted + hash % colourSlots::hues;
        if (functions[function].self.samples != 0 && isIdleFunction(functions[function])) {
            slot = colourSlots::idle;
        } else if (hot < taken.size() && functions[function].self.samples != 0 && !functions[function].isProbe()) {
            ++hot;
            slot = hash % taken.size();
            while (std::exchange(taken.at(slot), true)) {
                slot = (slot + 1) % taken.size();
            }
        }
        m_colours[function] = standInCounter(function * colourSlots::count + static_cast<std::uint32_t>(slot));
    };
    for (const ProfileRow &row : m_ranking) {
        colour(row.function);
    }
    for (std::uint32_t function = 0; function < functions.size(); ++function) {
        colour(function);
    }
}

std::optional<std::uint32_t> ColouredProfile::functionOf(CounterId colour) const
{
    const std::uint32_t function = numberOfStandIn(colour) / colourSlots::count;
    return colour != noCounter && function < functions.size() ? std::optional(function) : std::nullopt;
}

ChartDescription describeSampledFlame(const ColouredProfile &profile, std::uint64_t zoom, const QString &search)
{
    const auto zoomed = std::ranges::find(profile.nodes, zoom, &ProfileNode::key);
    const auto node = static_cast<std::uint32_t>(zoomed != profile.nodes.end() ? zoomed - profile.nodes.begin() : 0);
    FlameChart chart;
    chart.frames = layOutFlame<ProfileNode>(
        profile.nodes, node, 1.0 / 2000, [](const ProfileNode &each) { return each.total.weight; },
        [&](std::size_t index) { return sampledFrame(profile, index, search); });
    return {QObject::tr("Flame graph of samples"),
            profile.hasCallers ? QObject::tr("share of the samples, with callees below")
                               : QObject::tr("these samples have no callers"),
            noSamplesHereText(), std::move(chart)};
}

ChartDescription describeFunctionPie(const ColouredProfile &profile, double bottleneckShare)
{
    PieChart chart;
    std::uint64_t shown = 0;
    double rest = 1;
    for (const ProfileRow &row : hottestFunctions(profile)) {
        const double share = profile.share(row.self).share;
        const bool idle = isIdleFunction(profile.functions[row.function]);
        chart.slices.push_back(
            {functionLabel(profile, row.function), share, shareText({share}), !idle && share >= bottleneckShare, idle});
        shown += row.self.samples;
        rest -= share;
    }
    if (shown < profile.all.samples) {
        chart.slices.push_back({{noCounter, QObject::tr("others")}, rest, shareText({rest})});
    }
    return {QObject::tr("Where the time goes"), QObject::tr("self share of the samples"), noSamplesHereText(),
            std::move(chart)};
}

ChartDescription describeFunctionHistory(const ColouredProfile &profile, TimeRange range)
{
    TimeChart chart{.quantity = Quantity::Share, .range = range, .minValueRange = ValueRange{0, 1}, .stacked = true};
    const std::vector<ProfileSlice> slices =
        profile.method == SamplingMethod::Histogram ? std::vector<ProfileSlice>() : steadySlices(profile, range);
    std::vector<double> below(slices.size());
    for (const ProfileRow &row : slices.empty() ? std::span<const ProfileRow>() : hottestFunctions(profile)) {
        TimeChart::Series &series = chart.series.emplace_back(TimeChart::Series{functionLabel(profile, row.function)});
        for (std::size_t index = 0; index < slices.size(); ++index) {
            const ProfileSlice &slice = slices[index];
            double share = 0;
            for (const auto &[function, weight] : slice.selfWeights) {
                share += function == row.function ? weight / slice.all.weight : 0;
            }
            // Neighbours may differ in their last bit.
            const auto apart = [](const ProfileSlice &first, const ProfileSlice &second) {
                return second.range.from - first.range.to > first.range.length() / 1000;
            };
            const double bottom = std::exchange(below[index], std::min(below[index] + share, 1.0));
            series.points.push_back(
                {slice.range.from, share, bottom, below[index], index > 0 && apart(slices[index - 1], slice)});
            if (index + 1 == slices.size() || apart(slice, slices[index + 1])) {
                series.points.push_back({slice.range.to, share, bottom, below[index]});
            }
        }
    }
    return {QObject::tr("Functions over time"), QObject::tr("self share of the hottest"),
            profile.all.samples == 0 ? noSamplesHereText() : QObject::tr("These samples have no times."),
            std::move(chart)};
}

} // namespace cyclesight

// The sections that break the time down: by caller, by stage and by context.

#include "analysis/system/system.h"
#include "charts/model/describe_flame.h"
#include "charts/model/describe_system.h"
#include "report/sections.h"

namespace cyclesight::report {
namespace {

constexpr int fullPictureWidth = 960;

Html stageTable(const Input &input, const Sequence &sequence)
{
    std::vector<std::vector<Cell>> rows;
    for (const StageRow &stage : sequence.stages) {
        rows.push_back(
            {{stage.name, Tone::Plain, stage.id},
             {shareText(stage.share), Tone::Plain, stage.id, stage.share.orZero()},
             {input.duration(stage.sinceStart)},
             {(stage.slowest ? "▲ " : "") + input.duration(stage.delta), stage.slowest ? Tone::Caution : Tone::Plain},
             {input.duration(stage.min)},
             {input.duration(stage.max)},
             {countText(stage.calls)}});
    }
    return table({{Wording::tr("Stage"), Column::Kind::Name},
                  {Wording::tr("Share")},
                  {Wording::tr("Since start")},
                  {Wording::tr("Delta")},
                  {Wording::tr("Min")},
                  {Wording::tr("Max")},
                  {Wording::tr("Runs")}},
                 rows);
}

Html contextTable(const Input &input, const std::vector<ContextRow> &contexts)
{
    std::vector<std::vector<Cell>> rows;
    for (const ContextRow &context : contexts) {
        const QString kind = context.kind == CounterKind::Interrupt ? Wording::tr("interrupt")
                             : context.idle                         ? Wording::tr("idle task")
                                                                    : Wording::tr("task");
        rows.push_back({{context.name, Tone::Plain, context.id},
                        {shareText(context.share), Tone::Plain, context.id, context.share.value},
                        {kind, Tone::Dim},
                        {input.duration(context.run)},
                        context.lowStack() ? Cell{Wording::tr("only %1").arg(stackText(context)), Tone::Trouble}
                                           : Cell{stackText(context)}});
    }
    return table({{Wording::tr("Context"), Column::Kind::Name},
                  {Wording::tr("Share")},
                  {Wording::tr("Kind"), Column::Kind::Words},
                  {Wording::tr("Run time")},
                  {Wording::tr("Stack free")}},
                 rows);
}

Html valueTable(const std::vector<ValueRow> &values)
{
    std::vector<std::vector<Cell>> rows;
    for (const ValueRow &value : values) {
        rows.push_back({{value.name, Tone::Plain, value.id}, {countText({value.readings})}});
        for (const Figure<double> &figure : {value.min, value.mean, value.max, value.latest}) {
            rows.back().push_back({readingText(figure, value.kind)});
        }
    }
    return table({{Wording::tr("Value"), Column::Kind::Name},
                  {Wording::tr("Readings")},
                  {Wording::tr("Min")},
                  {Wording::tr("Mean")},
                  {Wording::tr("Max")},
                  {Wording::tr("Latest")}},
                 rows);
}

} // namespace

Section flameSection(const Input &input)
{
    const ChartDescription chart =
        describeFlame(makeCallTree(input.session, input.options.scope, input.table), input.chartOptions());
    if (chart.isEmpty()) {
        return {};
    }
    return {"flame", Wording::tr("Calls"), {flamePicture(chart)}};
}

Section stagesSection(const Input &input)
{
    Section section{"stages", Wording::tr("Stages")};
    for (const Sequence &sequence : makeSequences(input.session, input.table)) {
        if (!sequence.stages.empty()) {
            constexpr int tallest = 900;
            const int height = std::clamp(70 + 28 * static_cast<int>(sequence.stages.size()), 120, tallest);
            section.blocks.emplace_back(
                pictures({{describeStages(sequence, input.table.rate, input.chartOptions()), 12, height}}));
            section.blocks.emplace_back(stageTable(input, sequence));
        }
    }
    return section;
}

Section systemSection(const Input &input)
{
    const Session &session = input.session;
    const ChartOptions options = input.chartOptions();
    const TimeRange range = input.table.range;
    Section section{"system", Wording::tr("System")};
    if (const std::vector<ContextRow> contexts = makeContexts(input.table); !contexts.empty()) {
        const Load load = makeLoad(session, defaultLoadBy(session), range, loadColumns(fullPictureWidth));
        if (const ChartDescription chart = describeLoad(load, options); !chart.isEmpty()) {
            section.blocks.emplace_back(pictures({{chart, 12, 280}}));
        }
        section.blocks.emplace_back(contextTable(input, contexts));
    }
    constexpr std::size_t maxPlotted = 8;
    std::vector<CounterId> plotted = plottedCounters(session);
    plotted.resize(std::min(plotted.size(), maxPlotted));
    std::ranges::move(picturesInPairs(describeStrips(session, plotted, range, fullPictureWidth / 2, options), 200),
                      std::back_inserter(section.blocks));
    if (!plotted.empty()) {
        section.blocks.emplace_back(valueTable(makeValues(session, input.options.scope)));
    }
    return section;
}

} // namespace cyclesight::report

#include "analysis/moments/worst_moments.h"
#include "analysis/stats/coverage.h"
#include "analysis/system/system.h"
#include "charts/describe/system_charts.h"
#include "report/sections.h"
#include "text/crash_text.h"
#include "text/kernel_text.h"
#include "text/system_text.h"

#include <QObject>

namespace cyclesight::report {
namespace {

constexpr int fullPictureWidth = 960;

/// Adds the notice if `list` is too long, and returns the rows to show.
template <typename Row, typename Importance>
std::vector<const Row *> limitRows(Section &section, const std::vector<Row> &list, std::size_t limit,
                                   const QString &things, Importance importanceOf)
{
    ShownRows<Row> shown = chooseRows(pointersTo(list), limit, importanceOf);
    if (!shown.isComplete()) {
        QString details =
            QObject::tr("To see all, open the session in the window and go to the %1 tab.").arg(section.heading);
        if (shown.importantLeftOut > 0) {
            details.prepend(
                QObject::tr("Left out although they need attention: %1. ").arg(countText({shown.importantLeftOut})));
        }
        section.blocks.emplace_back(shortenedNotice(shown, things, details));
    }
    return std::move(shown.rows);
}

Html stageTable(const Input &input, const std::vector<const StageRow *> &stages)
{
    std::vector<std::vector<Cell>> rows;
    for (const StageRow *each : stages) {
        const StageRow &stage = *each;
        rows.push_back({{QString::fromStdString(stage.name), TextRole::Plain, stage.id},
                        {shareText(stage.share), TextRole::Plain, stage.id, stage.share.orZero()},
                        {input.duration(stage.sinceStart)},
                        {(stage.slowest ? "▲ " : "") + input.duration(stage.delta),
                         stage.slowest ? TextRole::Caution : TextRole::Plain},
                        {input.duration(stage.min)},
                        {input.duration(stage.max)},
                        {countText(stage.calls)}});
    }
    return table({{QObject::tr("Stage"), Column::Kind::Name},
                  {QObject::tr("Share")},
                  {QObject::tr("Since start")},
                  {QObject::tr("Delta")},
                  {QObject::tr("Min")},
                  {QObject::tr("Max")},
                  {QObject::tr("Runs")}},
                 rows, input.colours);
}

Html contextTable(const Input &input, const std::vector<const ContextRow *> &contexts)
{
    std::vector<std::vector<Cell>> rows;
    for (const ContextRow *each : contexts) {
        const ContextRow &context = *each;
        const QString kind = context.kind == CounterKind::Interrupt ? QObject::tr("interrupt")
                             : context.idle                         ? QObject::tr("idle task")
                                                                    : QObject::tr("task");
        rows.push_back({{QString::fromStdString(context.name), TextRole::Plain, context.id},
                        {shareText(context.share), TextRole::Plain, context.id, context.share.value},
                        {kind, TextRole::Dim},
                        {input.duration(context.run)},
                        context.lowStack() ? Cell{QObject::tr("only %1").arg(stackText(context)), TextRole::Trouble}
                                           : Cell{stackText(context)}});
    }
    return table({{QObject::tr("Context"), Column::Kind::Name},
                  {QObject::tr("Share")},
                  {QObject::tr("Kind"), Column::Kind::Words},
                  {QObject::tr("Run time")},
                  {QObject::tr("Stack free")}},
                 rows, input.colours);
}

Html valueTable(const Input &input, const std::vector<const ValueRow *> &values)
{
    std::vector<std::vector<Cell>> rows;
    for (const ValueRow *each : values) {
        const ValueRow &value = *each;
        rows.push_back(
            {{QString::fromStdString(value.name), TextRole::Plain, value.id}, {countText({value.readings})}});
        for (const Figure<double> &figure : {value.min, value.mean, value.max, value.latest}) {
            rows.back().push_back({readingText(figure, value.kind)});
        }
    }
    return table({{QObject::tr("Value"), Column::Kind::Name},
                  {QObject::tr("Readings")},
                  {QObject::tr("Min")},
                  {QObject::tr("Mean")},
                  {QObject::tr("Max")},
                  {QObject::tr("Latest")}},
                 rows, input.colours);
}

/// Adds nothing if it has no rows.
void addFigureTable(Section &section, const Input &input, const FigureTable &figures, const QString &things)
{
    if (figures.rows.empty()) {
        return;
    }
    std::vector<Column> columns;
    for (const FigureTable::Column &column : figures.columns) {
        columns.push_back({column.heading, columns.empty() ? Column::Kind::Name
                                           : column.isText ? Column::Kind::Words
                                                           : Column::Kind::Figure});
    }
    const auto importanceOf = [](const FigureTable::Row &row) {
        return std::ranges::any_of(row.cells, &FigureTable::Cell::caution) ? 1 : 0;
    };
    std::vector<std::vector<Cell>> rows;
    for (const FigureTable::Row *row : limitRows(section, figures.rows, input.options.maxRows, things, importanceOf)) {
        std::vector<Cell> &cells = rows.emplace_back();
        for (const FigureTable::Cell &cell : row->cells) {
            cells.push_back({cell.text, cell.caution ? TextRole::Caution : TextRole::Plain,
                             cells.empty() ? row->counter : noCounter});
        }
    }
    section.blocks.emplace_back(table(columns, rows, input.colours));
}

} // namespace

Section stagesSection(const Input &input)
{
    // Each sequence has a picture, which is as large as about twenty rows of a table.
    constexpr std::size_t rowsPerPicture = 20;
    constexpr int tallest = 900;
    Section section{"stages", QObject::tr("Stages")};
    std::vector<Sequence> sequences = makeSequences(input.session, input.table);
    std::erase_if(sequences, [](const Sequence &sequence) { return sequence.stages.empty(); });
    const std::size_t maxSequences = std::max<std::size_t>(input.options.maxRows / rowsPerPicture, 1);
    for (const Sequence *sequence :
         limitRows(section, sequences, maxSequences, QObject::tr("sequences"), [](const Sequence &) { return 0; })) {
        const int height = std::clamp(70 + 28 * static_cast<int>(sequence->stages.size()), 120, tallest);
        section.blocks.emplace_back(
            pictures({{describeStages(*sequence, input.table.rate, input.chartOptions()), 12, height}}));
        const auto stages = limitRows(section, sequence->stages, input.options.maxRows, QObject::tr("stages"),
                                      [](const StageRow &stage) { return stage.slowest ? 1 : 0; });
        section.blocks.emplace_back(stageTable(input, stages));
    }
    return section;
}

Section lastMomentsSection(const Input &input)
{
    Section section{"last-moments", QObject::tr("Last moments")};
    const std::vector<CrashReport> crashes =
        crashReportsIn(input.session, selectionOf(input.session, input.options.scope));
    if (crashes.empty()) {
        return section;
    }
    std::vector<std::vector<Cell>> rows;
    for (const auto &[before, what] : lastMomentsText(crashes.front().crash)) {
        rows.push_back({{what}, {before}});
    }
    section.blocks = {
        paragraph(crashText(crashes.front()), TextRole::Plain),
        table({{QObject::tr("What happened"), Column::Kind::Name}, {QObject::tr("Before the crash")}}, rows)};
    return section;
}

Section periodsSection(const Input &input)
{
    constexpr std::size_t maxCharts = 4;
    constexpr std::size_t maxEstimated = 20;
    Section section{"periods", QObject::tr("Periods")};
    FigureTable figures = periodTable(input.table, input.options.unit);
    std::size_t estimated = 0;
    std::erase_if(figures.rows, [&](const FigureTable::Row &row) {
        return !input.table.find(row.counter)->periodicity.allowed && ++estimated > maxEstimated;
    });
    addFigureTable(section, input, figures, QObject::tr("periodic counters"));
    if (estimated > maxEstimated) {
        section.blocks.emplace_back(paragraph(QObject::tr("The CSV export has the periods of all counters.")));
    }
    std::vector<ChartDescription> charts;
    for (const CounterRow &row : input.table.rows) {
        if (row.periodicity.allowed && charts.size() < maxCharts) {
            charts.push_back(
                describePeriods(input.session, row.id, input.table.range, historyColumns, input.chartOptions()));
        }
    }
    std::ranges::move(picturesInPairs(std::move(charts), 240), std::back_inserter(section.blocks));
    return section;
}

Section systemSection(const Input &input)
{
    const Session &session = input.session;
    const ChartOptions options = input.chartOptions();
    const TimeRange range = input.table.range;
    Section section{"system", QObject::tr("System")};
    if (const std::vector<ContextRow> contexts = makeContexts(input.table); !contexts.empty()) {
        const Load load = makeLoad(session, defaultLoadBy(session), range, loadColumns(fullPictureWidth));
        if (const ChartDescription chart = describeLoad(load, options); !chart.isEmpty()) {
            section.blocks.emplace_back(pictures({{chart, 12, 280}}));
        }
        const auto shown = limitRows(section, contexts, input.options.maxRows, QObject::tr("tasks and interrupts"),
                                     [](const ContextRow &context) { return context.lowStack() ? 1 : 0; });
        section.blocks.emplace_back(contextTable(input, shown));
    }
    if (hasTaskStates(input.table)) {
        addFigureTable(section, input, taskStateTable(input.table, options.unit), QObject::tr("tasks"));
        addFigureTable(section, input, lockTable(input.table, options.unit), QObject::tr("locks"));
        addFigureTable(section, input, queueTable(input.table, options.unit), QObject::tr("queues"));
    }
    constexpr std::size_t maxPlotted = 8;
    std::vector<CounterId> plotted = plottedCounters(session);
    plotted.resize(std::min(plotted.size(), maxPlotted));
    std::ranges::move(picturesInPairs(describeStrips(session, plotted, range, fullPictureWidth / 2, options), 200),
                      std::back_inserter(section.blocks));
    if (!plotted.empty()) {
        const std::vector<ValueRow> values = makeValues(session, input.options.scope);
        const auto shown = limitRows(section, values, input.options.maxRows, QObject::tr("values"),
                                     [](const ValueRow &) { return 0; });
        section.blocks.emplace_back(valueTable(input, shown));
    }
    return section;
}

} // namespace cyclesight::report

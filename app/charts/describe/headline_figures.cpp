#include "charts/describe/headline_figures.h"

#include "text/budget_text.h"

#include <QObject>

#include <algorithm>

namespace cyclesight {
namespace {

using Rating = HeadlineFigure::Rating;

const CounterRow &rowOrNone(const Table &table, std::optional<CounterId> counter)
{
    static const CounterRow none{.id = noCounter};
    const CounterRow *row = table.find(counter.value_or(noCounter));
    return row != nullptr ? *row : none;
}

HeadlineFigure figureAbout(const CounterRow &row, const QString &label, const QString &figure, Rating rating,
                           std::optional<Seconds> moment = std::nullopt)
{
    return {label, figure, QString::fromStdString(row.name), row.id, rating, moment};
}

HeadlineFigure budgetsFigure(const Table &table, const Headline &headline, const std::vector<BudgetResult> &budgets)
{
    const QString label = QObject::tr("Budget misses");
    const QString misses = countText(table.misses);
    if (const auto hung = std::ranges::find_if(
            table.rows, [](const CounterRow &row) { return row.budget && row.isOpenPast(*row.budget); });
        hung != table.rows.end()) {
        return figureAbout(*hung, QObject::tr("Still open, over budget"), durationText(hung->openFor, table.rate),
                           Rating::Trouble, hung->openSince);
    }
    if (headline.mostMissed) {
        const CounterRow &row = rowOrNone(table, headline.mostMissed);
        return figureAbout(row, label, misses, Rating::Trouble, row.maxAt);
    }
    if (const auto broken = std::ranges::find(budgets, BudgetResult::State::Broken, &BudgetResult::state);
        broken != budgets.end()) {
        return {QObject::tr("Over budget"), keyOf(broken->figure) + u' ' + measuredText(*broken),
                QString::fromStdString(broken->name), broken->counter, Rating::Trouble};
    }
    const auto isJudged = [](const CounterRow &row) {
        return (row.budget || row.periodicity.allowed) && row.calls.orZero() != 0;
    };
    const auto isUnproven = [&](const CounterRow &row) { return isFirmwareBudgetUnproven(row, table); };
    if (headline.hasBudgets && budgets.empty() && std::ranges::none_of(table.rows, isJudged)) {
        return {label, countText({}), QObject::tr("no calls to judge")};
    }
    if (table.silent) {
        return {label, misses, QObject::tr("before the board fell silent")};
    }
    if (std::ranges::count(budgets, BudgetResult::State::Unknown, &BudgetResult::state) != 0 ||
        std::ranges::any_of(table.rows, isUnproven)) {
        return {label, misses, QObject::tr("some budgets cannot be checked")};
    }
    if (headline.hasBudgets || !budgets.empty()) {
        return {label, misses, QObject::tr("all within budget"), noCounter, Rating::Good};
    }
    return {label, countText({}), table.rows.empty() ? QString() : QObject::tr("no budget is set")};
}

} // namespace

std::array<HeadlineFigure, 4> describeHeadline(const Table &table, const std::vector<BudgetResult> &budgets,
                                               const ChartOptions &options)
{
    const Headline headline = makeHeadline(table);
    const QString loadMeaning =
        headline.loadIncludesUnmeasured ? QObject::tr("not idle") : QObject::tr("in measured code");
    const CounterRow &largest = rowOrNone(table, headline.largest);
    const bool bottleneck = isBottleneck(largest, options.bottleneckShare);
    const CounterRow &worst = rowOrNone(table, headline.worst);
    std::array figures{
        HeadlineFigure{QObject::tr("CPU"), shareText(headline.load), headline.load.value ? loadMeaning : QString()},
        figureAbout(largest, bottleneck ? QObject::tr("Bottleneck") : QObject::tr("Largest share"),
                    shareText(largest.share), bottleneck ? Rating::Caution : Rating::Normal),
        figureAbout(worst, QObject::tr("Longest span"), durationText(worst.max, table.rate, options.unit),
                    Rating::Normal, worst.maxAt),
        budgetsFigure(table, headline, budgets)};
    if (const TaskRow *task = table.findTask(headline.largestTask.value_or(noCounter))) {
        figures[1] = {QObject::tr("Largest share"), shareText(task->share), QString::fromStdString(task->name),
                      task->id};
    }
    const auto readyMaxOf = [](const TaskRow &task) {
        return task.waits && !task.idle ? task.waits->readyMax.time : Figure<Cycles>{};
    };
    const auto waiter =
        std::ranges::max_element(table.tasks, {}, [&](const TaskRow &task) { return readyMaxOf(task).value; });
    if (!headline.worst && waiter != table.tasks.end() && readyMaxOf(*waiter).value) {
        figures[2] = {QObject::tr("Longest ready wait"), durationText(readyMaxOf(*waiter), table.rate, options.unit),
                      QString::fromStdString(waiter->name), waiter->id};
    }
    return figures;
}

} // namespace cyclesight

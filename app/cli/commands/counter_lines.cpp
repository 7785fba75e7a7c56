#include "cli/commands/counter_lines.h"

#include "analysis/stats/counter_cores.h"
#include "cli/io/text_table.h"
#include "text/figure_text.h"

#include <QObject>

namespace cyclesight::cli {
namespace {

QString coreListText(const std::set<unsigned> &cores)
{
    QStringList numbers;
    for (const unsigned core : cores) {
        numbers.append(QString::number(core));
    }
    return numbers.isEmpty() ? countText({}) : numbers.join(", ");
}

} // namespace

std::string counterLines(const Session &session, const std::vector<CounterRow> &rows, const ClockRate &rate)
{
    const CounterCores cores(session);
    const auto hasBudget = [](const CounterRow &row) { return row.budget || row.misses.orZero() > 0; };
    const bool anyBudget = std::any_of(rows.begin(), rows.end(), hasBudget);
    std::vector<QStringList> lines = {{QObject::tr("Counter"), QObject::tr("Share"), QObject::tr("Calls"),
                                       QObject::tr("Total"), QObject::tr("Self"), QObject::tr("Mean"),
                                       QObject::tr("Min"), QObject::tr("Max"), QObject::tr("p50"), QObject::tr("p99")}};
    if (cores.boardHasSeveral()) {
        lines.front().insert(1, QObject::tr("Core"));
    }
    if (anyBudget) {
        lines.front().append(QObject::tr("Misses"));
    }
    const bool anyOpen = std::ranges::any_of(rows, [](const CounterRow &row) { return row.openFor.value.has_value(); });
    if (anyOpen) {
        lines.front().append(QObject::tr("Still open"));
    }
    for (const CounterRow &row : rows) {
        QStringList cells = {QString::fromStdString(row.name), shareText(row.share), countText(row.calls)};
        if (cores.boardHasSeveral()) {
            cells.insert(1, coreListText(cores.of(row.id)));
        }
        for (const Figure<Cycles> &time : {row.total, row.self, row.mean, row.min, row.max, row.p50, row.p99}) {
            cells.append(durationText(time, rate));
        }
        if (anyBudget && (hasBudget(row) || row.openFor.value)) {
            cells.append(hasBudget(row) ? countText(row.misses) : QString());
        }
        if (row.openFor.value) {
            cells.append(durationText(row.openFor, rate));
        }
        lines.push_back(cells);
    }
    return alignColumns(std::move(lines));
}

} // namespace cyclesight::cli

#include "decoders/console/table_splitting.h"

#include <QHash>

#include <map>

namespace cyclesight::console {
namespace {

/// How often most names occur. The lower count wins a tie.
int usualCount(const QHash<QString, int> &counts)
{
    std::map<int, int> namesByCount;
    for (const int count : counts) {
        ++namesByCount[count];
    }
    return std::ranges::max_element(namesByCount, {}, [](const auto &entry) { return entry.second; })->first;
}

/// Whether the rows are one table and the start of the next: the first name comes again, and no new name after it.
bool endsInNextTable(const PatternRows &rows, qsizetype names)
{
    const auto distinct = static_cast<std::size_t>(names);
    return distinct > 1 && distinct < rows.size() && rows[distinct].name() == rows.front().name() &&
           std::none_of(rows.begin() + 1, rows.begin() + names,
                        [&](const PatternRow &row) { return row.name() == rows.front().name(); });
}

} // namespace

std::vector<PatternRows> splitIntoTables(PatternRows rows)
{
    if (rows.empty()) {
        return {};
    }
    QHash<QString, int> counts;
    for (const PatternRow &row : rows) {
        ++counts[row.name()];
    }
    const int usual = usualCount(counts);
    const bool noneShared = usual == 1 && endsInNextTable(rows, counts.size());
    // Among several tables, the first or the last may be cut.
    const int missing = usual > 2 ? 1 : 0;
    std::vector<PatternRows> tables(1);
    QHash<QString, int> inTable;
    for (PatternRow &row : rows) {
        if (inTable.value(row.name()) >= (noneShared ? 1 : std::max((counts.value(row.name()) + missing) / usual, 1))) {
            tables.emplace_back();
            inTable.clear();
        }
        ++inTable[row.name()];
        tables.back().push_back(std::move(row));
    }
    return tables;
}

void numberSharedNames(PatternRows &table)
{
    std::vector<PatternRow *> order;
    for (PatternRow &row : table) {
        order.push_back(&row);
    }
    std::ranges::stable_sort(order, std::greater(), [](const PatternRow *row) {
        const auto *task = std::get_if<TaskFigures>(&row->figures);
        return task != nullptr && !task->perInterval ? task->ticks.value_or(0) : 0;
    });
    QHash<QString, int> counts;
    for (PatternRow *row : order) {
        if (const int number = ++counts[row->name()]; number > 1) {
            row->name() += QStringLiteral(" (%1)").arg(number);
        }
    }
}

} // namespace cyclesight::console

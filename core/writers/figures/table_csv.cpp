#include "writers/figures/table_csv.h"

#include "model/cancellation.h"
#include "writers/output/csv_cells.h"

namespace cyclesight {

std::string countersAsCsv(std::span<const CounterRow> rows, const ClockRate &rate)
{
    std::string csv = "name" + fieldCells(counterFields({}, rate), &Field::name) + ",estimated\n";
    for (const CounterRow &row : rows) {
        throwIfCancelled();
        const Fields fields = counterFields(row, rate);
        csv += textCell(row.name) + fieldCells(fields, &Field::number) + ',' + estimatedCell(fields) + '\n';
    }
    return csv;
}

std::string comparisonAsCsv(const CounterComparison &comparison, const ClockRate &rate)
{
    Fields fields = comparisonFields(comparison);
    appendMeans(fields, "before_", comparison.first, rate);
    appendMeans(fields, "after_", comparison.second, rate);
    return "name,before_name,verdict" + fieldCells(fields, &Field::name) + ",estimated\n" +
           textCell(comparison.second.name) + ',' + textCell(comparison.first.name) + ',' + verdictOf(comparison) +
           fieldCells(fields, &Field::number) + ',' + estimatedCell(fields) + '\n';
}

} // namespace cyclesight

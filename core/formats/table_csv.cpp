#include "formats/table_csv.h"

#include "formats/csv_cells.h"

namespace cyclesight {
namespace {

void appendMeans(Fields &fields, const std::string &prefix, const CounterRow &row, const ClockRate &rate)
{
    for (Field &field : counterFields(row, rate)) {
        if (field.name.starts_with("mean_")) {
            field.name.insert(0, prefix);
            fields.push_back(std::move(field));
        }
    }
}

} // namespace

std::string countersAsCsv(std::span<const CounterRow> rows, const ClockRate &rate)
{
    std::string csv = "name" + joined(counterFields({}, rate), &Field::name) + ",estimated\n";
    for (const CounterRow &row : rows) {
        const Fields fields = counterFields(row, rate);
        csv += textCell(row.name) + joined(fields, &Field::number) + ',' + estimatedCell(fields) + '\n';
    }
    return csv;
}

std::string comparisonAsCsv(const CounterComparison &comparison, const ClockRate &rate)
{
    Fields fields = comparisonFields(comparison);
    appendMeans(fields, "before_", comparison.first, rate);
    appendMeans(fields, "after_", comparison.second, rate);
    return "name,before_name,verdict" + joined(fields, &Field::name) + ",estimated\n" +
           textCell(comparison.second.name) + ',' + textCell(comparison.first.name) + ',' + verdictOf(comparison) +
           joined(fields, &Field::number) + ',' + estimatedCell(fields) + '\n';
}

} // namespace cyclesight

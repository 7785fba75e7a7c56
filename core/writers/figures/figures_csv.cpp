#include "writers/figures/figures_csv.h"

#include "model/cancellation.h"
#include "text/comparison_text.h"
#include "writers/figures/figure_fields.h"
#include "writers/output/csv_cells.h"

namespace cyclesight {
namespace {

std::string csvHeading(const std::string &firstCells, const Fields &fields, const Fields &later = {})
{
    return firstCells + fieldCells(fields, &Field::name) + ",estimated" + fieldCells(later, &Field::name) + '\n';
}

/// The cell between `fields` and `later` names those of them that are estimates.
std::string csvRow(const std::string &firstCells, const Fields &fields, const Fields &later = {})
{
    throwIfCancelled();
    std::string estimated;
    for (const Fields *list : {&fields, &later}) {
        for (const Field &field : *list) {
            if (field.estimated) {
                estimated += (estimated.empty() ? "" : " ") + field.name;
            }
        }
    }
    return firstCells + fieldCells(fields, &Field::number) + ',' + estimated + fieldCells(later, &Field::number) + '\n';
}

std::string verdictCell(Verdict verdict)
{
    return ',' + std::string(verdictName(verdict));
}

Fields withBothMeans(Fields fields, const CounterRow &before, const CounterRow &after, const ClockRate &rate)
{
    for (const auto &[prefix, mean] : {std::pair("before_", before.mean), std::pair("after_", after.mean)}) {
        fields.push_back(fieldOf(prefix + std::string("mean_us"), inMicroseconds(mean, rate)));
        fields.push_back(fieldOf(prefix + std::string("mean_cycles"), inCycles(mean, rate)));
    }
    return fields;
}

} // namespace

std::string countersAsCsv(std::span<const CounterRow> rows, const ClockRate &rate)
{
    std::string csv = csvHeading("name", counterFields({}, rate), laterCounterFields({}, rate));
    for (const CounterRow &row : rows) {
        csv += csvRow(textCell(row.name), counterFields(row, rate), laterCounterFields(row, rate));
    }
    return csv;
}

std::string comparisonAsCsv(const CounterComparison &comparison, const ClockRate &rate)
{
    const Fields fields = withBothMeans(comparisonFields(comparison), comparison.first, comparison.second, rate);
    const std::string names = textCell(comparison.second.name) + ',' + textCell(comparison.first.name);
    return csvHeading("name,before_name,verdict", fields) + csvRow(names + verdictCell(comparison.verdict()), fields);
}

std::string runComparisonAsCsv(const RunComparison &comparison)
{
    const auto fieldsOf = [&](const CounterChange &change) {
        return withBothMeans(changeFields(change), change.before.value_or(CounterRow{}),
                             change.after.value_or(CounterRow{}), comparison.rate);
    };
    std::string csv = csvHeading("name,verdict", fieldsOf({}), laterChangeFields({}));
    for (const CounterChange &change : comparison.counters) {
        csv += csvRow(textCell(change.name) + verdictCell(change.judgement.verdict), fieldsOf(change),
                      laterChangeFields(change));
    }
    return csv;
}

} // namespace cyclesight

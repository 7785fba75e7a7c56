#include "formats/table_csv.h"

#include "formats/fields.h"

#include <csv.h>

namespace cyclesight {
namespace {

std::string textCell(const std::string &name)
{
    std::string text = validUtf8(name);
    const std::size_t first = text.find_first_not_of(' ');
    if (first != std::string::npos && std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos) {
        text.insert(0, "'");
    }
    std::string cell(csv_write(nullptr, 0, text.data(), text.size()), '\0');
    csv_write(cell.data(), cell.size(), text.data(), text.size());
    return cell;
}

/// Each with a comma in front.
std::string joined(const Fields &fields, std::string Field::*part)
{
    std::string cells;
    for (const Field &field : fields) {
        cells += ',' + field.*part;
    }
    return cells;
}

std::string estimatedCell(const Fields &fields)
{
    std::string names;
    for (const Field &field : fields) {
        if (field.estimated) {
            names += (names.empty() ? "" : " ") + field.name;
        }
    }
    return names;
}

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

#include "formats/run_changes.h"

#include "analysis/compare/change_text.h"
#include "analysis/size/usage.h"
#include "formats/csv_cells.h"
#include "formats/json_writer.h"

namespace cyclesight {
namespace {

Fields changeFields(const CounterChange &change)
{
    const auto field = [](const char *name, const Figure<double> &figure) {
        return Field{name, figure.value ? numberText(*figure.value) : "", figure.value && figure.estimated};
    };
    const std::optional<RatioInterval> &interval = change.judgement.interval;
    const FigureChanges &changes = change.changes;
    return {field("ratio", {change.judgement.ratio, changes.mean.estimated}),
            {"ratio_low", interval ? numberText(interval->low) : ""},
            {"ratio_high", interval ? numberText(interval->high) : ""},
            field("mean_change", changes.mean),
            field("p50_change", changes.p50),
            field("p99_change", changes.p99),
            field("max_change", changes.max),
            field("share_change", changes.share)};
}

Fields changeAndMeanFields(const CounterChange &change, const ClockRate &rate)
{
    Fields fields = changeFields(change);
    for (const auto &[prefix, row] : {std::pair{"before_", change.before}, {"after_", change.after}}) {
        for (const Field &field : counterFields(row.value_or(CounterRow{}), rate)) {
            if (field.name.starts_with("mean_")) {
                fields.push_back({prefix + field.name, field.number, field.estimated});
            }
        }
    }
    return fields;
}

void writeSide(JsonWriter &json, const char *key, const std::optional<CounterRow> &row, const ClockRate &rate)
{
    json.Key(key);
    if (!row) {
        json.Null();
        return;
    }
    json.StartObject();
    writeEntry(json, row->name, counterFields(*row, rate));
    json.EndObject();
}

} // namespace

std::string runComparisonAsJson(const RunComparison &comparison)
{
    Fields sizes{{"flash_change_bytes"}, {"ram_change_bytes"}};
    if (const auto [before, after] = buildsOf(comparison); before != nullptr) {
        const Usage change = usageOf(*after) - usageOf(*before);
        sizes[0].number = std::to_string(change.flash);
        sizes[1].number = std::to_string(change.ram);
    }
    return jsonDocument(sizes, comparison.warnings, [&](JsonWriter &json) {
        json.Key("counters");
        json.StartArray();
        for (const CounterChange &change : comparison.counters) {
            json.StartObject();
            writeEntry(json, change.name, changeFields(change));
            json.Key("verdict");
            writeText(json, std::string(verdictName(change.judgement.verdict)));
            writeSide(json, "before", change.before, comparison.rate);
            writeSide(json, "after", change.after, comparison.rate);
            json.EndObject();
        }
        json.EndArray();
    });
}

std::string runComparisonAsCsv(const RunComparison &comparison)
{
    std::string csv = "name,verdict" + joined(changeAndMeanFields({}, {}), &Field::name) + ",estimated\n";
    for (const CounterChange &change : comparison.counters) {
        const Fields fields = changeAndMeanFields(change, comparison.rate);
        csv += textCell(change.name) + ',' + std::string(verdictName(change.judgement.verdict)) +
               joined(fields, &Field::number) + ',' + estimatedCell(fields) + '\n';
    }
    return csv;
}

} // namespace cyclesight

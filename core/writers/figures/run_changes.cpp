#include "writers/figures/run_changes.h"

#include "analysis/size/usage.h"
#include "text/change_text.h"
#include "writers/output/csv_cells.h"
#include "writers/output/json_writer.h"

namespace cyclesight {
namespace {

Fields changeFields(const CounterChange &change)
{
    const std::optional<RatioInterval> &interval = change.judgement.interval;
    const FigureChanges &changes = change.changes;
    return {fieldOf("ratio", {change.judgement.ratio, changes.mean.estimated}),
            {"ratio_low", interval ? numberText(interval->low) : ""},
            {"ratio_high", interval ? numberText(interval->high) : ""},
            fieldOf("mean_change", changes.mean),
            fieldOf("p50_change", changes.p50),
            fieldOf("p99_change", changes.p99),
            fieldOf("max_change", changes.max),
            fieldOf("share_change", changes.share)};
}

Fields changeAndMeanFields(const CounterChange &change, const ClockRate &rate)
{
    Fields fields = changeFields(change);
    appendMeans(fields, "before_", change.before.value_or(CounterRow{}), rate);
    appendMeans(fields, "after_", change.after.value_or(CounterRow{}), rate);
    return fields;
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
        writeList(json, "counters", comparison.counters, [&](const CounterChange &change) {
            writeEntry(json, change.name, changeFields(change));
            json.Key("verdict");
            writeText(json, std::string(verdictName(change.judgement.verdict)));
            writeCounter(json, "before", change.before, comparison.rate);
            writeCounter(json, "after", change.after, comparison.rate);
        });
    });
}

std::string runComparisonAsCsv(const RunComparison &comparison)
{
    std::string csv = "name,verdict" + fieldCells(changeAndMeanFields({}, {}), &Field::name) + ",estimated\n";
    for (const CounterChange &change : comparison.counters) {
        const Fields fields = changeAndMeanFields(change, comparison.rate);
        csv += textCell(change.name) + ',' + std::string(verdictName(change.judgement.verdict)) +
               fieldCells(fields, &Field::number) + ',' + estimatedCell(fields) + '\n';
    }
    return csv;
}

} // namespace cyclesight

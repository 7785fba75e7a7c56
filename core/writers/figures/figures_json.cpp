#include "writers/figures/figures_json.h"

#include "analysis/size/usage.h"
#include "analysis/stats/counter_cores.h"
#include "analysis/stats/kernel_rows.h"
#include "text/comparison_text.h"
#include "text/profile_text.h"
#include "text/warning_text.h"
#include "writers/figures/figure_fields.h"
#include "writers/output/json_writer.h"

#include <algorithm>
#include <array>

namespace cyclesight {
namespace {

/// The members that every entry of a list of figures has: its name, the fields, and which of them are estimates.
void writeEntry(JsonWriter &json, const std::string &name, const Fields &fields)
{
    json.Key("name");
    writeText(json, name);
    writeFields(json, fields);
    json.Key("estimated");
    json.StartArray();
    for (const Field &field : fields) {
        if (field.estimated) {
            writeText(json, field.name);
        }
    }
    json.EndArray();
}

void writeCounter(JsonWriter &json, const CounterRow &row, const ClockRate &rate)
{
    Fields fields = counterFields(row, rate);
    std::ranges::move(laterCounterFields(row, rate), std::back_inserter(fields));
    writeEntry(json, row.name, fields);
}

/// Two counters and two runs are compared in the same form.
void writeVerdictAndSides(JsonWriter &json, Verdict verdict, const std::optional<CounterRow> &before,
                          const std::optional<CounterRow> &after, const ClockRate &rate)
{
    json.Key("verdict");
    writeText(json, std::string(verdictName(verdict)));
    for (const auto &[key, row] : {std::pair("before", &before), std::pair("after", &after)}) {
        json.Key(key);
        if (const std::optional<CounterRow> &side = *row) {
            json.StartObject();
            writeCounter(json, *side, rate);
            json.EndObject();
        } else {
            json.Null();
        }
    }
}

} // namespace

std::string statsAsJson(const Session &session, const Table &table, const QStringList &warnings)
{
    const bool rateKnown = table.rate.cyclesKnown && table.rate.secondsKnown;
    const Fields summary = {{"clock_hz", rateKnown ? numberText(table.rate.hz) : ""},
                            {"boots", std::to_string(session.status().boots)},
                            {"spans_lost", std::to_string(table.spansLost)},
                            {"frames_damaged", std::to_string(session.status().link.framesDamaged)}};
    const CounterCores cores(session);
    return jsonDocument(summary, warnings, [&](JsonWriter &json) {
        writeList(json, "counters", table.rows, [&](const CounterRow &row) {
            writeCounter(json, row, table.rate);
            json.Key("cores");
            json.StartArray();
            for (const unsigned core : cores.of(row.id)) {
                json.Uint(core);
            }
            json.EndArray();
        });
        writeList(json, "tasks", table.tasks,
                  [&](const TaskRow &task) { writeEntry(json, task.name, taskFields(task, table.rate)); });
        std::vector<ObjectRow> locks = table.objects;
        std::vector<ObjectRow> queues = table.objects;
        std::erase_if(locks, [](const ObjectRow &row) { return !row.latest.isLock; });
        std::erase_if(queues, [](const ObjectRow &row) { return row.latest.kind != ObjectKind::Queue; });
        writeList(json, "locks", locks,
                  [&](const ObjectRow &row) { writeEntry(json, objectName(row.latest), lockFields(row, table.rate)); });
        writeList(json, "queues", queues, [&](const ObjectRow &row) {
            writeEntry(json, objectName(row.latest), queueFields(row, table.rate));
        });
    });
}

std::string comparisonAsJson(const CounterComparison &comparison, const ClockRate &rate, const QStringList &warnings)
{
    return jsonDocument({}, warnings, [&](JsonWriter &json) {
        writeList(json, "counters", std::array{comparison}, [&](const CounterComparison &pair) {
            writeEntry(json, pair.second.name, comparisonFields(pair));
            writeVerdictAndSides(json, pair.verdict(), pair.first, pair.second, rate);
        });
    });
}

namespace {

void writeFunctionChanges(JsonWriter &json, const std::vector<FunctionChange> &functions)
{
    writeList(json, "functions", functions, [&](const FunctionChange &change) {
        json.Key("name");
        writeText(json, fullFunctionName(change.function).toStdString());
        json.Key("file");
        if (change.file.empty()) {
            json.Null();
        } else {
            writeText(json, change.file);
        }
        json.Key("verdict");
        writeText(json, std::array{"grew", "shrank", "same"}.at(indexOf(change.verdict)));
        writeFields(json, {{"self_share_before", numberText(change.before.share)},
                           {"self_share_after", numberText(change.after.share)},
                           {"self_share_change", numberText(change.change.share)},
                           {"change_margin", numberText(change.change.margin)}});
    });
}

} // namespace

std::string runComparisonAsJson(const RunComparison &comparison, const std::vector<FunctionChange> &functions)
{
    Fields sizes{{"flash_change_bytes"}, {"ram_change_bytes"}};
    if (const auto [before, after] = buildsOf(comparison); before != nullptr) {
        const Usage change = usageOf(*after) - usageOf(*before);
        sizes[0].number = std::to_string(change.flash);
        sizes[1].number = std::to_string(change.ram);
    }
    sizes.push_back(fieldOf("load_before", comparison.load.before));
    sizes.push_back(fieldOf("load_after", comparison.load.after));
    return jsonDocument(sizes, warningTexts(comparison.warnings), [&](JsonWriter &json) {
        writeList(json, "counters", comparison.counters, [&](const CounterChange &change) {
            Fields fields = changeFields(change);
            std::ranges::move(laterChangeFields(change), std::back_inserter(fields));
            writeEntry(json, change.name, fields);
            writeVerdictAndSides(json, change.judgement.verdict, change.before, change.after, comparison.rate);
        });
        writeList(json, "tasks", comparison.tasks, [&](const ShareChange &task) {
            writeEntry(json, task.name, {fieldOf("share_before", task.before), fieldOf("share_after", task.after)});
        });
        writeFunctionChanges(json, functions);
    });
}

} // namespace cyclesight

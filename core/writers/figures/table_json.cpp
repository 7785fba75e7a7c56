#include "writers/figures/table_json.h"

#include "writers/output/json_writer.h"

namespace cyclesight {

std::string statsAsJson(const Session &session, const Table &table, const std::vector<Warning> &warnings)
{
    const bool rateKnown = table.rate.cyclesKnown && table.rate.secondsKnown;
    const Fields summary = {{"clock_hz", rateKnown ? numberText(table.rate.hz) : ""},
                            {"boots", std::to_string(session.status().boots)},
                            {"spans_lost", std::to_string(table.spansLost)},
                            {"frames_damaged", std::to_string(session.status().link.framesDamaged)}};
    return jsonDocument(summary, warnings, [&](JsonWriter &json) {
        writeList(json, "counters", table.rows,
                  [&](const CounterRow &row) { writeEntry(json, row.name, counterFields(row, table.rate)); });
        writeList(json, "tasks", table.tasks,
                  [&](const TaskRow &task) { writeEntry(json, task.name, taskFields(task)); });
    });
}

std::string comparisonAsJson(const CounterComparison &comparison, const ClockRate &rate,
                             const std::vector<Warning> &warnings)
{
    return jsonDocument({}, warnings, [&](JsonWriter &json) {
        json.Key("counters");
        json.StartArray();
        json.StartObject();
        writeEntry(json, comparison.second.name, comparisonFields(comparison));
        json.Key("verdict");
        writeText(json, verdictOf(comparison));
        writeCounter(json, "before", comparison.first, rate);
        writeCounter(json, "after", comparison.second, rate);
        json.EndObject();
        json.EndArray();
    });
}

} // namespace cyclesight

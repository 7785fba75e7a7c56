#include "formats/table_json.h"

#include "formats/json_writer.h"

namespace cyclesight {
namespace {

void writeCounter(JsonWriter &json, const CounterRow &row, const ClockRate &rate)
{
    json.StartObject();
    writeEntry(json, row.name, counterFields(row, rate));
    json.EndObject();
}

} // namespace

std::string statsAsJson(const Session &session, const Table &table, const std::vector<Warning> &warnings)
{
    const bool rateKnown = table.rate.cyclesKnown && table.rate.secondsKnown;
    const Fields summary = {{"clock_hz", rateKnown ? numberText(table.rate.hz) : ""},
                            {"boots", std::to_string(session.status().boots)},
                            {"spans_lost", std::to_string(table.spansLost)},
                            {"frames_damaged", std::to_string(session.status().link.framesDamaged)}};
    return jsonDocument(summary, warnings, [&](JsonWriter &json) {
        json.Key("counters");
        json.StartArray();
        for (const CounterRow &row : table.rows) {
            writeCounter(json, row, table.rate);
        }
        json.EndArray();
        json.Key("tasks");
        json.StartArray();
        for (const TaskRow &task : table.tasks) {
            json.StartObject();
            writeEntry(json, task.name, taskFields(task));
            json.EndObject();
        }
        json.EndArray();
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
        json.Key("before");
        writeCounter(json, comparison.first, rate);
        json.Key("after");
        writeCounter(json, comparison.second, rate);
        json.EndObject();
        json.EndArray();
    });
}

} // namespace cyclesight

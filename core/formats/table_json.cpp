#include "formats/table_json.h"

#include "formats/fields.h"

#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

namespace cyclesight {
namespace {

using JsonWriter = rapidjson::PrettyWriter<rapidjson::StringBuffer>;

void writeText(JsonWriter &json, const std::string &text)
{
    const std::string valid = validUtf8(text);
    json.String(valid.data(), static_cast<rapidjson::SizeType>(valid.size()));
}

void writeFields(JsonWriter &json, const Fields &fields)
{
    for (const Field &field : fields) {
        writeText(json, field.name);
        if (field.number.empty()) {
            json.Null();
        } else {
            json.RawValue(field.number.data(), field.number.size(), rapidjson::kNumberType);
        }
    }
}

/// The members that every entry of a list has.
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
    json.StartObject();
    writeEntry(json, row.name, counterFields(row, rate));
    json.EndObject();
}

/// An object that starts with `fields` and the warnings, and goes on with what `writeRest` writes.
std::string jsonDocument(const Fields &fields, const std::vector<Warning> &warnings,
                         const std::function<void(JsonWriter &)> &writeRest)
{
    rapidjson::StringBuffer buffer;
    JsonWriter json(buffer);
    json.SetIndent(' ', 2);
    json.StartObject();
    writeFields(json, fields);
    json.Key("warnings");
    json.StartArray();
    for (const Warning &warning : warnings) {
        writeText(json, warning.text.toStdString());
    }
    json.EndArray();
    writeRest(json);
    json.EndObject();
    return std::string(buffer.GetString(), buffer.GetSize()) + '\n';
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
            writeEntry(json, task.name, taskFields(task, table.rate));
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

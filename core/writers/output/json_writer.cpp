#include "writers/output/json_writer.h"

namespace cyclesight {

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

void writeCounter(JsonWriter &json, const char *key, const std::optional<CounterRow> &row, const ClockRate &rate)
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

} // namespace cyclesight

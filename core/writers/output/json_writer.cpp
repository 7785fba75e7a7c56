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
        } else if (field.isWord) {
            writeText(json, field.number);
        } else {
            json.RawValue(field.number.data(), field.number.size(), rapidjson::kNumberType);
        }
    }
}

std::string jsonDocument(const Fields &fields, const QStringList &warnings,
                         const std::function<void(JsonWriter &)> &writeRest)
{
    rapidjson::StringBuffer buffer;
    JsonWriter json(buffer);
    json.SetIndent(' ', 2);
    json.StartObject();
    writeFields(json, fields);
    json.Key("warnings");
    json.StartArray();
    for (const QString &warning : warnings) {
        writeText(json, warning.toStdString());
    }
    json.EndArray();
    writeRest(json);
    json.EndObject();
    return std::string(buffer.GetString(), buffer.GetSize()) + '\n';
}

} // namespace cyclesight

#pragma once

#include "analysis/stats/health.h"
#include "writers/output/fields.h"

#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

/// What the commands' JSON documents share.
namespace cyclesight {

using JsonWriter = rapidjson::PrettyWriter<rapidjson::StringBuffer>;

void writeText(JsonWriter &json, const std::string &text);
void writeFields(JsonWriter &json, const Fields &fields);
/// The members that every entry of a list of figures has: its name, the fields, and which of them are estimates.
void writeEntry(JsonWriter &json, const std::string &name, const Fields &fields);

/// A counter's entry as an object under that key, or null.
void writeCounter(JsonWriter &json, const char *key, const std::optional<CounterRow> &row, const ClockRate &rate);

/// Writes a list of objects, each with `writeMembers(item)`.
template <typename Item, typename WriteMembers>
void writeList(JsonWriter &json, const char *key, const std::vector<Item> &items, WriteMembers writeMembers)
{
    json.Key(key);
    json.StartArray();
    for (const Item &item : items) {
        json.StartObject();
        writeMembers(item);
        json.EndObject();
    }
    json.EndArray();
}

/// An object that starts with `fields` and the warnings, and goes on with what `writeRest` writes.
std::string jsonDocument(const Fields &fields, const std::vector<Warning> &warnings,
                         const std::function<void(JsonWriter &)> &writeRest);

} // namespace cyclesight

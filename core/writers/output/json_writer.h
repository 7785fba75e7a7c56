#pragma once

#include "writers/output/fields.h"

#include <QStringList>

#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

#include <functional>

/// What the commands' JSON documents share.
namespace cyclesight {

using JsonWriter = rapidjson::PrettyWriter<rapidjson::StringBuffer>;

void writeText(JsonWriter &json, const std::string &text);
void writeFields(JsonWriter &json, const Fields &fields);

/// Writes a list of objects, each with `writeMembers(item)`.
template <typename Items, typename WriteMembers>
void writeList(JsonWriter &json, const char *key, const Items &items, WriteMembers writeMembers)
{
    json.Key(key);
    json.StartArray();
    for (const auto &item : items) {
        json.StartObject();
        writeMembers(item);
        json.EndObject();
    }
    json.EndArray();
}

/// An object that starts with `fields` and the warnings, and goes on with what `writeRest` writes.
std::string jsonDocument(const Fields &fields, const QStringList &warnings,
                         const std::function<void(JsonWriter &)> &writeRest);

} // namespace cyclesight

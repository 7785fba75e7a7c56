#pragma once

#include <QJsonArray>
#include <QJsonObject>
#include <QSet>

namespace cyclesight::test {

/// Adds each member's path, such as "counters.name".
inline void collectFields(const QJsonValue &value, const QString &prefix, QSet<QString> &fields)
{
    for (const auto element : value.toArray()) {
        collectFields(element, prefix, fields);
    }
    const QJsonObject object = value.toObject();
    for (const QString &key : object.keys()) {
        fields.insert(prefix + key);
        collectFields(object[key], prefix + key + '.', fields);
    }
}

} // namespace cyclesight::test

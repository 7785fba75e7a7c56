#include "decoders/systemview/event_names.h"

#include <QByteArray>
#include <QList>

#include <array>

namespace cyclesight::systemview {

void EventNames::name(Of kind, std::uint32_t number, std::string_view text)
{
    constexpr std::size_t longestName = 200;
    std::string wanted(text.substr(0, longestName));
    if (kind == Of::Task && !wanted.empty() && m_tasksByName.try_emplace(wanted, number).first->second != number) {
        wanted += " (" + addressOf(number) + ')';
    }
    if (Entry &entry = m_entries[placeOf(kind, number)]; entry.text != wanted && !wanted.empty()) {
        if (kind == Of::Task) {
            endTask(number);
        }
        entry = {wanted, std::nullopt};
    }
}

void EventNames::describe(std::string_view description)
{
    for (const QByteArray &item : QByteArray(description.data(), std::ssize(description)).split(',')) {
        const qsizetype equals = item.indexOf('=');
        bool isNumber = false;
        const std::uint32_t number = item.left(equals).trimmed().mid(2).toUInt(&isNumber);
        if (item.trimmed().startsWith("I#") && equals > 0 && isNumber) {
            name(Of::Interrupt, number, item.mid(equals + 1).trimmed().toStdString());
        }
    }
}

void EventNames::endTask(std::uint32_t task)
{
    const auto owner = m_tasksByName.find(textOf(Of::Task, task));
    if (owner != m_tasksByName.end() && owner->second == task) {
        m_tasksByName.erase(owner);
    }
}

record::Key EventNames::keyOf(Of kind, std::uint32_t number)
{
    using enum CounterKind;
    constexpr std::array kinds{Interrupt, Task, Task, Code, Latency, Code};
    std::optional<record::Key> &key = m_entries[placeOf(kind, number)].key;
    if (!key) {
        key = record::Key{m_keys++};
        for (Records &core : m_cores) {
            core.emplace_back(record::Name{*key, kinds[indexOf(kind)], textOf(kind, number)});
        }
        if (kind == Of::Idle) {
            m_idle = number == 0 ? key : m_idle;
            m_cores[number].emplace_back(record::TaskState{.key = *key, .idle = true});
        }
    }
    return *key;
}

std::string EventNames::textOf(Of kind, std::uint32_t number) const
{
    if (const auto entry = m_entries.find(placeOf(kind, number));
        entry != m_entries.end() && !entry->second.text.empty()) {
        return entry->second.text;
    }
    switch (kind) {
    case Of::Interrupt:
        return "ISR " + std::to_string(number);
    case Of::Task:
        return "task " + addressOf(number);
    case Of::Idle:
        return m_cores.size() == 1 ? "Idle" : "Idle " + std::to_string(number);
    case Of::Marker:
        return "marker " + std::to_string(number);
    case Of::AsyncMarker:
        return textOf(Of::Marker, number) + " (async)";
    case Of::Timer:
        break;
    }
    return "timer " + addressOf(number);
}

std::string EventNames::addressOf(std::uint32_t id) const
{
    return "0x" + QByteArray::number((id << m_idShift) + m_ramStart, 16).toStdString();
}

} // namespace cyclesight::systemview

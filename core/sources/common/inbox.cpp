#include "sources/common/inbox.h"

namespace cyclesight {
namespace {

std::size_t memoryOf(const Delivery &delivery)
{
    if (const auto *batch = std::get_if<RecordBatch>(&delivery)) {
        return sizeof(Delivery) + batch->records.size() * sizeof(Record) + batch->bytesRead;
    }
    const auto *chunk = std::get_if<Chunk>(&delivery);
    return sizeof(Delivery) + (chunk != nullptr ? static_cast<std::size_t>(chunk->bytes.size()) : 0);
}

} // namespace

Inbox::Inbox(std::size_t capacityBytes) : m_capacityBytes(capacityBytes) {}

void Inbox::put(Delivery delivery)
{
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, [this] { return m_closed || m_bytes < m_capacityBytes; });
    if (m_closed) {
        return;
    }
    m_bytes += memoryOf(delivery);
    m_deliveries.push_back(std::move(delivery));
    m_changed.notify_all();
}

std::optional<Delivery> Inbox::take(std::chrono::milliseconds timeout)
{
    std::unique_lock lock(m_mutex);
    m_changed.wait_for(lock, timeout, [this] { return m_closed || !m_deliveries.empty(); });
    std::optional<Delivery> delivery;
    if (!m_deliveries.empty()) {
        m_bytes -= memoryOf(m_deliveries.front());
        delivery.emplace(std::move(m_deliveries.front()));
        m_deliveries.pop_front();
        m_changed.notify_all();
    }
    return delivery;
}

std::chrono::system_clock::time_point Inbox::takenUntil(std::chrono::system_clock::time_point now) const
{
    const std::lock_guard lock(m_mutex);
    for (const Delivery &delivery : m_deliveries) {
        if (const auto *chunk = std::get_if<Chunk>(&delivery)) {
            return chunk->arrival.value_or(now);
        }
        if (const auto *batch = std::get_if<RecordBatch>(&delivery)) {
            return batch->arrival;
        }
    }
    return now;
}

void Inbox::close()
{
    const std::lock_guard lock(m_mutex);
    m_closed = true;
    m_changed.notify_all();
}

bool Inbox::drained() const
{
    const std::lock_guard lock(m_mutex);
    return m_closed && m_deliveries.empty();
}

} // namespace cyclesight

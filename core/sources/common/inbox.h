#pragma once

#include "model/records.h"
#include "sources/common/link.h"

#include <QByteArray>

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <variant>

namespace cyclesight {

struct Chunk {
    QByteArray bytes;
    std::optional<std::chrono::system_clock::time_point> arrival; ///< Unset for bytes that were not read as they came.
};

/// From a source that holds a dialogue with its peer, and so has no stream of bytes to decode.
struct RecordBatch {
    Records records;
    std::size_t bytesRead = 0; ///< To obtain them.
    std::chrono::system_clock::time_point arrival;
};

using Delivery = std::variant<Chunk, Link, RecordBatch>;

/// The bounded queue from a source's thread to the ingest thread. It keeps bytes and changes of the link in order, and
/// drops nothing while it is open: when it is full, the source waits.
class Inbox {
public:
    explicit Inbox(std::size_t capacityBytes = std::size_t{16} << 20);

    void put(Delivery delivery);
    /// The oldest delivery, or nothing if none comes in time or the inbox is closed and empty.
    std::optional<Delivery> take(std::chrono::milliseconds timeout);
    /// When the oldest waiting delivery arrived, or else `now`. What has been taken tells of no later time.
    std::chrono::system_clock::time_point takenUntil(std::chrono::system_clock::time_point now) const;
    /// Refuses later deliveries, and so frees a source that waits.
    void close();
    /// Closed, with nothing left to take.
    bool drained() const;

private:
    const std::size_t m_capacityBytes;
    mutable std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<Delivery> m_deliveries;
    std::size_t m_bytes = 0;
    bool m_closed = false;
};

} // namespace cyclesight

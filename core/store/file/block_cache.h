#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace cyclesight {

/// Decoded blocks, up to a cap; the one unused for longest goes first. Any thread may use it.
class BlockCache {
public:
    std::shared_ptr<const void> find(std::int64_t key);
    void insert(std::int64_t key, std::shared_ptr<const void> block, std::size_t bytes);

private:
    static constexpr std::size_t capBytes = 64 << 20;

    struct Entry {
        std::int64_t key;
        std::shared_ptr<const void> block;
        std::size_t bytes;
    };

    std::mutex m_mutex;
    std::list<Entry> m_newestFirst;
    std::unordered_map<std::int64_t, std::list<Entry>::iterator> m_byKey;
    std::size_t m_bytes = 0;
};

} // namespace cyclesight

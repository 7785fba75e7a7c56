#include "store/file/block_cache.h"

namespace cyclesight {

std::shared_ptr<const void> BlockCache::findAny(const Key &key)
{
    const std::lock_guard lock(m_mutex);
    const auto found = m_byKey.find(key);
    if (found == m_byKey.end()) {
        return nullptr;
    }
    m_newestFirst.splice(m_newestFirst.begin(), m_newestFirst, found->second);
    return found->second->content;
}

bool BlockCache::isEmpty()
{
    const std::lock_guard lock(m_mutex);
    return m_byKey.empty();
}

void BlockCache::insert(const Key &key, std::shared_ptr<const void> content, std::size_t bytes)
{
    const std::lock_guard lock(m_mutex);
    if (const auto old = m_byKey.find(key); old != m_byKey.end()) {
        m_bytes -= old->second->bytes;
        m_newestFirst.erase(old->second);
    }
    m_newestFirst.push_front({key, std::move(content), bytes});
    m_byKey[key] = m_newestFirst.begin();
    for (m_bytes += bytes; m_bytes > capBytes; m_newestFirst.pop_back()) {
        m_bytes -= m_newestFirst.back().bytes;
        m_byKey.erase(m_newestFirst.back().key);
    }
}

} // namespace cyclesight

#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace cyclesight {

/// What was decoded or worked out from blocks, up to a cap. The entry that was unused for longest goes first. Any
/// thread may use it.
class BlockCache {
public:
    /// Each kind has one C++ type.
    enum class Kind : std::uint8_t { Items, Directory, Part, Sections, RunningTotals, BootEnd };

    struct Key {
        std::int64_t block = 0;
        Kind kind = Kind::Items;
        std::uint32_t detail = 0; ///< The number of a part, or the bits of sections.

        bool operator==(const Key &) const = default;
    };

    template <typename Content>
    std::shared_ptr<const Content> find(const Key &key)
    {
        return std::static_pointer_cast<const Content>(findAny(key));
    }
    bool isEmpty();
    /// Replaces what the key had. `bytes` is about how much memory the content takes.
    void insert(const Key &key, std::shared_ptr<const void> content, std::size_t bytes);

private:
    static constexpr std::size_t capBytes = 64 << 20;

    struct Entry {
        Key key;
        std::shared_ptr<const void> content;
        std::size_t bytes = 0;
    };
    struct KeyHash {
        std::size_t operator()(const Key &key) const
        {
            return static_cast<std::size_t>(key.block) * 1021 + key.detail * std::size_t{7} +
                   static_cast<std::size_t>(key.kind);
        }
    };

    std::shared_ptr<const void> findAny(const Key &key);

    std::mutex m_mutex;
    std::list<Entry> m_newestFirst;
    std::unordered_map<Key, std::list<Entry>::iterator, KeyHash> m_byKey;
    std::size_t m_bytes = 0;
};

} // namespace cyclesight

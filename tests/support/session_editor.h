#pragma once

#include "store/file/block_tables.h"
#include "store/read/session.h"

namespace cyclesight::test {

/// Makes sessions that no recorder would write, whose checksums and compression are nevertheless right.
class SessionEditor {
public:
    /// An edit is this many bytes: the block, the kind of change, two for the place, and eight of new content.
    static constexpr std::size_t editBytes = 12;

    /// Starts from that session file or, without one, from the session of writeVariedSession.
    explicit SessionEditor(std::filesystem::path file = {});

    std::size_t blockCount() const { return m_blocks.size(); }
    /// Any bytes are a list of edits, and none leave the session as it is. Throws InputError as openSession does.
    Session open(std::span<const std::uint8_t> edits);

private:
    struct Block {
        std::int64_t key = 0;
        Extent extent;
        Bytes content;            ///< Not compressed. Empty for a block that is removed.
        std::vector<Bytes> parts; ///< Of a summary. Not compressed.
    };

    Database m_original{{}, true};
    int m_formatVersion = 0;
    std::vector<Block> m_blocks;
};

} // namespace cyclesight::test

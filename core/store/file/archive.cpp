#include "store/file/archive.h"

#include "store/file/reused.h"

#include <zstd.h>

#include <memory>
#include <stdexcept>

namespace cyclesight {

struct ZstdCompressor {
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(), ZSTD_freeCCtx};
};

struct ZstdDecompressor {
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

Bytes compress(std::span<const Bytes> parts)
{
    const Reused<ZstdCompressor> compressor;
    const auto &context = compressor->context;
    std::size_t size = 0;
    std::size_t bound = 0;
    for (const Bytes &part : parts) {
        size += part.size();
        bound += ZSTD_compressBound(part.size());
    }
    ZSTD_CCtx_reset(context.get(), ZSTD_reset_session_only);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setPledgedSrcSize(context.get(), size);

    Bytes frame(bound);
    ZSTD_outBuffer output{frame.data(), frame.size(), 0};
    for (const Bytes &part : parts) {
        ZSTD_inBuffer input{part.data(), part.size(), 0};
        const ZSTD_EndDirective directive = &part == &parts.back() ? ZSTD_e_end : ZSTD_e_flush;
        if (ZSTD_compressStream2(context.get(), &output, &input, directive) != 0) {
            throw std::logic_error("zstd did not fit a block into its own bound");
        }
    }
    frame.resize(output.pos);
    return frame;
}

Bytes decompress(std::span<const std::uint8_t> frame)
{
    const Reused<ZstdDecompressor> decompressor;
    const auto &context = decompressor->context;
    constexpr unsigned long long largestBlock = 256 << 20;
    // zstd's two error values are larger still.
    const unsigned long long size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    BlockReader::require(size <= largestBlock);
    Bytes bytes(size);
    BlockReader::require(ZSTD_decompressDCtx(context.get(), bytes.data(), size, frame.data(), frame.size()) == size);
    return bytes;
}

void BlockWriter::nest(const BlockWriter &other)
{
    for (std::size_t revision = 0; revision <= other.m_revisions.size(); ++revision) {
        const Bytes &piece = (revision == 0 ? other.m_output : other.m_revisions[revision - 1]).bytes;
        // The lowest bit tells whether another revision follows.
        varint(piece.size() << 1 | (revision < other.m_revisions.size() ? 1 : 0));
        m_output.bytes.insert(m_output.bytes.end(), piece.begin(), piece.end());
    }
}

BlockReader BlockReader::nested(Seconds near)
{
    std::uint64_t header = varint();
    BlockReader reader(take(header >> 1), m_formatVersion);
    reader.m_input.lastMoment = std::bit_cast<std::uint64_t>(near.count());
    while ((header & 1) != 0) {
        constexpr std::size_t maxRevisions = 1000;
        require(reader.m_revisions.size() < maxRevisions);
        header = varint();
        const std::span<const std::uint8_t> piece = take(header >> 1);
        reader.m_revisions.push_back({piece.data(), piece.data() + piece.size()});
    }
    return reader;
}

} // namespace cyclesight

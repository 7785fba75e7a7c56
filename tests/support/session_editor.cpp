#include "support/session_editor.h"

#include "store/file/session_file.h"
#include "store/file/summary_codec.h"
#include "store/read/stored_session.h"
#include "support/varied_session.h"

#include <QTemporaryDir>

namespace cyclesight::test {
namespace {

enum class Change : std::uint8_t { Overwrite, Step, Insert, Erase, Number, Real, Extent, Remove, Count };

struct Edit {
    Change change{};
    std::size_t size = 0; ///< From 0 to 31; each change reads it in its own way.
    std::size_t place = 0;
    std::uint64_t bits = 0;
};

Edit editFrom(std::span<const std::uint8_t> bytes)
{
    constexpr auto changes = static_cast<std::size_t>(Change::Count);
    Edit edit{static_cast<Change>(bytes[1] % changes), bytes[1] / changes, bytes[2] * 256U + bytes[3]};
    for (const std::uint8_t byte : bytes.subspan(4)) {
        edit.bits = edit.bits << 8 | byte;
    }
    return edit;
}

double realOf(const Edit &edit)
{
    constexpr std::array extremes{0.0, -1.0, 0.5, 1e-300, 1e11, 1e19, 1e29, 1e300, HUGE_VAL, double{NAN}};
    return edit.size < 3 * extremes.size() ? extremes[edit.size % extremes.size()] : std::bit_cast<double>(edit.bits);
}

std::uint64_t numberOf(const Edit &edit)
{
    return edit.size == 0 ? UINT64_MAX : edit.bits >> (edit.size * 2);
}

void editExtent(Extent &extent, const Edit &edit)
{
    if (edit.place % 5 < 2) {
        (edit.place % 5 == 0 ? extent.firstItem : extent.items) = numberOf(edit);
    } else {
        *std::array{&extent.firstStart, &extent.firstEnd, &extent.lastEnd}[edit.place % 5 - 2] =
            Seconds(realOf(edit) * (edit.bits % 2 == 0 ? 1 : -1));
    }
}

void editContent(Bytes &content, const Edit &edit)
{
    const auto first = content.begin() + static_cast<std::ptrdiff_t>(edit.place % content.size());
    const auto endOfNumber = std::find_if(first, content.end() - 1, [](std::uint8_t byte) { return byte < 0x80; }) + 1;
    auto end = first + 1;
    BlockWriter replacement;
    switch (edit.change) {
    case Change::Overwrite:
        replacement.byte(static_cast<std::uint8_t>(edit.bits));
        break;
    case Change::Step:
        replacement.byte(static_cast<std::uint8_t>(*first + edit.size % 8 - 4));
        break;
    case Change::Insert:
        end = first;
        replacement.varint(numberOf(edit));
        break;
    case Change::Erase:
        end = first + std::min<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(edit.size), content.end() - first);
        break;
    case Change::Number:
        end = endOfNumber;
        replacement.varint(numberOf(edit));
        break;
    case Change::Real:
        end = endOfNumber;
        replacement(realOf(edit));
        break;
    default:
        content.clear();
        return;
    }
    content.insert(content.erase(first, end), replacement.bytes().begin(), replacement.bytes().end());
}

} // namespace

SessionEditor::SessionEditor(std::filesystem::path file)
{
    const QTemporaryDir folder;
    if (file.empty()) {
        file = folder.filePath("varied.cys").toStdString();
        writeVariedSession(file);
    }
    Database(file, false).copyTo(m_original);
    m_formatVersion = static_cast<int>(m_original.integer("PRAGMA user_version"));

    for (auto rows = m_original.query("SELECT * FROM extents JOIN blocks USING (id) ORDER BY id"); rows.next();) {
        const Extent extent{static_cast<std::uint64_t>(rows.integer(1)), static_cast<std::uint64_t>(rows.integer(2)),
                            Seconds(rows.real(3)), Seconds(rows.real(4)), Seconds(rows.real(5))};
        Block block{rows.integer(0), extent, decompress(rows.blob(7))};
        // Blocks of items are many and alike, so the others get more of the edits.
        const BlockId id = BlockId::fromKey(block.key);
        if (id.level > 0 && m_formatVersion > 1) {
            for (const SummaryPart &part : decodeBlock<SummaryDirectory>(rows.blob(7), m_formatVersion).parts) {
                block.parts.push_back(
                    decompress(readPart(m_original, id, block.parts.size(), part.checksum).value_or(Bytes())));
            }
        }
        const bool common = id.level == 0 && id.stream != StreamKind{} && id.stream != StreamKind::Statuses;
        m_blocks.insert(m_blocks.end(), common ? 1 : 3, block);
    }
}

Session SessionEditor::open(std::span<const std::uint8_t> edits)
{
    Database copy({}, true);
    m_original.copyTo(copy);
    std::map<std::int64_t, Block> edited;
    for (; edits.size() >= editBytes; edits = edits.subspan(editBytes)) {
        const Block &original = m_blocks[edits[0] % m_blocks.size()];
        Block &block = edited.try_emplace(original.key, original).first->second;
        const Edit edit = editFrom(edits.first(editBytes));
        const std::size_t part = (edit.place >> 8) % (block.parts.size() + 1);
        if (edit.change == Change::Extent) {
            editExtent(block.extent, edit);
        } else if (part < block.parts.size() && !block.parts[part].empty()) {
            editContent(block.parts[part], edit);
            // This undoes earlier edits of the directory.
            auto directory = decodeBlock<SummaryDirectory>(compress({&original.content, 1}), m_formatVersion);
            for (std::size_t number = 0; number < block.parts.size(); ++number) {
                directory.parts[number].checksum =
                    writePart(copy, BlockId::fromKey(block.key), number, compress({&block.parts[number], 1}));
            }
            block.content = decompress(encodeBlock(directory));
        } else if (!block.content.empty()) {
            editContent(block.content, edit);
        }
    }

    for (const auto &[key, block] : edited) {
        if (block.content.empty()) {
            removeBlock(copy, key);
        } else {
            writeBlock(copy, key, block.extent, compress({&block.content, 1}));
        }
    }
    return openSession(std::make_shared<SessionFile>(std::move(copy), m_formatVersion));
}

} // namespace cyclesight::test

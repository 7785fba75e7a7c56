#pragma once

#include "symbols/dwarf/line_table.h"
#include "symbols/dwarf/unwind_rules.h"
#include "symbols/elf/address_index.h"
#include "symbols/elf/elf_file.h"

#include <dwarf.h>

#include <functional>
#include <memory>

struct Dwarf_Die_s;

/// All calls of libdwarf are behind this header, because its interface differs between its versions. What cannot be
/// read counts as absent, and makes the reader `damaged`.
namespace cyclesight {

class DwarfLibrary;

/// A debugging information entry (DIE). It must not outlive its reader. Attributes are named by DW_AT_ constants.
class DwarfEntry {
public:
    DwarfEntry(DwarfLibrary &library, Dwarf_Die_s *die);

    unsigned tag() const;
    /// Identifies the entry in the file.
    std::uint64_t offset() const;
    /// The `offset` of its compilation unit.
    std::uint64_t unitOffset() const;

    std::string_view text(unsigned attribute) const;
    std::optional<std::uint64_t> number(unsigned attribute) const;
    /// The `offset` of the entry that the attribute refers to.
    std::optional<std::uint64_t> reference(unsigned attribute) const;
    std::optional<std::uint64_t> lowAddress() const;
    /// Of a variable that never moves.
    std::optional<std::uint64_t> fixedAddress() const;
    /// Where its code lies. Only for the entries of the unit that `forEachUnit` is visiting.
    std::vector<AddressRange> ranges() const;

private:
    friend class DwarfReader;

    std::optional<std::uint64_t> indexedAddress(std::uint64_t index) const;
    std::vector<AddressRange> readRanges(std::uint64_t offset) const;
    std::vector<AddressRange> readRangeList(std::uint64_t offset) const;

    DwarfLibrary *m_library;
    std::unique_ptr<Dwarf_Die_s, void (*)(Dwarf_Die_s *)> m_die;
};

/// The call-frame information of one function (an FDE).
struct FrameDescription {
    AddressRange range;
    std::vector<std::pair<std::uint64_t, UnwindRules>> rows; ///< Each with its first address.
};

/// For one thread; each thread may have a reader of its own. The loops throw Cancelled.
class DwarfReader {
public:
    explicit DwarfReader(const ElfFile &elf);
    ~DwarfReader();

    bool damaged() const;

    /// Call it once. It reports progress.
    void forEachUnit(const std::function<void(const DwarfEntry &)> &visit);
    /// Visits parents before their children, which are skipped if `visit` returns false. Depth starts at 0.
    void forEachDescendant(const DwarfEntry &unit,
                           const std::function<bool(const DwarfEntry &, std::size_t depth)> &visit);
    std::optional<DwarfEntry> entryAt(std::uint64_t offset);
    /// Calls `visit` for the entry, and then for the abstract instance and the declaration whose attributes it
    /// inherits.
    void forEachOrigin(const DwarfEntry &entry, const std::function<void(const DwarfEntry &)> &visit);
    LineTable lineTable(const DwarfEntry &unit);
    /// Those of .eh_frame, and then those of .debug_frame.
    void forEachFrameDescription(const std::function<void(FrameDescription)> &visit);

private:
    std::unique_ptr<DwarfLibrary> m_library;
};

} // namespace cyclesight

#pragma once

#include "model/footprint.h"

#include <QStringList>

namespace cyclesight {

enum class Memory : std::uint8_t { Flash, Ram };
enum class SizeGrouping : std::uint8_t { Section, File, Symbol };

struct Usage {
    std::int64_t flash = 0;
    std::int64_t ram = 0;

    std::int64_t of(Memory memory) const { return memory == Memory::Flash ? flash : ram; }
    Usage operator+(Usage other) const { return {flash + other.flash, ram + other.ram}; }
    Usage operator-(Usage other) const { return {flash - other.flash, ram - other.ram}; }
    bool operator==(const Usage &) const = default;
};

/// What that many bytes of a section take.
Usage usageOf(const Footprint::Section &section, std::uint64_t bytes);
/// Flash is what GNU `size` calls text plus data. RAM is data plus bss, and code that runs from RAM.
Usage usageOf(const Footprint &footprint);
/// From 0 to 1, or more if it does not fit.
double fillLevel(std::int64_t bytes, std::uint64_t capacity);

struct SizeRow {
    std::string name;
    std::string place; ///< A symbol's file, or else its section.
    Usage usage;
    Usage before; ///< In a comparison.

    /// Bytes without a symbol or a file.
    bool isRemainder() const { return name.starts_with('['); }
    Usage change() const { return usage - before; }
};

/// Every byte once, so that the rows of any grouping add up to the image: bytes without a symbol or a file get rows
/// in brackets. Largest first.
std::vector<SizeRow> sizeRows(const Footprint &footprint, SizeGrouping grouping);

/// The rows of both builds, matched by name and largest change first. The suffixes that the optimiser gives its copies
/// of a function (`.constprop.0`, `.lto_priv.1`) do not count as names.
std::vector<SizeRow> compareSizes(const Footprint &before, const Footprint &after, SizeGrouping grouping);

/// One or the other, as there is a build to compare with.
std::vector<SizeRow> sizeRows(const Footprint &footprint, const Footprint *before, SizeGrouping grouping);
/// What could not be read of either, with the file's name.
QStringList sizeNotes(const Footprint &footprint, const Footprint *before);

/// "812 B", "12.4 KiB".
QString sizeText(std::int64_t bytes);
/// "2.1 KiB of flash, 16 B of RAM"; one that is 0 is left out.
QString usageText(Usage usage);
/// "+1,204", "−36", "0".
QString sizeChangeText(std::int64_t bytes);
/// "Flash grew by 1,204 bytes (2.1 %), and RAM is unchanged."
QString sizeChangeSentence(Usage before, Usage after);

} // namespace cyclesight

#pragma once

#include "model/footprint.h"

#include <cstdint>
#include <string>
#include <vector>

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
    enum class Kind : std::uint8_t {
        Named,
        UnknownFile,    ///< The symbols whose source file is unknown. It has no name.
        WithoutSymbols, ///< The bytes that belong to no symbol, in the section of that name.
    };

    std::string name;
    std::string place; ///< A symbol's file, or else its section.
    Usage usage;
    Usage before; ///< In a comparison.
    Kind kind = Kind::Named;

    /// Bytes without a symbol or a file.
    bool isRemainder() const { return kind != Kind::Named; }
    Usage change() const { return usage - before; }
};

/// Every byte once, so that the rows of any grouping add up to the image: bytes without a symbol or a file get rows
/// of their own. Largest first.
std::vector<SizeRow> sizeRows(const Footprint &footprint, SizeGrouping grouping);

/// The rows of both builds, matched by name and largest change first. The suffixes that the optimiser gives its copies
/// of a function (`.constprop.0`, `.lto_priv.1`) do not count as names.
std::vector<SizeRow> compareSizes(const Footprint &before, const Footprint &after, SizeGrouping grouping);

/// `compareSizes` if there is a build to compare with, or else the rows of this one.
std::vector<SizeRow> sizeRows(const Footprint &footprint, const Footprint *before, SizeGrouping grouping);

} // namespace cyclesight

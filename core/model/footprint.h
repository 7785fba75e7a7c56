#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cyclesight {

/// What a firmware image takes of flash and RAM, as far as its ELF file tells.
struct Footprint {
    struct Section {
        std::string name;
        std::uint64_t address = 0;
        std::uint64_t bytes = 0;
        bool inFlash = false; ///< Initialised data, and code that is copied to RAM, are in both.
        bool inRam = false;
    };
    struct Symbol {
        std::string name;                   ///< Demangled.
        std::vector<std::string> spellings; ///< Every raw name of this address.
        std::uint32_t section = 0;          ///< An index into `sections`.
        std::uint64_t bytes = 0;            ///< As the symbol table says.
        std::uint64_t ownBytes = 0;         ///< Without those that lie within another symbol too.
        std::string file;                   ///< The source; empty if unknown.
    };
    /// A source file of the user's, whose debug information records the compiler's options.
    struct Unit {
        std::string file;
        std::string options;
    };

    std::string name; ///< Of the file, without its folder.
    std::vector<Section> sections;
    std::vector<Symbol> symbols; ///< Largest first.
    std::vector<Unit> units;
    std::uint64_t sentenceBytes = 0; ///< Strings in flash that read like messages.
    std::uint64_t sentences = 0;
    std::vector<std::string> notes; ///< What could not be read.
};

} // namespace cyclesight

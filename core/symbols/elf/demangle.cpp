#include "symbols/elf/demangle.h"

#include <boost/core/demangle.hpp>

// Without this, libiberty's header declares `basename` in a way that clashes with the C library.
#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>

#include <algorithm>

namespace cyclesight {

std::optional<std::string> demangleRust(std::string_view name)
{
    if (!name.starts_with("_ZN") && !name.starts_with("_R")) {
        return std::nullopt;
    }
    std::string text;
    const auto append = [](const char *piece, std::size_t size, void *target) {
        static_cast<std::string *>(target)->append(piece, size);
    };
    const std::string mangled(name.substr(0, name.find(".llvm.")));
    return rust_demangle_callback(mangled.c_str(), 0, append, &text) != 0 ? std::optional(text) : std::nullopt;
}

std::string demangle(std::string_view name)
{
    if (std::optional<std::string> rust = demangleRust(name)) {
        return *std::move(rust);
    }
    // Without the prefix, a C name such as "i" would be read as the type int.
    if (!name.starts_with("_Z")) {
        return std::string(name);
    }
    const std::size_t suffix = std::min(name.find('.'), name.size());
    return boost::core::demangle(std::string(name.substr(0, suffix)).c_str()).append(name.substr(suffix));
}

std::string functionName(std::string_view symbol)
{
    // Rust writes "::" as two dots.
    std::optional<std::string> rust = demangleRust(symbol);
    return rust ? *std::move(rust) : demangle(symbol.substr(0, symbol.find('.', 1)));
}

} // namespace cyclesight

#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cyclesight {

/// The readable form of a C++ or Rust name. Any other name stays as it is.
std::string demangle(std::string_view name);

/// The same without a suffix such as ".constprop.0", which the optimiser gives its copies of a function.
std::string functionName(std::string_view symbol);

/// Without its hash, which changes from build to build. No value if it is not a Rust name, in either of Rust's schemes.
std::optional<std::string> demangleRust(std::string_view name);

} // namespace cyclesight

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cyclesight {

/// The name that the user probably meant: the one with the smallest edit distance, if that is small or the name
/// contains what was typed. Texts are UTF-8. The case of ASCII letters is ignored.
std::optional<std::string> nearestName(std::string_view typed, const std::vector<std::string> &names);

} // namespace cyclesight

#pragma once

#include "model/figure.h"

#include <string>
#include <vector>

namespace cyclesight {

/// A named number or fixed word, for any format that scripts read.
struct Field {
    std::string name;
    std::string number; ///< In decimals that read back as the same double, in any locale. Empty if unknown.
    bool estimated = false;
    bool isWord = false; ///< `number` holds one of a few fixed words, which need no escaping.
};
using Fields = std::vector<Field>;

Field fieldOf(std::string name, const Figure<double> &number);
inline Field wordField(std::string name, std::string_view word)
{
    return {std::move(name), std::string(word), false, true};
}

/// Empty unless the number is finite.
std::string numberText(double number);
/// With U+FFFD for whatever a board sent that is not UTF-8.
std::string validUtf8(const std::string &text);

} // namespace cyclesight

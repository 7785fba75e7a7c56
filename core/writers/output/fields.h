#pragma once

#include "model/figure.h"

#include <string>
#include <vector>

namespace cyclesight {

/// A named number, for any format that scripts read.
struct Field {
    std::string name;
    std::string number; ///< In decimals that read back as the same double, in any locale. Empty if unknown.
    bool estimated = false;
};
using Fields = std::vector<Field>;

Field fieldOf(std::string name, const Figure<double> &number);

/// Empty unless the number is finite.
std::string numberText(double number);
/// With U+FFFD for whatever a board sent that is not UTF-8.
std::string validUtf8(const std::string &text);

} // namespace cyclesight

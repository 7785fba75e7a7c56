#include "writers/output/fields.h"

#include <QString>

#include <array>
#include <charconv>
#include <cmath>

namespace cyclesight {

Field fieldOf(std::string name, const Figure<double> &number)
{
    return {std::move(name), number.value ? numberText(*number.value) : "", number.value && number.estimated};
}

std::string numberText(double number)
{
    if (!std::isfinite(number)) {
        return {};
    }
    // Room for the longest double without an exponent.
    std::array<char, 400> digits{};
    const auto end = std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::fixed);
    return {digits.data(), end.ptr};
}

std::string validUtf8(const std::string &text)
{
    return QString::fromStdString(text).toStdString();
}

} // namespace cyclesight

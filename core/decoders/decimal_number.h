#pragma once

#include <QByteArrayView>

#include <cmath>
#include <optional>
#include <string_view>

namespace cyclesight {

/// The whole text as a decimal number, with no plus sign and no spaces. This stands in for std::from_chars, which reads
/// no doubles in libc++ before version 20.
inline std::optional<double> finiteNumberOf(std::string_view text)
{
    const QByteArrayView bytes(text.data(), static_cast<qsizetype>(text.size()));
    bool valid = false;
    const double number = bytes.toDouble(&valid);
    return valid && std::isfinite(number) && bytes.front() != '+' && bytes.trimmed().size() == bytes.size()
               ? std::optional(number)
               : std::nullopt;
}

} // namespace cyclesight

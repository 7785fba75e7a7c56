#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <string>

namespace cyclesight {

/// How to find a value that the caller had. Registers have their DWARF numbers: on ARM, 13 is SP and 14 is LR.
struct UnwindRule {
    enum class Kind : std::uint8_t {
        Undefined,          ///< It is lost. For the return address, this marks the outermost frame.
        RegisterPlusOffset, ///< The value is `baseRegister` + `offset`.
        SavedAtCfaOffset,   ///< The value is in memory at CFA + `offset`.
        CfaPlusOffset,      ///< The value is CFA + `offset`.
        SavedAtExpression,  ///< The value is in memory, at the address that `expression` gives.
        Expression,         ///< `expression` gives the value.
    };

    Kind kind = Kind::Undefined;
    std::uint16_t baseRegister = 0;
    std::int64_t offset = 0;
    std::string expression; ///< DWARF byte code.

    auto operator<=>(const UnwindRule &) const = default;
};

/// How to get from one instruction to the caller's frame: one row of DWARF's call-frame table.
struct UnwindRules {
    UnwindRule cfa; ///< The canonical frame address, which is the stack pointer as it was before the call.
    std::uint16_t returnAddressRegister = 0;
    std::map<std::uint16_t, UnwindRule> registers; ///< A register that is not listed still has the caller's value.

    auto operator<=>(const UnwindRules &) const = default;
};

} // namespace cyclesight

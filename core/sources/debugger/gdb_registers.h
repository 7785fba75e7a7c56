#pragma once

#include <QByteArray>

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace cyclesight {

/// Where the registers that a sample needs lie in a GDB server's answer to "g", in bytes.
struct GdbRegisters {
    enum class Family : std::uint8_t { CortexM, RiscV, Other };

    Family family = Family::Other;
    qsizetype pc = 0;
    std::optional<qsizetype> xpsr{};
    /// With their DWARF numbers, and the stack pointer first. Empty if the stack cannot be unwound.
    std::vector<std::pair<std::uint32_t, qsizetype>> forUnwinding{};
};

/// Reads the target description, whose files `fetch` gets by name. Throws DebuggerError if it has no PC of 32 bits.
GdbRegisters describeGdbRegisters(const std::function<QByteArray(const QByteArray &name)> &fetch);

} // namespace cyclesight

#pragma once

#include <cstdint>
#include <optional>

namespace cyclesight {

class FirmwareImage;

/// What an instruction does, as far as unwinding and masking need it. Registers have their DWARF numbers.
struct Instruction {
    enum class Kind : std::uint8_t {
        Other,
        Call,
        Branch,   ///< To `target`, perhaps on a condition.
        Jump,     ///< To the address in `source`.
        Push,     ///< Lowers SP by `bytes`, and stores `registers` upwards from there.
        Pop,      ///< Loads `registers` upwards from SP, and raises it by `bytes`.
        Store,    ///< Stores `source` at `bytes` above SP.
        MoveHigh, ///< Restores one of Thumb's high registers.
        Barrier,  ///< Also a NOP.
        Unmask,   ///< May let interrupts in.
        Sleep,
        LeaveHandler, ///< RISC-V's MRET.
    };

    Kind kind = Kind::Other;
    std::uint8_t size = 2;
    std::uint8_t source = 0;
    std::uint16_t registers = 0; ///< One bit each.
    std::uint32_t bytes = 0;
    std::uint32_t target = 0;
};

/// Reads Thumb or RISC-V code. No value for other machines, or where the image has no code.
std::optional<Instruction> instructionAt(const FirmwareImage &image, std::uint32_t address);

/// Whether a call ends just before the address, as it does before every return address.
bool callEndsAt(const FirmwareImage &image, std::uint32_t address);

} // namespace cyclesight

#include "symbols/unwind/machine_code.h"

#include "symbols/firmware_image.h"

#include <bit>

namespace cyclesight {
namespace {

using InstructionKind = Instruction::Kind;

constexpr std::uint32_t bitsOf(std::uint32_t word, int highest, int lowest)
{
    return word >> lowest & ((2U << (highest - lowest)) - 1);
}

constexpr std::uint32_t signExtended(std::uint32_t number, int bits)
{
    const std::uint32_t sign = 1U << (bits - 1);
    return (number ^ sign) - sign;
}

Instruction movingRegisters(InstructionKind kind, std::uint32_t registers)
{
    return {.kind = kind,
            .registers = static_cast<std::uint16_t>(registers),
            .bytes = 4 * static_cast<std::uint32_t>(std::popcount(registers))};
}

Instruction narrowThumb(std::uint32_t code, std::uint32_t address)
{
    if ((code & 0xFE00) == 0xB400) {
        return movingRegisters(InstructionKind::Push, (code & 0xFF) | bitsOf(code, 8, 8) << 14);
    }
    if ((code & 0xFE00) == 0xBC00) {
        return movingRegisters(InstructionKind::Pop, (code & 0xFF) | bitsOf(code, 8, 8) << 15);
    }
    if ((code & 0xFF00) == 0xB000) {
        return {.kind = (code & 0x80) != 0 ? InstructionKind::Push : InstructionKind::Pop, .bytes = 4 * (code & 0x7F)};
    }
    if ((code & 0xFF07) == 0x4700) {
        return {.kind = (code & 0x80) != 0 ? InstructionKind::Call : InstructionKind::Jump,
                .source = static_cast<std::uint8_t>(bitsOf(code, 6, 3))};
    }
    if ((code & 0xFFC4) == 0x4680) {
        return {.kind = InstructionKind::MoveHigh};
    }
    if ((code & 0xF000) == 0xD000 && bitsOf(code, 11, 9) != 7) {
        return {.kind = InstructionKind::Branch, .target = address + 4 + 2 * signExtended(code & 0xFF, 8)};
    }
    if ((code & 0xF800) == 0xE000) {
        return {.kind = InstructionKind::Branch, .target = address + 4 + 2 * signExtended(code & 0x7FF, 11)};
    }
    return {.kind = (code & 0xFFFC) == 0xB660          ? InstructionKind::Unmask
                    : code == 0xBF20 || code == 0xBF30 ? InstructionKind::Sleep
                    : code == 0xBF00 || code == 0x46C0 ? InstructionKind::Barrier
                                                       : InstructionKind::Other};
}

/// The constant of an ADD or SUB, whose bit 25 chooses between the plain form and the rotated one.
std::uint32_t thumbConstant(std::uint32_t code)
{
    const std::uint32_t field = bitsOf(code, 26, 26) << 11 | bitsOf(code, 14, 12) << 8 | (code & 0xFF);
    return bitsOf(code, 25, 25) != 0 || field < 0x400 ? field
                                                      : std::rotr(0x80 | (field & 0x7F), static_cast<int>(field >> 7));
}

/// The first halfword is the upper one.
Instruction wideThumb(std::uint32_t code)
{
    const auto is = [code](std::uint32_t mask, std::uint32_t bits) { return (code & mask) == bits; };
    if (is(0xFFFF0000, 0xE92D0000) || is(0xFFFF0000, 0xE8BD0000)) {
        return movingRegisters(code >> 16 == 0xE92D ? InstructionKind::Push : InstructionKind::Pop, code & 0xFFFF);
    }
    if (is(0xFFFF0F00, 0xF84D0D00) || is(0xFFFF0F00, 0xF85D0B00)) { // STR and LDR that move SP.
        return {.kind = code >> 16 == 0xF84D ? InstructionKind::Push : InstructionKind::Pop,
                .registers = static_cast<std::uint16_t>(1U << bitsOf(code, 15, 12)),
                .bytes = code & 0xFF};
    }
    if (is(0xFFFF0000, 0xE96D0000) && bitsOf(code, 15, 12) < bitsOf(code, 11, 8)) { // STRD that moves SP.
        return {.kind = InstructionKind::Push,
                .registers = static_cast<std::uint16_t>(1U << bitsOf(code, 15, 12) | 1U << bitsOf(code, 11, 8)),
                .bytes = 4 * (code & 0xFF)};
    }
    if (is(0xFFBF0E00, 0xED2D0A00) || is(0xFFBF0E00, 0xECBD0A00)) { // VPUSH and VPOP.
        return {.kind = bitsOf(code, 24, 24) != 0 ? InstructionKind::Push : InstructionKind::Pop,
                .bytes = 4 * (code & 0xFF)};
    }
    if (is(0xFBEF8F00, 0xF1AD0D00) || is(0xFBFF8F00, 0xF2AD0D00)) {
        return {.kind = InstructionKind::Push, .bytes = thumbConstant(code)};
    }
    if (is(0xFBEF8F00, 0xF10D0D00) || is(0xFBFF8F00, 0xF20D0D00)) {
        return {.kind = InstructionKind::Pop, .bytes = thumbConstant(code)};
    }
    // MSR to PRIMASK, BASEPRI or FAULTMASK. BASEPRI_MAX can only mask.
    const bool writesMask = is(0xFFF0FFFC, 0xF3808810) && (code & 3) != 2;
    return {.kind = is(0xF800D000, 0xF000D000)   ? InstructionKind::Call
                    : writesMask                 ? InstructionKind::Unmask
                    : is(0xFFFFFFC0, 0xF3BF8F40) ? InstructionKind::Barrier
                                                 : InstructionKind::Other};
}

Instruction movingStackPointer(std::uint32_t change)
{
    return change >> 31 != 0 ? Instruction{.kind = InstructionKind::Push, .bytes = 0 - change}
                             : Instruction{.kind = InstructionKind::Pop, .bytes = change};
}

Instruction narrowRiscV(std::uint32_t code, std::uint32_t address, bool has64Bits)
{
    const auto field = [code](int highest, int lowest, int to) { return bitsOf(code, highest, lowest) << to; };
    const auto source = static_cast<std::uint8_t>(bitsOf(code, 6, 2));
    if ((code & 0xEF83) == 0x0101) {
        return movingStackPointer(signExtended(field(12, 12, 5) | field(6, 2, 0), 6));
    }
    if ((code & 0xEF83) == 0x6101) {
        return movingStackPointer(
            signExtended(field(12, 12, 9) | field(6, 6, 4) | field(5, 5, 6) | field(4, 3, 7) | field(2, 2, 5), 10));
    }
    if ((code & 0xE003) == (has64Bits ? 0xE002 : 0xC002)) {
        return {.kind = InstructionKind::Store,
                .source = source,
                .bytes = has64Bits ? field(12, 10, 3) | field(9, 7, 6) : field(12, 9, 2) | field(8, 7, 6)};
    }
    if (((code & 0xF07F) == 0x9002 && code != 0x9002) || ((code & 0xE003) == 0x2001 && !has64Bits)) {
        return {.kind = InstructionKind::Call};
    }
    if ((code & 0xE003) == 0xA001) {
        return {.kind = InstructionKind::Branch,
                .target =
                    address + signExtended(field(12, 12, 11) | field(11, 11, 4) | field(10, 9, 8) | field(8, 8, 10) |
                                               field(7, 7, 6) | field(6, 6, 7) | field(5, 3, 1) | field(2, 2, 5),
                                           12)};
    }
    if ((code & 0xC003) == 0xC001) {
        return {.kind = InstructionKind::Branch,
                .target = address + signExtended(field(12, 12, 8) | field(11, 10, 3) | field(6, 5, 6) | field(4, 3, 1) |
                                                     field(2, 2, 5),
                                                 9)};
    }
    return {};
}

Instruction wideRiscV(std::uint32_t code, std::uint32_t address, bool has64Bits)
{
    const auto field = [code](int highest, int lowest, int to) { return bitsOf(code, highest, lowest) << to; };
    const std::uint32_t operation = code & 0x7F;
    if ((code & 0xFFFFF) == 0x10113) {
        return movingStackPointer(signExtended(code >> 20, 12));
    }
    if ((code & 0x800FF07F) == (has64Bits ? 0x13023U : 0x12023U)) {
        return {.kind = InstructionKind::Store,
                .source = static_cast<std::uint8_t>(bitsOf(code, 24, 20)),
                .bytes = field(31, 25, 5) | field(11, 7, 0)};
    }
    if ((operation == 0x6F || operation == 0x67) && bitsOf(code, 11, 7) != 0) {
        return {.kind = InstructionKind::Call};
    }
    if (operation == 0x6F) {
        return {.kind = InstructionKind::Branch,
                .target =
                    address +
                    signExtended(field(31, 31, 20) | field(30, 21, 1) | field(20, 20, 11) | field(19, 12, 12), 21)};
    }
    if (operation == 0x63) {
        return {.kind = InstructionKind::Branch,
                .target = address +
                          signExtended(field(31, 31, 12) | field(30, 25, 5) | field(11, 8, 1) | field(7, 7, 11), 13)};
    }
    // A write to mstatus, or to WCH's copy of it, that may set MIE: from a register, or a constant with that bit.
    const bool onStatus = operation == 0x73 && (code >> 20 == 0x300 || code >> 20 == 0x800);
    const bool writesOrSets = bitsOf(code, 13, 12) == 1 || bitsOf(code, 13, 12) == 2;
    const bool maySet = (bitsOf(code, 14, 14) != 0 ? bitsOf(code, 18, 18) : bitsOf(code, 19, 15)) != 0;
    return {.kind = onStatus && writesOrSets && maySet ? InstructionKind::Unmask
                    : code == 0x10500073               ? InstructionKind::Sleep
                    : code == 0x30200073               ? InstructionKind::LeaveHandler
                                                       : InstructionKind::Other};
}

} // namespace

std::optional<Instruction> instructionAt(const FirmwareImage &image, std::uint32_t address)
{
    const bool isThumb = image.elf().machine() == ElfMachine::Arm;
    const std::span<const std::uint8_t> bytes = image.bytesAt(address, 4);
    if (bytes.size() < 2 || (!isThumb && image.elf().machine() != ElfMachine::RiscV)) {
        return std::nullopt;
    }
    const bool has64Bits = image.elf().encoding().addressBytes == 8;
    const std::uint32_t first = bytes[0] | std::uint32_t{bytes[1]} << 8;
    if (isThumb ? first < 0xE800 : (first & 3) != 3) {
        return isThumb ? narrowThumb(first, address) : narrowRiscV(first, address, has64Bits);
    }
    if (bytes.size() < 4) {
        return std::nullopt;
    }
    const std::uint32_t second = bytes[2] | std::uint32_t{bytes[3]} << 8;
    Instruction wide = isThumb ? wideThumb(first << 16 | second) : wideRiscV(second << 16 | first, address, has64Bits);
    wide.size = 4;
    return wide;
}

bool callEndsAt(const FirmwareImage &image, std::uint32_t address)
{
    const auto isCallOf = [&](std::uint32_t size) {
        const std::optional<Instruction> before = instructionAt(image, address - size);
        return before && before->kind == InstructionKind::Call && before->size == size;
    };
    return isCallOf(2) || isCallOf(4);
}

} // namespace cyclesight

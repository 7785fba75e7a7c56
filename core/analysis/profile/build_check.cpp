#include "analysis/profile/build_check.h"

#include "symbols/firmware_image.h"

namespace cyclesight {
namespace {

std::optional<std::uint16_t> halfwordAt(const FirmwareImage &image, std::uint64_t address)
{
    const std::span<const std::uint8_t> bytes = image.bytesAt(address, 2);
    return bytes.size() == 2 ? std::optional<std::uint16_t>(bytes[0] | bytes[1] << 8) : std::nullopt;
}

} // namespace

void BuildCheck::addCode(std::uint32_t pc, std::uint16_t code)
{
    const ElfSymbol *function = m_image.functionAt(pc);
    const std::optional<std::uint16_t> expected = halfwordAt(m_image, m_image.elf().codeAddress(pc));
    // Code in RAM may be an overlay, and a debugger may have put a breakpoint into any code.
    const bool isBreakpoint = code >> 8 == 0xBE || code == 0x9002 || code == 0x0073;
    if (function == nullptr || !expected || isBreakpoint || m_image.elf().sections()[function->section].writable) {
        return;
    }
    if (code == *expected) {
        ++m_codeMatches;
    } else {
        m_differsAt = m_differsAt.value_or(pc);
    }
}

void BuildCheck::addAddress(std::uint32_t pc, bool exact)
{
    ++m_addresses;
    if (m_image.functionAt(pc) == nullptr && m_image.bytesAt(pc, 1).empty()) {
        ++m_outside;
        m_lastOutside = pc;
    } else if (exact && isInsideInstruction(pc)) {
        ++m_insideInstructions;
        m_lastInsideInstruction = pc;
    }
}

/// An instruction of 32 bits shows in its first half. A half that cannot be such a first half ends an instruction, so
/// the number of possible first halves just before an address tells whether an instruction starts there.
bool BuildCheck::isInsideInstruction(std::uint32_t pc) const
{
    const ElfMachine machine = m_image.elf().machine();
    const ElfSymbol *function = m_image.functionAt(pc);
    if (function == nullptr || (machine != ElfMachine::Arm && machine != ElfMachine::RiscV)) {
        return false;
    }
    bool inside = false;
    for (std::uint64_t address = pc & ~1U; address >= function->address + 2; address -= 2) {
        const std::uint16_t half = halfwordAt(m_image, address - 2).value_or(0);
        if (machine == ElfMachine::Arm ? half < 0xE800 : (half & 3) != 3) {
            break;
        }
        inside = !inside;
    }
    return inside;
}

std::optional<OtherBuild> BuildCheck::result() const
{
    if (m_differsAt) {
        return OtherBuild{OtherBuild::Evidence::CodeDiffers, *m_differsAt};
    }
    // Code in ROM lies outside any ELF file, and a table amid code can look like half of an instruction. So it takes
    // many such addresses, and the code that the board has sent outweighs them.
    constexpr std::size_t enoughMatches = 16;
    constexpr std::size_t enoughAddresses = 4;
    if (m_codeMatches == 0 && m_outside >= enoughAddresses && m_outside == m_addresses) {
        return OtherBuild{OtherBuild::Evidence::OutsideCode, m_lastOutside};
    }
    if (m_codeMatches < enoughMatches && m_insideInstructions >= enoughAddresses &&
        m_insideInstructions * 12 > m_addresses - m_outside) {
        return OtherBuild{OtherBuild::Evidence::InsideInstructions, m_lastInsideInstruction};
    }
    return std::nullopt;
}

} // namespace cyclesight

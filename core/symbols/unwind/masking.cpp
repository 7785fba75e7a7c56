#include "symbols/firmware_image.h"
#include "symbols/unwind/machine_code.h"
#include "symbols/unwind/unwinder.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

namespace cyclesight {
namespace {

/// Whether a short loop begins after `unmasking` and no later than `pc`. Most samples there are the loop's own.
bool startsLoop(const FirmwareImage &image, std::uint32_t unmasking, std::uint32_t pc)
{
    constexpr std::uint32_t longestLoop = 128;
    const ElfSymbol *const function = image.functionAt(pc);
    for (std::uint32_t at = pc; at - pc < longestLoop && image.functionAt(at) == function;) {
        const std::optional<Instruction> instruction = instructionAt(image, at);
        if (!instruction || instruction->kind == Instruction::Kind::Unmask) {
            break;
        }
        if (instruction->kind == Instruction::Kind::Branch && instruction->target > unmasking &&
            instruction->target <= pc) {
            return true;
        }
        at += instruction->size;
    }
    return false;
}

using AddressedInstructions = std::vector<std::pair<std::uint32_t, Instruction>>;

/// The last few instructions of the function before `pc`; none if they cannot be read.
AddressedInstructions instructionsBefore(const FirmwareImage &image, std::uint32_t pc)
{
    const ElfSymbol *const function = image.functionAt(pc);
    if (function == nullptr) {
        return {};
    }
    // Instructions differ in size, so they can only be read forwards. Data among them misleads this only briefly.
    AddressedInstructions instructions;
    std::uint32_t at = pc - static_cast<std::uint32_t>(std::min<std::uint64_t>(pc - function->address, 64));
    while (at < pc) {
        const std::optional<Instruction> instruction = instructionAt(image, at);
        if (!instruction) {
            return {};
        }
        instructions.emplace_back(at, *instruction);
        at += instruction->size;
    }
    return at == pc ? instructions : AddressedInstructions();
}

} // namespace

std::optional<std::uint32_t> sleepBefore(const FirmwareImage &image, std::uint32_t pc)
{
    std::optional<std::uint32_t> sleep;
    for (const auto &[address, instruction] : instructionsBefore(image, pc)) {
        if (instruction.kind == Instruction::Kind::Sleep) {
            sleep = address;
        } else if (instruction.kind != Instruction::Kind::Unmask && instruction.kind != Instruction::Kind::Barrier) {
            sleep.reset();
        }
    }
    return sleep;
}

std::optional<std::uint32_t> unmaskingBefore(const FirmwareImage &image, std::uint32_t pc)
{
    constexpr int instructionsAfterSleep = 4;
    // A Cortex-M may run two more instructions before it notices that it was unmasked.
    const int delay = image.elf().machine() == ElfMachine::Arm ? 2 : 0;

    std::optional<std::uint32_t> unmasking;
    int sinceUnmasking = 0;
    int sinceSleep = instructionsAfterSleep;
    for (const auto &[address, instruction] : instructionsBefore(image, pc)) {
        if (instruction.kind == Instruction::Kind::Unmask) {
            // A core that sleeps while masked is woken by the sampler, which is not held up.
            unmasking = sinceSleep < instructionsAfterSleep ? std::nullopt : std::optional(address);
            sinceUnmasking = 0;
        } else if (instruction.kind == Instruction::Kind::Call || instruction.kind == Instruction::Kind::Jump) {
            unmasking.reset();
        } else {
            ++sinceUnmasking;
        }
        sinceSleep = instruction.kind == Instruction::Kind::Sleep ? 0 : sinceSleep + 1;
    }
    return unmasking && sinceUnmasking <= delay && !startsLoop(image, *unmasking, pc) ? unmasking : std::nullopt;
}

} // namespace cyclesight

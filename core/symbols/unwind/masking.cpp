#include "symbols/firmware_image.h"
#include "symbols/unwind/machine_code.h"
#include "symbols/unwind/unwinder.h"

#include <algorithm>
#include <optional>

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

} // namespace

bool followsUnmasking(const FirmwareImage &image, std::uint32_t pc)
{
    constexpr int instructionsAfterSleep = 4;
    // A Cortex-M may run two more instructions before it notices that it was unmasked.
    const int delay = image.elf().machine() == ElfMachine::Arm ? 2 : 0;

    const ElfSymbol *const function = image.functionAt(pc);
    if (function == nullptr) {
        return false;
    }
    // Instructions differ in size, so they can only be read forwards. Data among them misleads this only briefly.
    std::uint32_t at = pc - static_cast<std::uint32_t>(std::min<std::uint64_t>(pc - function->address, 64));
    std::optional<std::uint32_t> unmasking;
    int sinceUnmasking = 0;
    int sinceSleep = instructionsAfterSleep;
    while (at < pc) {
        const std::optional<Instruction> instruction = instructionAt(image, at);
        if (!instruction) {
            return false;
        }
        if (instruction->kind == Instruction::Kind::Unmask) {
            // A core that sleeps while masked is woken by the sampler, which is not held up.
            unmasking = sinceSleep < instructionsAfterSleep ? std::nullopt : std::optional(at);
            sinceUnmasking = 0;
        } else if (instruction->kind == Instruction::Kind::Call || instruction->kind == Instruction::Kind::Jump) {
            unmasking.reset();
        } else {
            ++sinceUnmasking;
        }
        sinceSleep = instruction->kind == Instruction::Kind::Sleep ? 0 : sinceSleep + 1;
        at += instruction->size;
    }
    return at == pc && unmasking && sinceUnmasking <= delay && !startsLoop(image, *unmasking, pc);
}

} // namespace cyclesight

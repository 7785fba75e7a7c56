// Follows a sampled stack from frame to frame. The compiler's call-frame information says where each return address
// is. Where that is missing, as in assembly code, or wrong, as in the epilogues of Thumb-1, the instructions say it.
// No address is taken just because it lies on the stack and looks right.
#include "symbols/unwind/unwinder.h"

#include "symbols/firmware_image.h"
#include "symbols/unwind/machine_code.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace cyclesight {
namespace {

constexpr std::uint16_t thumbPcRegister = 15;

/// One function's view of the machine. Registers have their DWARF numbers.
struct CallFrame {
    using Value = std::optional<std::uint32_t>;

    std::uint32_t pc = 0; ///< In a caller, the return address.
    std::array<Value, 32> registers{};

    Value valueOf(std::size_t number) const { return number < registers.size() ? registers[number] : std::nullopt; }
};

/// The frame of a caller, whose return address may be unknown.
struct CallerFrame {
    CallFrame frame;
    CallFrame::Value returnAddress;
    bool isOutermost = false; ///< The call-frame information says that there is no caller.
};

struct CallingConvention {
    std::uint16_t stackPointer = 0;
    std::uint16_t link = 0;
};

std::optional<CallingConvention> conventionOf(ElfMachine machine)
{
    constexpr ElfMachine x86With64Bits{62};
    constexpr ElfMachine armWith64Bits{183};
    for (const auto &[known, convention] : {std::pair{ElfMachine::Arm, CallingConvention{13, 14}},
                                            {ElfMachine::RiscV, {2, 1}},
                                            {x86With64Bits, {7, 16}},
                                            {armWith64Bits, {31, 30}}}) {
        if (machine == known) {
            return convention;
        }
    }
    return std::nullopt;
}

class Unwinder {
public:
    Unwinder(const FirmwareImage &image, const SampledStack &stack, CallingConvention convention)
        : m_image(image), m_stack(stack), m_convention(convention), m_isThumb(image.elf().machine() == ElfMachine::Arm)
    {
    }

    CallChain run()
    {
        CallFrame frame{.pc = m_stack.pc};
        for (const SampledStack::Word &known : m_stack.registers) {
            if (known.place < frame.registers.size()) {
                frame.registers[known.place] = known.value;
            }
        }
        m_bottom = frame.registers[m_convention.stackPointer].value_or(0);
        frame.registers[m_convention.stackPointer] = m_bottom;
        return chainFrom(frame, true, 0);
    }

private:
    /// These bound the work on any input.
    static constexpr int mostSteps = 256;
    static constexpr int mostGuesses = 4;
    static constexpr std::uint32_t mostCodeBytes = 2048;

    std::uint32_t stackPointer(const CallFrame &frame) const
    {
        return frame.registers[m_convention.stackPointer].value_or(m_bottom);
    }

    CallFrame::Value wordAt(std::uint32_t address) const
    {
        const auto found = std::ranges::lower_bound(m_stack.words, address - m_bottom, {}, &SampledStack::Word::place);
        return found != m_stack.words.end() && found->place == address - m_bottom ? CallFrame::Value(found->value)
                                                                                  : std::nullopt;
    }

    std::uint32_t codeAddress(std::uint32_t pointer) const
    {
        return static_cast<std::uint32_t>(m_image.elf().codeAddress(pointer));
    }

    /// A call that never returns may be the last instruction of its function.
    std::uint32_t addressInside(const CallFrame &frame, bool innermost) const
    {
        return codeAddress(frame.pc) - (innermost ? 0 : 1);
    }

    bool followsCall(std::uint32_t returnAddress) const
    {
        const std::uint32_t address = codeAddress(returnAddress);
        if (!m_isThumb && m_image.elf().machine() != ElfMachine::RiscV) {
            return m_image.functionAt(address - 1) != nullptr;
        }
        return (!m_isThumb || returnAddress % 2 == 1) && callEndsAt(m_image, address);
    }

    /// A handler on RISC-V keeps the interrupted code's return address, which would pass for its own.
    bool isRiscVHandler(const ElfSymbol &function) const
    {
        if (m_image.elf().machine() != ElfMachine::RiscV || function.size > mostCodeBytes) {
            return false;
        }
        for (std::uint32_t offset = 0; offset < function.size;) {
            const auto instruction = instructionAt(m_image, static_cast<std::uint32_t>(function.address) + offset);
            if (!instruction || instruction->kind == Instruction::Kind::LeaveHandler) {
                return instruction.has_value();
            }
            offset += instruction->size;
        }
        return false;
    }

    bool hasNoCaller(const ElfSymbol &function) const
    {
        return function.name == "main" || function.address == m_image.elf().codeAddress(m_image.elf().entryPoint()) ||
               isRiscVHandler(function);
    }

    /// A kernel's PendSV handler keeps its return address on a task's stack, where no sample of it looks.
    static bool switchesTasks(const ElfSymbol &function)
    {
        return function.name.find("PendSV") != std::string_view::npos || function.name.ends_with("pendsv");
    }

    /// For a frame whose return address leads to no call.
    bool endsStack(const CallerFrame &caller) const
    {
        constexpr std::uint32_t lowestExceptionReturn = 0xFFFFFF80;
        constexpr std::uint32_t paddingAtTop = 16;
        if (caller.isOutermost || (m_isThumb && caller.returnAddress.value_or(0) >= lowestExceptionReturn &&
                                   caller.returnAddress != UINT32_MAX)) {
            return true;
        }
        const std::uint32_t used = stackPointer(caller.frame) - m_bottom;
        return m_stack.reachesTop && used + paddingAtTop >= m_stack.bytesSeen &&
               used <= m_stack.bytesSeen + paddingAtTop;
    }

    /// A kernel lets a task's function return to the first instruction of another, such as prvTaskExitError. Any
    /// pointer to a function looks the same, so this is of no use for a guess.
    bool leavesTask(const CallerFrame &caller) const
    {
        const std::uint32_t address = codeAddress(caller.returnAddress.value_or(0));
        const ElfSymbol *const function = address != 0 ? m_image.functionAt(address) : nullptr;
        return function != nullptr && function->address == address;
    }

    std::optional<CallerFrame> callerByRules(const CallFrame &frame, const UnwindRules &rules) const
    {
        const CallFrame::Value base = frame.valueOf(rules.cfa.baseRegister);
        if (rules.cfa.kind != UnwindRule::Kind::RegisterPlusOffset || !base) {
            return std::nullopt;
        }
        const auto cfa = static_cast<std::uint32_t>(*base + rules.cfa.offset);
        CallerFrame caller{.frame = frame};
        for (const auto &[number, rule] : rules.registers) {
            if (number >= frame.registers.size()) {
                break;
            }
            const auto near = static_cast<std::uint32_t>(cfa + rule.offset);
            CallFrame::Value &value = caller.frame.registers[number];
            if (rule.kind == UnwindRule::Kind::SavedAtCfaOffset) {
                // Some compilers do not say when an epilogue has restored a register.
                value = near - m_bottom > INT32_MAX ? value : wordAt(near);
            } else if (rule.kind == UnwindRule::Kind::CfaPlusOffset) {
                value = near;
            } else {
                value =
                    rule.kind == UnwindRule::Kind::RegisterPlusOffset ? frame.valueOf(rule.baseRegister) : std::nullopt;
            }
            caller.isOutermost = caller.isOutermost ||
                                 (number == rules.returnAddressRegister && rule.kind == UnwindRule::Kind::Undefined);
        }
        caller.frame.registers[m_convention.stackPointer] = cfa;
        caller.returnAddress = caller.frame.valueOf(rules.returnAddressRegister);
        return caller;
    }

    /// Runs the Thumb instructions at the PC, if they do nothing but return.
    std::optional<CallerFrame> callerByEpilogue(CallFrame frame) const
    {
        constexpr int longestEpilogue = 10;
        std::uint32_t at = codeAddress(frame.pc);
        for (int count = 0; m_isThumb && count < longestEpilogue; ++count) {
            const Instruction instruction = instructionAt(m_image, at).value_or(Instruction());
            at += instruction.size;
            if (instruction.kind == Instruction::Kind::Pop) {
                loadRegisters(frame, instruction);
                if ((instruction.registers >> thumbPcRegister & 1) != 0) {
                    return CallerFrame{frame, frame.registers[thumbPcRegister]};
                }
            } else if (instruction.kind == Instruction::Kind::Jump &&
                       (instruction.source == m_convention.link || count != 0)) {
                return CallerFrame{frame, frame.registers[instruction.source]};
            } else if (instruction.kind != Instruction::Kind::MoveHigh) {
                break;
            }
        }
        return std::nullopt;
    }

    /// Does a Pop, or undoes a Push.
    void loadRegisters(CallFrame &frame, const Instruction &instruction) const
    {
        std::uint32_t at = stackPointer(frame);
        const std::uint32_t end = at + instruction.bytes;
        for (std::size_t number = 0; number <= thumbPcRegister; ++number) {
            if ((instruction.registers >> number & 1) != 0) {
                frame.registers[number] = wordAt(at);
                at += 4;
            }
        }
        frame.registers[m_convention.stackPointer] = end;
    }

    /// Undoes what the function has put on the stack before `end`. Which of those instructions really ran is unknown,
    /// so this gives one caller for each number of them, starting with all.
    std::vector<CallerFrame> callersByPrologue(const CallFrame &frame, const ElfSymbol &function,
                                               std::uint32_t end) const
    {
        constexpr std::size_t mostChanges = 24;
        std::vector<Instruction> changes;
        for (auto at = static_cast<std::uint32_t>(function.address);
             at < end && at - function.address < mostCodeBytes && changes.size() < mostChanges;) {
            const std::optional<Instruction> instruction = instructionAt(m_image, at);
            if (!instruction) {
                return {};
            }
            const bool savesLinkOrFrame = instruction->kind == Instruction::Kind::Store &&
                                          (instruction->source == m_convention.link || instruction->source == 8);
            if (instruction->kind == Instruction::Kind::Push || savesLinkOrFrame) {
                changes.push_back(*instruction);
            }
            at += instruction->size;
        }
        std::vector<CallerFrame> callers;
        for (std::size_t count = changes.size() + 1; count-- != 0;) {
            CallFrame caller = frame;
            for (std::size_t index = count; index-- != 0;) {
                if (changes[index].kind == Instruction::Kind::Push) {
                    loadRegisters(caller, changes[index]);
                } else {
                    caller.registers[changes[index].source] = wordAt(stackPointer(caller) + changes[index].bytes);
                }
            }
            callers.push_back({caller, caller.registers[m_convention.link]});
        }
        return callers;
    }

    /// Moves on to the caller, and returns whether there is one.
    bool climb(CallFrame &frame, const CallerFrame &caller, bool innermost) const
    {
        // Only the innermost function can do without a frame.
        const std::uint32_t size = stackPointer(caller.frame) - stackPointer(frame);
        if (!caller.returnAddress || !followsCall(*caller.returnAddress) || size > INT32_MAX ||
            (size == 0 && !innermost)) {
            return false;
        }
        frame = caller.frame;
        frame.pc = *caller.returnAddress;
        frame.registers[m_convention.link].reset();
        return true;
    }

    CallChain chainFrom(CallFrame frame, bool innermost, int guesses)
    {
        CallChain chain;
        for (; m_steps++ < mostSteps && chain.callers.size() < SampledStack::maxEntries; innermost = false) {
            const std::uint32_t address = addressInside(frame, innermost);
            const ElfSymbol *const function = m_image.functionAt(address);
            if (function != nullptr && hasNoCaller(*function)) {
                chain.complete = true;
                break;
            }
            std::optional<CallerFrame> caller = innermost ? callerByEpilogue(frame) : std::nullopt;
            const UnwindRules *const rules = m_image.unwindRulesAt(address);
            if (!caller && rules != nullptr) {
                caller = callerByRules(frame, *rules);
            }
            if (caller && climb(frame, *caller, innermost)) {
                chain.callers.push_back(frame.pc);
                continue;
            }
            chain.complete = (caller && (endsStack(*caller) || leavesTask(*caller))) ||
                             (function != nullptr && switchesTasks(*function));
            if (!chain.complete && function != nullptr && rules == nullptr) {
                const CallChain rest = chainByGuess(frame, *function, innermost, guesses);
                chain.callers.insert(chain.callers.end(), rest.callers.begin(), rest.callers.end());
                chain.complete = rest.complete;
            }
            break;
        }
        return chain;
    }

    /// For a function without call-frame information. That it ran all of its prologue is no guess. Any other reading
    /// of its code is believed only if it leads to the root.
    CallChain chainByGuess(const CallFrame &frame, const ElfSymbol &function, bool innermost, int guesses)
    {
        const std::vector<CallerFrame> callers = callersByPrologue(frame, function, codeAddress(frame.pc));
        CallChain likeliest;
        for (const CallerFrame &caller : callers) {
            const bool isFirst = &caller == &callers.front();
            if (!isFirst && (guesses == mostGuesses || m_steps >= mostSteps)) {
                break;
            }
            CallChain chain;
            if (CallFrame outer = frame; climb(outer, caller, innermost)) {
                chain = chainFrom(outer, false, guesses + (isFirst ? 0 : 1));
                chain.callers.insert(chain.callers.begin(), outer.pc);
            } else {
                chain.complete = endsStack(caller);
            }
            if (chain.complete) {
                return chain;
            }
            if (isFirst) {
                likeliest = std::move(chain);
            }
        }
        return likeliest;
    }

    const FirmwareImage &m_image;
    const SampledStack &m_stack;
    CallingConvention m_convention;
    bool m_isThumb = false;
    std::uint32_t m_bottom = 0; ///< The stack pointer of the innermost frame.
    int m_steps = 0;
};

} // namespace

CallChain unwind(const FirmwareImage &image, const SampledStack &stack)
{
    const std::optional<CallingConvention> convention = conventionOf(image.elf().machine());
    return convention ? Unwinder(image, stack, *convention).run() : CallChain();
}

} // namespace cyclesight

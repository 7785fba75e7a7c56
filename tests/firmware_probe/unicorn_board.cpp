#include "firmware_probe/unicorn_board.h"

#include <gelf.h>
#include <unicorn/unicorn.h>

#include <bit>
#include <fstream>
#include <span>
#include <stdexcept>
#include <tuple>
#include <utility>

namespace cyclesight::test {
namespace {

constexpr std::uint32_t flashStart = 0x08000000;
constexpr std::uint32_t ramStart = 0x20000000;
constexpr std::uint32_t memorySize = 0x40000;
constexpr std::uint32_t returnAddress = flashStart + memorySize - 4;

enum Device : std::uint32_t {
    SpendTime = 0x40000000,
    LinkAddress = 0x40000004,
    LinkCount = 0x40000008,
    CoreNumber = 0x4000000C,
    SysTickControl = 0xE000E010,
    SysTickLoad = 0xE000E014,
    SysTickValue = 0xE000E018,
    InterruptState = 0xE000ED04,
    DwtControl = 0xE0001000,
    DwtCycles = 0xE0001004,
    DwtEvents = 0xE0001008,
    DwtLock = 0xE0001FB0,
    Demcr = 0xE000EDFC
};

void check(uc_err error)
{
    if (error != UC_ERR_OK) {
        throw std::runtime_error(uc_strerror(error));
    }
}

uc_engine *openEngine()
{
    uc_engine *engine = nullptr;
    check(uc_open(UC_ARCH_ARM, static_cast<uc_mode>(UC_MODE_THUMB | UC_MODE_MCLASS), &engine));
    return engine;
}

} // namespace

void SysTickModel::restart(std::uint64_t now)
{
    wasZeroAt = now;
    zeroAt = now + load + 1;
}

void SysTickModel::runUntil(std::uint64_t now)
{
    while ((control & 1) != 0 && zeroAt <= now) {
        restart(zeroAt);
        pending = pending || (control & 2) != 0;
    }
}

UnicornBoard::UnicornBoard(const std::string &firmware)
    : m_engine(openEngine(), [](uc_engine *engine) { uc_close(engine); })
{
    uc_engine *const engine = m_engine.get();
    check(uc_mem_map(engine, flashStart, memorySize, UC_PROT_READ | UC_PROT_EXEC));
    check(uc_mem_map(engine, ramStart, memorySize, UC_PROT_READ | UC_PROT_WRITE));
    const auto mapDevices = [&]<std::uint32_t base>() {
        const auto read = [](uc_engine *, std::uint64_t offset, unsigned, void *board) -> std::uint64_t {
            return static_cast<UnicornBoard *>(board)->readDevice(base + offset);
        };
        const auto write = [](uc_engine *, std::uint64_t offset, unsigned, std::uint64_t value, void *board) {
            static_cast<UnicornBoard *>(board)->writeDevice(base + offset, value);
        };
        check(uc_mmio_map(engine, base, 0x10000, read, this, write, this));
    };
    mapDevices.operator()<SpendTime>();
    mapDevices.operator()<0xE0000000>();
    const uc_cb_hookcode_t onInstruction = [](uc_engine *, std::uint64_t address, std::uint32_t, void *board) {
        static_cast<UnicornBoard *>(board)->step(address);
    };
    uc_hook hook = 0;
    check(uc_hook_add(engine, &hook, UC_HOOK_CODE, reinterpret_cast<void *>(onInstruction), this, 1, 0));
    const std::uint32_t stack = ramStart + memorySize;
    check(uc_reg_write(engine, UC_ARM_REG_SP, &stack));
    load(pathOf(firmware));
}

std::string UnicornBoard::pathOf(const std::string &firmware)
{
    return EMULATED_FIRMWARE_DIR "/" + firmware + ".elf";
}

void UnicornBoard::load(const std::string &path)
{
    std::ifstream file(path, std::ios::binary);
    std::string content(std::istreambuf_iterator<char>(file), {});
    elf_version(EV_CURRENT);
    const std::unique_ptr<Elf, decltype(&elf_end)> elf(elf_memory(content.data(), content.size()), elf_end);
    for (Elf_Scn *section = nullptr; (section = elf_nextscn(elf.get(), section)) != nullptr;) {
        GElf_Shdr header;
        gelf_getshdr(section, &header);
        if ((header.sh_flags & SHF_ALLOC) != 0 && header.sh_type != SHT_NOBITS) {
            check(uc_mem_write(m_engine.get(), header.sh_addr, &content[header.sh_offset], header.sh_size));
            m_flash.append(content, header.sh_offset, header.sh_size);
        }
        m_ramBytes += (header.sh_flags & SHF_WRITE) != 0 ? header.sh_size : 0;
        GElf_Sym symbol;
        for (int index = 0;
             header.sh_type == SHT_SYMTAB && gelf_getsym(elf_getdata(section, nullptr), index, &symbol) != nullptr;
             ++index) {
            m_functions[elf_strptr(elf.get(), header.sh_link, symbol.st_name)] = symbol.st_value;
        }
    }
    m_code.resize(memorySize / 2);
    check(uc_mem_read(m_engine.get(), flashStart, m_code.data(), memorySize));
    if (m_functions.empty()) {
        throw std::runtime_error("Cannot read " + path);
    }
}

std::uint32_t UnicornBoard::call(const std::string &function, std::uint32_t argument)
{
    uc_engine *const engine = m_engine.get();
    uc_context *caller = nullptr;
    check(uc_context_alloc(engine, &caller));
    const std::unique_ptr<uc_context, decltype(&uc_context_free)> owner(caller, uc_context_free);
    check(uc_context_save(engine, caller));
    const std::uint32_t linkRegister = returnAddress | 1;
    const std::uint32_t stack = readRegister(UC_ARM_REG_SP) & ~7U;
    uc_reg_write(engine, UC_ARM_REG_R0, &argument);
    uc_reg_write(engine, UC_ARM_REG_LR, &linkRegister);
    uc_reg_write(engine, UC_ARM_REG_SP, &stack);
    for (std::uint32_t at = m_functions.at(function);;) {
        check(uc_emu_start(engine, at | 1, returnAddress, 0, 0));
        at = readRegister(UC_ARM_REG_PC);
        if (at == returnAddress) {
            break;
        }
        const std::pair lastRead{dwt.lastRead, lastReadingCore};
        interrupt();
        std::tie(dwt.lastRead, lastReadingCore) = lastRead;
    }
    const std::uint32_t result = readRegister(UC_ARM_REG_R0);
    check(uc_context_restore(engine, caller));
    return result;
}

void UnicornBoard::startSysTick(std::uint32_t period, bool withInterrupt)
{
    dwt.startCounting();
    sysTick.control = withInterrupt ? 7 : 5;
    sysTick.load = period - 1;
    sysTick.restart(dwt.cycles);
}

void UnicornBoard::takeTick(const std::string &handler)
{
    sysTick.runUntil(dwt.cycles);
    if (std::exchange(sysTick.pending, false)) {
        const std::uint32_t interrupted = std::exchange(activeException, sysTickException);
        call(handler);
        activeException = interrupted;
    }
}

void UnicornBoard::step(std::uint32_t address)
{
    if (address > m_blockStart && address < m_blockEnd) {
        return;
    }
    const bool masked = readRegister(UC_ARM_REG_PRIMASK) != 0 || readRegister(UC_ARM_REG_BASEPRI) != 0;
    sysTick.runUntil(dwt.cycles);
    const bool tickIsDue = takesTicks && sysTick.pending && activeException != sysTickException;
    if (!masked && (instructions >= interruptAt || tickIsDue)) {
        uc_emu_stop(m_engine.get());
        return;
    }
    const std::span code = std::span(m_code).subspan((address - flashStart) / 2);
    // Unicorn does not report the instructions that an IT block skips.
    const int inBlock = (code[0] & 0xFF00) == 0xBF00 && (code[0] & 0xF) != 0 ? 4 - std::countr_zero(code[0]) : 0;
    std::size_t halfwords = 1;
    for (int index = 0; index < inBlock; ++index) {
        halfwords += code[halfwords] >= 0xE800 ? 2 : 1;
    }
    m_blockStart = address;
    m_blockEnd = address + 2 * halfwords;
    instructions += 1 + inBlock;
    dwt.spend(1 + inBlock);
    deepestStack = std::max(deepestStack, ramStart + memorySize - readRegister(UC_ARM_REG_SP));
    m_masked = masked ? m_masked + 1 + inBlock : 0;
    // With the instruction that masks.
    longestMasked = std::max(longestMasked, masked ? m_masked + 1 : 0);
}

std::uint32_t UnicornBoard::readRegister(int which) const
{
    std::uint32_t value = 0;
    uc_reg_read(m_engine.get(), which, &value);
    return value;
}

std::uint32_t UnicornBoard::readDevice(std::uint32_t address)
{
    sysTick.runUntil(dwt.cycles);
    switch (address) {
    case CoreNumber:
        return core;
    case SysTickControl:
        ++sysTick.controlReads;
        return sysTick.control;
    case SysTickLoad:
        return sysTick.load;
    case SysTickValue:
        dwt.lastRead = dwt.cycles;
        return dwt.cycles == sysTick.wasZeroAt ? 0 : static_cast<std::uint32_t>(sysTick.zeroAt - dwt.cycles);
    case InterruptState:
        return (sysTick.pending ? 1U << 26 : 0) | activeException;
    case LinkCount:
        return m_linkTaken;
    case DwtControl:
        return dwt.control;
    case DwtCycles:
        lastReadingCore = core;
        dwt.lastRead = dwt.cycles;
        return static_cast<std::uint32_t>(dwt.cycles);
    case Demcr:
        return dwt.demcr;
    default:
        return dwt.events.at((address - DwtEvents) / 4);
    }
}

void UnicornBoard::writeDevice(std::uint32_t address, std::uint32_t value)
{
    const bool traceEnabled = (dwt.demcr >> 24 & 1) != 0;
    if (address == SpendTime) {
        dwt.spend(timeToSpend());
    } else if (address == LinkAddress) {
        m_linkAddress = value;
    } else if (address == LinkCount) {
        m_linkTaken = std::min<std::size_t>(value, linkRoom);
        linkRoom -= m_linkTaken;
        link.resize(link.size() + m_linkTaken);
        uc_mem_read(m_engine.get(), m_linkAddress, link.data() + link.size() - m_linkTaken, m_linkTaken);
    } else if (address == SysTickControl) {
        sysTick.control = value;
    } else if (address == SysTickLoad) {
        sysTick.load = value;
    } else if (address == SysTickValue) {
        sysTick.restart(dwt.cycles);
    } else if (address == Demcr) {
        dwt.demcr = value;
    } else if (address == DwtLock && traceEnabled) {
        dwt.locked = dwt.locked && value != 0xC5ACCE55;
    } else if (address == DwtControl && traceEnabled && !dwt.locked) {
        dwt.control = value;
    } else if (address == DwtCycles) {
        ++dwt.counterWrites;
    }
}

} // namespace cyclesight::test

#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

struct uc_struct;

namespace cyclesight::test {

/// The DWT as far as the probe uses it. While it counts, each instruction is one cycle.
struct DwtModel {
    bool locked = false; ///< Writes to the control register are ignored until the key is written.
    bool stuck = false;
    std::uint32_t demcr = 0;
    std::uint32_t control = 0;
    std::uint64_t cycles = 0;
    std::uint64_t lastRead = 0; ///< `cycles` when the firmware last read the counter.
    int counterWrites = 0;
    std::array<std::uint8_t, 5> events{};

    void startCounting()
    {
        demcr |= 1U << 24;
        control |= 1;
    }

    void spend(std::uint64_t ticks) { cycles += (demcr >> 24 & control & 1) != 0 && !stuck ? ticks : 0; }
};

/// SysTick as far as the probe uses it, on the DWT's cycles. The test takes its interrupt.
struct SysTickModel {
    std::uint32_t control = 0;
    std::uint32_t load = 0;
    std::uint64_t wasZeroAt = 0;
    std::uint64_t zeroAt = 0;
    bool pending = false;
    int controlReads = 0; ///< Each would take COUNTFLAG from the firmware.

    /// As a write to the value does.
    void restart(std::uint64_t now);
    void runUntil(std::uint64_t now);
};

/// A Cortex-M4 in Unicorn, running one of the firmwares in emulated/. It counts instructions, not cycles; an IT block
/// counts whole. Faults of the firmware are thrown.
class UnicornBoard {
public:
    explicit UnicornBoard(const std::string &firmware);
    UnicornBoard(const UnicornBoard &) = delete;
    UnicornBoard &operator=(const UnicornBoard &) = delete;

    static std::string pathOf(const std::string &firmware);

    /// Runs a function to its end. It may be called from `interrupt`.
    std::uint32_t call(const std::string &function, std::uint32_t argument = 0);

    /// Starts the cycles, and SysTick as firmware would.
    void startSysTick(std::uint32_t period, bool withInterrupt);

    /// Runs the function as SysTick's handler, if that is pending.
    void takeTick(const std::string &handler);

    const std::string &flash() const { return m_flash; }
    std::size_t ramBytes() const { return m_ramBytes; }

    DwtModel dwt;
    SysTickModel sysTick;
    std::uint32_t activeException = 0;
    std::uint32_t core = 0;            ///< What the firmware reads as its core's number. The cores take turns.
    std::uint32_t lastReadingCore = 0; ///< Goes with `dwt.lastRead`.
    std::uint64_t instructions = 0;
    std::uint32_t deepestStack = 0; ///< In bytes.
    std::uint64_t longestMasked = 0;
    std::vector<std::uint8_t> link;
    std::size_t linkRoom = SIZE_MAX; ///< Bytes that the link will still take.
    std::function<std::uint64_t()> timeToSpend;

    /// Runs at the first unmasked instruction once `instructions` has reached `interruptAt`, which it must move on.
    /// It also runs while SysTick is pending and not active, if `takesTicks` is set.
    std::function<void()> interrupt;
    std::uint64_t interruptAt = UINT64_MAX;
    bool takesTicks = false;
    static constexpr std::uint32_t sysTickException = 15;

private:
    void load(const std::string &path);
    void step(std::uint32_t address);
    std::uint32_t readRegister(int which) const;
    std::uint32_t readDevice(std::uint32_t address);
    void writeDevice(std::uint32_t address, std::uint32_t value);

    std::unique_ptr<uc_struct, void (*)(uc_struct *)> m_engine;
    std::map<std::string, std::uint32_t> m_functions;
    std::string m_flash;
    std::vector<std::uint16_t> m_code;
    std::size_t m_ramBytes = 0;
    std::uint32_t m_blockStart = 0; ///< The IT block that has been counted already.
    std::uint32_t m_blockEnd = 0;
    std::uint64_t m_masked = 0;
    std::uint32_t m_linkAddress = 0;
    std::uint32_t m_linkTaken = 0;
};

} // namespace cyclesight::test

#pragma once

#include "model/counter_kind.h"
#include "model/units.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cyclesight {

/// Where and why the firmware called PERF_Crash.
struct CrashSite {
    enum class Cpu : std::uint8_t { Other = 0, CortexM = 1, RiscV = 2 };

    Cpu cpu = Cpu::Other;
    /// 0 outside a handler. Cortex-M: the exception's number, so 3 to 7 are faults, and from 16 it is an interrupt.
    /// RISC-V: `mcause` + 1, for a fault only.
    std::uint32_t exception = 0;
    std::uint64_t caller = 0;                   ///< The return address of the call of PERF_Crash.
    std::optional<std::uint32_t> pc;            ///< Of the code that the handler interrupted.
    std::optional<std::uint32_t> returnAddress; ///< That code's LR.
    std::optional<std::uint32_t> dataAddress;   ///< MMFAR, BFAR or `mtval`, if it is valid.
    std::uint32_t faultStatus = 0;              ///< CFSR.
    std::uint32_t hardFaultStatus = 0;          ///< HFSR.
    std::string context;                        ///< The task or marked interrupt that ran; empty for the main loop.

    bool operator==(const CrashSite &) const = default;
};

/// A span of the last moments. It has names and no ids, because it may come from a boot that the session never saw.
struct CrashSpan {
    std::string name;
    std::string context; ///< Empty for the main loop.
    CounterKind kind = CounterKind::Code;
    bool open = false;
    Seconds startedBefore{}; ///< From its start to the crash.
    Seconds elapsed{};       ///< For an open span, up to the crash.

    bool operator==(const CrashSpan &) const = default;
};

struct CrashLine {
    Seconds before{};
    std::string text;

    bool operator==(const CrashLine &) const = default;
};

struct Crash {
    Seconds at{};     ///< If it was heard of only after the reset, the start of that later boot.
    Seconds uptime{}; ///< Since PERF_Init of the boot that crashed.
    std::uint8_t core = 0;
    bool afterReset = false; ///< It was heard of only after the reset, through PERF_RETAIN.
    CrashSite site;
    std::vector<CrashSpan> spans; ///< By their starts.
    std::vector<CrashLine> lines; ///< The oldest first.

    bool operator==(const Crash &) const = default;
};

} // namespace cyclesight

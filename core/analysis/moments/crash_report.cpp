#include "analysis/moments/crash_report.h"

#include "store/attachments/attached_symbols.h"
#include "store/read/kernel_history.h"
#include "symbols/firmware_image.h"
#include "symbols/unwind/machine_code.h"

namespace cyclesight {
namespace {

CodePlace codePlaceOf(const SessionSymbols *symbols, std::uint64_t address, bool isReturnAddress)
{
    CodePlace place{address};
    // The call lies before its return address, whose lowest bit may only mark Thumb code.
    const std::uint64_t inside = isReturnAddress ? (address & ~std::uint64_t{1}) - 1 : address;
    if (symbols != nullptr) {
        if (const std::vector<SourceFrame> frames = symbols->image().framesAt(inside); !frames.empty()) {
            place.function = frames.front().function;
            place.file = frames.front().position.file;
            place.line = frames.front().position.line;
        }
    }
    return place;
}

/// The wire has no build id. But the firmware that crashed has a call just before PERF_Crash's return address, and few
/// other builds do.
bool isOtherBuild(const FirmwareImage &image, const CrashSite &site)
{
    if (site.cpu == CrashSite::Cpu::Other) {
        return false;
    }
    // A handler that ends with PERF_Crash may jump to it, and so pass on its own EXC_RETURN.
    constexpr std::uint64_t firstExceptionReturn = 0xFF00'0000;
    return image.elf().machine() != (site.cpu == CrashSite::Cpu::CortexM ? ElfMachine::Arm : ElfMachine::RiscV) ||
           (site.caller < firstExceptionReturn && !callEndsAt(image, static_cast<std::uint32_t>(site.caller) & ~1U));
}

} // namespace

std::vector<CrashReport> crashReportsIn(const Session &session, TimeRange range)
{
    std::vector<CrashReport> reports;
    for (Crash &crash : crashesOf(session)) {
        if (crash.at < range.from || crash.at > range.to) {
            continue;
        }
        std::shared_ptr<const SessionSymbols> symbols = symbolsOf(session);
        const CrashSite &site = crash.site;
        CrashReport report;
        if (symbols && isOtherBuild(symbols->image(), site)) {
            report.otherBuild = true;
            symbols.reset();
        }
        report.place = codePlaceOf(symbols.get(), site.pc ? *site.pc : site.caller, !site.pc);
        if (site.returnAddress) {
            const CodePlace caller = codePlaceOf(symbols.get(), *site.returnAddress, true);
            if (!caller.function.empty() && caller.function != report.place.function) {
                report.caller = caller;
            }
        }
        for (const CrashSpan &span : crash.spans) {
            if (span.open && span.kind == CounterKind::Code && span.context == site.context) {
                report.openSpan = span.name;
            }
        }
        report.crash = std::move(crash);
        reports.push_back(std::move(report));
    }
    return reports;
}

} // namespace cyclesight

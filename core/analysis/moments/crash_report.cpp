#include "analysis/moments/crash_report.h"

#include "store/attachments/attached_symbols.h"
#include "store/read/kernel_history.h"
#include "symbols/firmware_image.h"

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

} // namespace

std::vector<CrashReport> crashReportsIn(const Session &session, TimeRange range)
{
    std::vector<CrashReport> reports;
    for (Crash &crash : crashesOf(session)) {
        if (crash.at < range.from || crash.at > range.to) {
            continue;
        }
        const std::shared_ptr<const SessionSymbols> symbols = symbolsOf(session);
        const CrashSite &site = crash.site;
        CrashReport report;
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

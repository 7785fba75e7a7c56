#include "analysis/gate/gate.h"
#include "analysis/size/usage.h"
#include "text/figure_text.h"
#include "text/phrases.h"

namespace cyclesight {

std::vector<Check> sizeChecks(const SizeBudget &budget, const Footprint *firmware)
{
    if (budget.isEmpty()) {
        return {};
    }
    if (firmware == nullptr) {
        return {
            {.group = "size",
             .subject = "firmware",
             .aspect = "size",
             .result = Check::Result::Untrusted,
             .word = Phrases::tr("UNKNOWN"),
             .explanation = Phrases::tr("The budgets under [size] need the firmware. Give its ELF file with --elf.")}};
    }
    const auto bytesText = [](std::uint64_t bytes) { return countText({bytes}) + " B"; };
    std::vector<Check> checks;
    for (const auto &[memory, aspect, limit] :
         {std::tuple(Memory::Flash, "flash", budget.flashBytes), std::tuple(Memory::Ram, "ram", budget.ramBytes)}) {
        if (!limit) {
            continue;
        }
        const auto used = static_cast<std::uint64_t>(usageOf(*firmware).of(memory));
        Check &check = checks.emplace_back(Check{"size", "firmware", aspect, Check::Result::Passed, bytesText(used),
                                                 bytesText(*limit), Phrases::tr("ok")});
        if (used > *limit) {
            check.result = Check::Result::Failed;
            check.word = Phrases::tr("OVER");
            check.explanation = (memory == Memory::Flash ? Phrases::tr("%1 takes %2 more flash than its budget.")
                                                         : Phrases::tr("%1 takes %2 more RAM than its budget."))
                                    .arg(QString::fromStdString(firmware->name), bytesText(used - *limit));
        }
    }
    return checks;
}

} // namespace cyclesight

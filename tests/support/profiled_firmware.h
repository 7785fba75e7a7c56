#pragma once

#include "store/read/session.h"
#include "support/record_script.h"
#include "support/scratch_folder.h"
#include "symbols/firmware_image.h"

#include <QStringList>

namespace cyclesight::test {

/// A small Cortex-M4 program, built in a folder of its own, and samples made up for it. Its source is `motor.c`:
/// `main` calls `control`, `report` and `walk`; `control` calls `fir`, which has `scale` inlined; `report` divides
/// doubles; and `walk` calls itself.
class ProfiledFirmware {
public:
    /// Lines of the source.
    static constexpr int scaleLine = 3;
    static constexpr int firDefinition = 4;
    static constexpr int firCallsScale = 8;

    explicit ProfiledFirmware(const QString &flags = "-O1");

    const ScratchFolder &folder() const { return m_folder; }
    QString elf() const { return m_folder.path("motor.elf"); }

    /// A sample whose stack is such as "main control fir", with the outermost first. It may end in "fir scale".
    record::Sample sampleIn(const QString &stack) const;
    /// Adds that many, one per millisecond. `change` may alter each.
    void run(RecordScript &script, const QString &stack, int count,
             const std::function<void(record::Sample &)> &change = {}) const;
    /// Ends the script, and saves it in the folder.
    QString save(RecordScript &script, const QString &name, bool withSymbols = true) const;
    /// 1,000 samples in one second: 30 % in fir itself, 20 % in scale, 25 % dividing for report, 15 % in walk, and in
    /// the last tenth 10 % in tick, as IRQ 5. The counter "step" is open in control.
    void runUsualWork(RecordScript &script) const;

private:
    std::uint32_t addressIn(const QString &function) const;

    ScratchFolder m_folder;
    std::unique_ptr<FirmwareImage> m_image;
};

} // namespace cyclesight::test

#include "support/profiled_firmware.h"

#include "store/attachments/attached_symbols.h"

#include <QProcess>

#include <stdexcept>

namespace cyclesight::test {
namespace {

constexpr const char *motorSource = R"(#define KEEP __attribute__((noipa))
volatile int input = 3; volatile double ratio; const char password[] = "a secret in the data";
static inline __attribute__((always_inline)) int scale(int x) { return x * input + input; }
KEEP int fir(int taps)
{
    int sum = 0; /* Of all taps. */
    for (int i = 0; i < taps; i++)
        sum += scale(i);
    return sum;
}
KEEP int control(void) { return fir(input) + 1; }
KEEP void report(void) { ratio = ratio / input; }
KEEP int walk(int depth) { return depth > 0 ? walk(depth - 1) * input : password[input]; }
KEEP void tick(void) { input++; }
int main(void) { for (;;) { input = control() + walk(input); report(); } }
// PERF_START("step"); PERF_LOG("speed %d rpm", input);
)";

} // namespace

ProfiledFirmware::ProfiledFirmware(const QString &flags)
{
    m_folder.write("motor.c", motorSource);
    QProcess compiler;
    compiler.setWorkingDirectory(m_folder.path());
    compiler.startCommand("arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -g -nostdlib -Wl,-e,main " + flags +
                          " motor.c -lgcc -o motor.elf");
    if (!compiler.waitForFinished(-1) || compiler.exitCode() != 0) {
        throw std::runtime_error(compiler.readAllStandardError().toStdString());
    }
    m_image = std::make_unique<FirmwareImage>(elf().toStdU16String());
}

std::uint32_t ProfiledFirmware::addressIn(const QString &function) const
{
    const std::string holder = function == "scale" ? "fir" : function.toStdString();
    const ElfSymbol &symbol = *std::ranges::find(m_image->elf().symbols(), holder, &ElfSymbol::name);
    auto address = static_cast<std::uint32_t>(symbol.address);
    while (function == "scale" && m_image->framesAt(address).size() < 2) {
        address += 2;
    }
    return address;
}

record::Sample ProfiledFirmware::sampleIn(const QString &stack) const
{
    QStringList names = stack.split(u' ');
    const QString innermost = names.takeLast();
    if (innermost == "scale") {
        names.removeLast();
    }
    record::Sample sample;
    sample.stack = {SampledStack::Form::WholeChain, addressIn(innermost)};
    std::transform(names.rbegin(), names.rend(), std::back_inserter(sample.stack.callers),
                   [this](const auto &name) { return addressIn(name) + 3; });
    const std::span<const std::uint8_t> code = m_image->bytesAt(sample.stack.pc, 2);
    sample.code = static_cast<std::uint16_t>(code[0] | code[1] << 8);
    return sample;
}

void ProfiledFirmware::run(RecordScript &script, const QString &stack, int count,
                           const std::function<void(record::Sample &)> &change) const
{
    const record::Ticks start = script.now();
    script.wait(count * record::Ticks{1000});
    script.frame();
    for (int index = 0; index < count; ++index) {
        record::Sample sample = sampleIn(stack);
        sample.at = start + index * record::Ticks{1000};
        if (change) {
            change(sample);
        }
        script.add(sample);
    }
}

QString ProfiledFirmware::save(RecordScript &script, const QString &name, bool withSymbols) const
{
    script.report();
    const Session session = sessionOf(script);
    keepSymbols(session, withSymbols ? SessionSymbols::read(elf().toStdU16String()) : nullptr);
    saveSession(session, m_folder.path(name).toStdU16String());
    return m_folder.path(name);
}

void ProfiledFirmware::runUsualWork(RecordScript &script) const
{
    const auto within = [](std::vector<record::Key> keys) {
        return [keys = std::move(keys)](record::Sample &sample) { sample.openCounters = keys; };
    };
    const record::Key step = script.key("step");
    script.call("step", 100);
    for (int round = 0; round < 5; ++round) {
        run(script, "main control fir", 60, within({step}));
        run(script, "main control fir scale", 40, within({step}));
        run(script, "main report __aeabi_ddiv", 50, within({}));
        run(script, "main walk walk walk", 30, within({}));
    }
    run(script, "tick", 100, [](record::Sample &sample) {
        sample.exception = 21;
        sample.openCounters.emplace();
    });
}

} // namespace cyclesight::test

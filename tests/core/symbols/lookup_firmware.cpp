#include "lookup_firmware.h"

#include <QDir>
#include <QFileInfo>
#include <QProcess>
#include <QTest>

namespace cyclesight::test {
namespace {

// Tests name lines of these files. Each file's first line is the one after its opening quote.
constexpr const char *lookupHeader = R"(
extern volatile int input;
static inline __attribute__((always_inline)) int square(int x)
{
    if (input > x)
        input = x;
    return x * x + input;
}
static inline __attribute__((always_inline)) int sum_of_squares(int n)
{
    int sum = 0;
    for (int i = 0; i < n; i++)
        sum += square(i);
    return sum;
}
#define KEEP __attribute__((noinline))
static KEEP __attribute__((unused)) int in_header(int x) { return x - input; }
)";

constexpr const char *lookupMain = R"(
#include "squares.h"
volatile int input = 3;
const char greeting[] = "hello";
int motor_step(int), shape_area(int), in_assembly(void);
KEEP int unused_before(int x) { return sum_of_squares(x) * sum_of_squares(x + input) + motor_step(x); }
static KEEP int init(int x) { return x + input + greeting[input]; }
__attribute__((section(".first"))) KEEP int first(int x)
{
    return init(x) + square(x);
}
KEEP int unused_after(int x) { return sum_of_squares(x) - motor_step(x) * sum_of_squares(input); }
KEEP int with_array(int n)
{
    volatile char array[n];
    array[input] = 1;
    return array[0] + motor_step(n);
}
void start(void)
{
    volatile float scale = input;
    for (float gain = scale; gain < 100.0f; gain *= scale)
        input = first(input) + sum_of_squares(input) + with_array(input) + shape_area(input) + in_assembly();
}
)";

constexpr const char *lookupMotor = R"(
#include "../squares.h"
static KEEP int init(int x) { return x * input - 7; }
KEEP int unused_motor(int x) { return sum_of_squares(x) + init(x) * init(input); }
KEEP int motor_step(int x)
{
    if (__builtin_expect(x == 77, 0))
        return sum_of_squares(x) + init(x);
    return init(x) + square(input) + in_header(x);
}
)";

constexpr const char *lookupShapes = R"(
#include "squares.h"
namespace shapes {
template <typename Length> struct Square {
    Length side;
    __attribute__((always_inline)) Length edge() const { return side + input; }
    KEEP Length area() const { return edge() * edge(); }
};
}
static KEEP int twice(int x) { return 2 * x + input; }
extern "C" int shape_area(int side)
{
    const auto grown = [&](int by) KEEP { return square(side + by); };
    return shapes::Square<int>{twice(side)}.area() + grown(input);
}
)";

constexpr const char *lookupAssembly = R"(
    .text
    .globl in_assembly
    .type in_assembly, %function
in_assembly:
    nop
    nop
#ifdef __arm__
    bx lr
#else
    ret
#endif
)";

constexpr const char *lookupLayout = R"(
ENTRY(start)
SECTIONS {
    . = FLASH_START;
    .text : { KEEP(*(.first)) *(.text*) }
    .rodata : { *(.rodata*) *(.srodata*) }
    .eh_frame : { KEEP(*(.eh_frame)) }
    .note.gnu.build-id : { *(.note.gnu.build-id) }
    /DISCARD/ : { *(.ARM.exidx*) }
    . = 0x20000000;
    .data : { *(.data*) *(.sdata*) }
    .bss : { *(.bss*) }
}
)";

} // namespace

QByteArray runBuildTool(const QString &commandLine, const ScratchFolder &folder, const QByteArray &input)
{
    QProcess process;
    process.setWorkingDirectory(folder.path());
    process.startCommand(commandLine);
    process.write(input);
    process.closeWriteChannel();
    if (!process.waitForFinished(-1) || process.exitCode() != 0) {
        QTest::qFail(qPrintable(commandLine + ": " + process.errorString() + '\n' + process.readAllStandardError()),
                     __FILE__, __LINE__);
    }
    return process.readAllStandardOutput();
}

std::filesystem::path buildLookupFirmware(const ScratchFolder &folder, const QString &compiler,
                                          std::uint32_t flashStart)
{
    QDir(folder.path()).mkdir("drivers");
    folder.write("squares.h", lookupHeader + 1);
    folder.write("main.c", lookupMain + 1);
    folder.write("drivers/motor.c", lookupMotor + 1);
    folder.write("shapes.cpp", lookupShapes + 1);
    folder.write("entry.S", lookupAssembly + 1);
    folder.write("chip.ld", QByteArray(lookupLayout).replace("FLASH_START", QByteArray::number(flashStart)));
    runBuildTool(compiler + " -ffunction-sections -fno-exceptions -nostdlib -Wl,--gc-sections -Wl,-T,chip.ld "
                            "main.c drivers/motor.c shapes.cpp entry.S -o firmware.elf",
                 folder);
    return folder.path("firmware.elf").toStdU16String();
}

std::vector<std::uint64_t> codeAddressesOf(const FirmwareImage &image)
{
    std::vector<std::uint64_t> addresses;
    for (const ElfSymbol &symbol : image.elf().symbols()) {
        for (std::uint64_t offset = 0; symbol.isFunction && offset < symbol.size; offset += 2) {
            addresses.push_back(symbol.address + offset);
        }
    }
    return addresses;
}

QString describeFrames(const std::vector<SourceFrame> &frames)
{
    QStringList parts;
    for (const SourceFrame &frame : frames) {
        parts << QString::fromUtf8(frame.function) + ' ' +
                     QFileInfo(QString::fromUtf8(frame.position.file)).fileName() + ':' +
                     QString::number(frame.position.line);
    }
    return parts.join(" < ");
}

} // namespace cyclesight::test

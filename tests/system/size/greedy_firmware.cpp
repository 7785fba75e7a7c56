#include "greedy_firmware.h"

#include <QProcess>
#include <QTest>

namespace cyclesight::test {
namespace {

constexpr const char *greedyMain = R"(
#include <stdio.h>
#include <stdlib.h>
int shape_area(int side);
volatile int input = 3;
volatile double wide;
volatile float narrow;
static volatile char scratch[1000];
volatile const char lookup_table[300] = {1, 2, 3};
__attribute__((section(".ramfunc"), noinline)) int from_ram(int x) { return x * input + 1; }
__attribute__((constructor)) static void early(void) { input = 4; }
void start(void)
{
    scratch[input] = lookup_table[input] + from_ram(input) + shape_area(input);
#ifndef FRUGAL
    wide = wide * input + 0.5;
    narrow = narrow / 3.0f;
    char *line = malloc(100);
    snprintf(line, 100, "The motor controller has started, and its bus voltage is %f volts at the moment.\n", wide);
    snprintf(line, 100, "The encoder gave %d pulses in the last period, which is more than it should give.\n", input);
    snprintf(line, 100, "The calibration table in flash has a wrong checksum, so the defaults are used: %d\n", input);
    snprintf(line, 100, "A second message about the calibration table, since the first was not enough: %d\n", input);
#endif
}
)";

constexpr const char *greedyShapes = R"(
namespace shapes {
template <typename Length> struct Square {
    __attribute__((noipa)) static Length area(Length side) { return side * side; }
};
}
static volatile char scratch[24];
extern "C" int shape_area(int side) { return shapes::Square<int>::area(side) + scratch[side]; }
)";

constexpr const char *greedyLayout = R"(
MEMORY { flash : ORIGIN = 0x08000000, LENGTH = 8M  ram : ORIGIN = 0x20000000, LENGTH = 64K }
ENTRY(start)
SECTIONS {
    .text : { *(.text*) } > flash
    .rodata : { *(.rodata*) } > flash
    .ARM.extab : { *(.ARM.extab*) } > flash
    .ARM.exidx : { __exidx_start = .; *(.ARM.exidx*) __exidx_end = .; } > flash
    .init_array : { KEEP(*(.init_array*)) } > flash
    .ramfunc : { *(.ramfunc) } > ram AT> flash
    .data : { *(.data*) } > ram AT> flash
    .bss : { *(.bss*) *(COMMON) end = .; } > ram
    .stack (NOLOAD) : { . += 2048; } > ram
}
)";

} // namespace

QByteArray runArmTool(const QString &tool, const QStringList &arguments)
{
    QProcess process;
    process.start("arm-none-eabi-" + tool, arguments);
    if (!process.waitForFinished(120'000) || process.exitCode() != 0) {
        QTest::qFail(qPrintable(tool + ": " + process.readAllStandardError()), __FILE__, __LINE__);
    }
    return process.readAllStandardOutput();
}

QString buildGreedyFirmware(const ScratchFolder &folder, const QString &name, const QStringList &flags)
{
    runArmTool("gcc", QStringList{"-mcpu=cortex-m3", "-mthumb", "-fno-exceptions", "-nostartfiles",
                                  "--specs=nano.specs", "--specs=nosys.specs", "-T",
                                  folder.write("chip.ld", greedyLayout), folder.write("main.c", greedyMain),
                                  folder.write("shapes.cpp", greedyShapes), "-o", folder.path(name)} +
                          flags);
    return folder.path(name);
}

} // namespace cyclesight::test

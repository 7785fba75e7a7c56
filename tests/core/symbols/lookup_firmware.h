#pragma once

#include "support/scratch_folder.h"
#include "symbols/firmware_image.h"

namespace cyclesight::test {

/// Runs a compiler or another tool, and returns its standard output. A failure fails the test.
QByteArray runBuildTool(const QString &commandLine, const ScratchFolder &folder, const QByteArray &input = {});

/// Builds a program in C, C++ and assembly, with inlined, static and unused functions, and returns its file.
/// `compiler` is a command with its options. The program's code begins at `flashStart`, with the function `first`.
std::filesystem::path buildLookupFirmware(const ScratchFolder &folder, const QString &compiler,
                                          std::uint32_t flashStart = 0x08000000);

/// The address of every halfword of the image's functions.
std::vector<std::uint64_t> codeAddressesOf(const FirmwareImage &image);

/// "function file.c:line" for each frame, joined by " < ".
QString describeFrames(const std::vector<SourceFrame> &frames);

inline const QString armGcc = "arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16 ";
inline const QString armClang = "clang --target=thumbv7em-none-eabihf -mcpu=cortex-m4 -fuse-ld=lld ";

} // namespace cyclesight::test

// Any registers and stack words, through the unwinder, with the demo's images for Cortex-M and RISC-V.
#include "fuzz/fuzzer.h"
#include "symbols/firmware_image.h"
#include "symbols/unwind/unwinder.h"

#include <array>
#include <fuzzer/FuzzedDataProvider.h>

namespace cyclesight::fuzz {
namespace {

struct SampledImage {
    FirmwareImage image;
    std::uint32_t codeStart = 0;
    std::array<std::uint32_t, 3> registers{}; ///< The DWARF numbers of the stack pointer, link and frame pointer.
};

} // namespace

std::vector<Input> seeds()
{
    return {Input(64, 0x21), Input(200, 0x44)};
}

void tryInput(std::span<const std::uint8_t> input)
{
    static const std::array<SampledImage, 2> images{{
        {FirmwareImage(FIRMWARE_FOLDER "/demo-mps2-an386.elf"), 0, {13, 14, 7}},
        {FirmwareImage(FIRMWARE_FOLDER "/demo-riscv-virt.elf"), 0x8000'0000, {2, 1, 8}},
    }};
    constexpr std::uint32_t stackPointer = 0xD000'0000;
    FuzzedDataProvider bytes(input.data(), input.size());
    const SampledImage &chosen = images.at(bytes.ConsumeBool() ? 1 : 0);
    // Most values of 32 bits would be neither in the code nor on the stack.
    const auto nextValue = [&] {
        const std::array<std::uint32_t, 4> bases{chosen.codeStart, stackPointer, 0xFFFF'0000,
                                                 bytes.ConsumeIntegral<std::uint32_t>()};
        const std::uint32_t base = bases.at(bytes.ConsumeIntegralInRange<std::size_t>(0, bases.size() - 1));
        return base + bytes.ConsumeIntegral<std::uint16_t>();
    };
    SampledStack stack{.form = SampledStack::Form::Raw,
                       .pc = nextValue(),
                       .registers = {{chosen.registers[0], stackPointer},
                                     {chosen.registers[1], nextValue()},
                                     {chosen.registers[2], nextValue()}},
                       .bytesSeen = bytes.ConsumeIntegral<std::uint16_t>(),
                       .reachesTop = bytes.ConsumeBool()};
    for (std::uint32_t place = 0; bytes.remaining_bytes() != 0; place += 4 * bytes.ConsumeIntegralInRange(1, 8)) {
        stack.words.push_back({place, nextValue()});
    }
    require(unwind(chosen.image, stack).callers.size() <= SampledStack::maxEntries, "a chain of calls is bounded");
    unmaskingBefore(chosen.image, stack.pc);
    sleepBefore(chosen.image, stack.pc);
}

} // namespace cyclesight::fuzz

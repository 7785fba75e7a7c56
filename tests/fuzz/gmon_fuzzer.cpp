// gmon.out files, into a session.
#include "decoders/gmon/gmon_decoder.h"
#include "fuzz/reading.h"
#include "support/gmon_file.h"

namespace cyclesight::fuzz {

std::vector<Input> seeds()
{
    return inputsOf({test::gmonFile({{0x08000100, 0x08000109, {5, 0, 0, 300}}, {0x20000000, 0x20001000, {65535}}}),
                     test::gmonFile({{0, 0xFFFFFFFF, {1, 2}}}, QDataStream::BigEndian)});
}

void tryInput(std::span<const std::uint8_t> input)
{
    examineFile(gmonFormat(), input);
}

} // namespace cyclesight::fuzz

#include "fuzz/fuzzer.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

void cyclesight::fuzz::require(bool promise, const char *what)
{
    if (!promise) {
        std::fprintf(stderr, "This does not hold: %s\n", what);
        std::abort();
    }
}

extern "C" int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    const std::span given(*arguments + 1, *arguments + *count);
    const auto corpus =
        std::ranges::find_if(given, [](const char *word) { return std::filesystem::is_directory(word); });
    if (corpus == given.end()) {
        return 0;
    }
    int number = 0;
    for (const cyclesight::fuzz::Input &seed : cyclesight::fuzz::seeds()) {
        std::ofstream file(std::filesystem::path(*corpus) / ("seed-" + std::to_string(++number)), std::ios::binary);
        file.exceptions(std::ios::failbit | std::ios::badbit);
        file.write(reinterpret_cast<const char *>(seed.data()), static_cast<std::streamsize>(seed.size()));
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *bytes, std::size_t count)
{
    cyclesight::fuzz::tryInput({bytes, count});
    return 0;
}

// Decodes standard input and drops the records, so that linear_work_test can count the decoders' instructions alone.
#include "decoders/registry/input_decoder.h"

#include <array>
#include <cstdio>

int main()
try {
    cyclesight::InputDecoder decoder({}, [](cyclesight::Records &) {});
    std::array<char, 4096> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), stdin)) {
        decoder.feed({block.data(), count}, std::nullopt);
    }
    decoder.finish();
    return decoder.foundData() ? 0 : 1;
} catch (const std::exception &error) {
    std::puts(error.what());
    return 1;
}

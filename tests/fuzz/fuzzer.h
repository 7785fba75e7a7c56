#pragma once

#include <cstdint>
#include <span>
#include <vector>

/// Each fuzzer defines `seeds` and `tryInput`; fuzzer.cpp joins them to libFuzzer.
namespace cyclesight::fuzz {

using Input = std::vector<std::uint8_t>;

/// Sound inputs to start from. They are written into the corpus folder, if the command line names one.
std::vector<Input> seeds();

/// An exception that leaves it is a finding.
void tryInput(std::span<const std::uint8_t> input);

/// Makes a finding of a broken promise.
void require(bool promise, const char *what);

} // namespace cyclesight::fuzz

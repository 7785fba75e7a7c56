#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>

namespace cyclesight::bench {

/// A program for the real probe on a scripted 168 MHz clock: counters nested three deep, with spans and gaps of 1,000
/// to 20,000 ticks at random, and a rare spike.
struct Workload {
    std::uint64_t spans = 2'000'000;
    int counters = 32; ///< A multiple of 4. Each 256 of them run on a core of their own.
    unsigned seed = 1;
    std::uint32_t hertz = 168'000'000;
};

/// Hands over what the probe sends, some 64 KiB at a time.
void runWorkload(const Workload &workload, const std::function<void(std::span<const std::uint8_t>)> &take);

/// Records the workload through the real decoder, and returns the processor seconds that decoding and storing took.
/// The probe holds 1,024 counters. For more, the records are made without probe and decoder.
double recordWorkload(const Workload &workload, const std::filesystem::path &session);

} // namespace cyclesight::bench

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

/// The figures of a program, worked out moment by moment from their definitions.
namespace cyclesight::test {

struct Happening {
    enum class What { Start, Stop, Enter, Exit, Switch };

    std::uint64_t at = 0;
    What what = What::Start;
    std::string name; ///< Of the counter, interrupt or task. The main loop has none.
    unsigned core = 0;
};

struct NaiveSpan {
    std::string name;
    std::string context;
    std::uint64_t end = 0;
    std::uint64_t elapsed = 0;
    std::uint64_t net = 0;
    std::uint64_t self = 0;
    std::size_t depth = 0;
    bool recursive = false;

    auto operator<=>(const NaiveSpan &) const = default;
};

struct NaiveProfile {
    std::vector<NaiveSpan> spans;
    std::map<std::string, std::uint64_t> taskTicks;
};

NaiveProfile naiveProfile(std::vector<Happening> happenings);

} // namespace cyclesight::test

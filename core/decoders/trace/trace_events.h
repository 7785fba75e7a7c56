#pragma once

#include "model/counter_kind.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

/// A Chrome trace between the parser and the session. Times are nanoseconds, as the file counts them.
namespace cyclesight::trace {

inline constexpr std::size_t maxEvents = 30'000'000;
inline constexpr std::size_t maxNames = 50'000;
inline constexpr std::size_t maxThreads = 10'000;
inline constexpr std::size_t longestName = 65'536;
inline constexpr int deepestJson = 200;

struct Name {
    std::string text;
    CounterKind kind = CounterKind::Code;
};

struct Slice {
    std::int64_t start = 0;
    std::int64_t end = 0;
    std::int64_t net = -1; ///< These two are negative until they are known.
    std::int64_t self = -1;
    std::uint32_t name = 0;
    std::uint16_t thread = 0;
    std::uint8_t depth = 0;
    bool recursive = false;
};

/// One half of a span: B or E, b or e.
struct Mark {
    std::int64_t at = 0;
    std::optional<std::uint32_t> name;
    bool begins = false;
};

struct Thread {
    std::string process; ///< The ids, as the file spells them.
    std::string id;
    std::string name;
    std::optional<CounterKind> ownKind; ///< From Cyclesight's export; Code is a core's main loop.
    std::vector<Mark> marks;
    std::vector<Slice> slices;
};

struct Point {
    std::int64_t at = 0;
    std::uint32_t name = 0;
    double number = 0;
};

struct Instant {
    std::int64_t at = 0;
    std::string text;
};

/// The range of the session that Cyclesight's own export covers.
struct ExportedRange {
    std::int64_t start = 0;
    std::int64_t end = 0;
};

/// What was left out, for the warning.
struct Skipped {
    std::uint64_t incomplete = 0;
    std::uint64_t unmatchedEnds = 0;
    std::uint64_t neverEnded = 0;
    std::uint64_t flows = 0;
    std::uint64_t otherPhases = 0;
    bool cutOff = false;
    bool trailingText = false;
};

struct Events {
    std::vector<Name> names;
    std::vector<Thread> threads;
    std::map<std::string, std::string> processNames;
    std::map<std::string, std::vector<Mark>> asyncMarks; ///< By category and id.
    std::vector<Slice> asyncSlices;
    std::vector<Point> points;
    std::vector<Instant> instants;
    std::optional<ExportedRange> own;
    bool parentsFirst = false; ///< Our export says that a parent comes before a child with the same times.
    Skipped skipped;
    std::size_t nameBytes = 0;

    /// Throws InputError past a limit.
    void addName(Name name);
};

} // namespace cyclesight::trace

#pragma once

#include "model/ids.h"
#include "model/sampled_stack.h"
#include "model/units.h"

#include <optional>
#include <string>
#include <vector>

/// What a session keeps in bulk, in the order of arrival.
namespace cyclesight {

/// One run of a counter. In a lane of lost spans it marks a gap, and has no counter.
struct Span {
    Seconds start{};
    Seconds end{};
    Cycles elapsed;
    Cycles net;
    Cycles self;
    CounterId counter = noCounter;
    PathId path = noPath;
    LaneId lane{};
    std::uint8_t depth = 0;
    bool recursive = false; ///< Inside another span of its counter, so left out of total and net time.
    bool captured = false;  ///< Sent for being near a spike, so no fair sample.
    bool missed = false;    ///< Longer than its counter's budget at the time.
    bool doubtful = false;  ///< It was open during a fault of the clock, so its times may be wrong.

    bool operator==(const Span &) const = default;
};

/// The statistics of some calls of one counter.
struct Totals {
    std::uint64_t calls = 0;
    std::uint64_t misses = 0;
    Cycles sum;   ///< Elapsed time over every call.
    Cycles total; ///< The same without recursive calls.
    Cycles net;
    Cycles self;
    Cycles min;
    Cycles max;
    Seconds maxAt{};               ///< The end of the longest span, or of the report interval that held it.
    std::uint8_t qualityFlags = 0; ///< Bits of QualityFlag.

    enum QualityFlag : std::uint8_t {
        ExtremesOfPart = 1,  ///< A report may have been lost. The extremes of the whole boot are still exact.
        ExtremesOfWhole = 2, ///< Not even those are.
        Sums = 4,            ///< Calls and times were apportioned.
        Times = 8,           ///< The calls are exact, but their times come from a rounded mean.
        DoubtfulTime = 16,   ///< A call was open during a fault of the clock, so its time may be wrong.
    };

    void add(const Totals &other)
    {
        qualityFlags |= other.qualityFlags;
        if (other.calls == 0) {
            return;
        }
        if (calls == 0 || other.max > max) {
            max = other.max;
            maxAt = other.maxAt;
        }
        min = calls == 0 ? other.min : std::min(min, other.min);
        calls += other.calls;
        misses += other.misses;
        sum += other.sum;
        total += other.total;
        net += other.net;
        self += other.self;
    }
    bool operator==(const Totals &) const = default;
};

inline Totals totalsOf(const Span &span)
{
    const Cycles total = span.recursive ? Cycles{} : span.elapsed;
    const Cycles net = span.recursive ? Cycles{} : span.net;
    const std::uint8_t flags = span.doubtful ? Totals::DoubtfulTime : 0;
    return {1, span.missed ? 1U : 0U, span.elapsed, total, net, span.self, span.elapsed, span.elapsed, span.end, flags};
}

/// Some calls, each of which took at least `low` and at most `high`.
struct DurationBand {
    Cycles low;
    Cycles high;
    std::uint64_t calls = 0;

    bool operator==(const DurationBand &) const = default;
};

/// How long the calls of some Totals took, as far as that is certain. Each call is in one band, and bands may overlap.
/// The list is empty if the extremes of the Totals say as much, which is the usual case. If the calls were apportioned,
/// it holds all calls that may be among them.
using DurationBands = std::vector<DurationBand>;

/// What a counter did between two of its reports: the calls that ended after `start`, up to and at `end`.
struct Interval {
    Seconds start{};
    Seconds end{};
    CounterId counter{};
    Totals totals;
    std::uint8_t core = 0;
    DurationBands bands{};
};

/// One point of a plotted metric.
struct Reading {
    Seconds at{};
    CounterId counter{};
    double number = 0;
};

/// A line of the board's console, without its line end. UTF-8 as far as the board kept to that.
struct Line {
    Seconds at{};
    std::string text;
    bool logged = false; ///< From PERF_LOG.

    bool operator==(const Line &) const = default;
};

/// One look at what a core was doing. record::Sample explains the fields.
struct Sample {
    Seconds at{};
    CounterId context = noCounter;
    std::uint8_t core = 0;
    std::uint16_t exception = 0;
    std::uint32_t count = 1;
    double periods = 1;
    double scale = 1;
    std::optional<std::vector<CounterId>> openCounters{};
    bool masked = false;
    bool asleep = false;
    bool contextUnnamed = false; ///< It ran in a task whose name did not arrive.
    std::optional<std::uint16_t> code{};
    SampledStack stack{};

    static constexpr double maxFactor = 1e9; ///< Of `periods` and of `scale`.
};

/// A moment that the user has named.
struct Bookmark {
    Seconds at{};     ///< Its identity: a moment has one bookmark at most.
    std::string name; ///< UTF-8.

    bool operator==(const Bookmark &) const = default;
};

} // namespace cyclesight

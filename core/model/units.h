#pragma once

#include <algorithm>
#include <chrono>
#include <compare>
#include <limits>
#include <utility>

namespace cyclesight {

/// A moment, counted from the session's start, or the distance between two.
using Seconds = std::chrono::duration<double>;

/// A measured duration, in cycles of the session's first boot. Whole numbers, and so exact up to 2^53, unless it is a
/// mean or comes from a boot at another rate.
struct Cycles {
    double count = 0;

    constexpr auto operator<=>(const Cycles &) const = default;
    constexpr Cycles operator+(Cycles other) const { return {count + other.count}; }
    constexpr Cycles operator-(Cycles other) const { return {count - other.count}; }
    constexpr Cycles operator*(double factor) const { return {count * factor}; }
    constexpr Cycles operator/(double divisor) const { return {count / divisor}; }
    constexpr double operator/(Cycles other) const { return count / other.count; }
    constexpr Cycles &operator+=(Cycles other) { return *this = *this + other; }
};

/// Turns a session's Cycles into time.
struct ClockRate {
    double hz = 1e9;
    bool cyclesKnown = false; ///< False when boots ran at different rates, or the source counts no cycles.
    bool secondsKnown = true; ///< False when the source gave cycles and no rate; `hz` is then a stand-in.

    constexpr Seconds seconds(Cycles cycles) const { return Seconds(cycles.count / hz); }
    constexpr double microseconds(Cycles cycles) const { return cycles.count * 1e6 / hz; }
    constexpr Cycles cycles(Seconds time) const { return {time.count() * hz}; }
    constexpr bool operator==(const ClockRate &) const = default;
};

/// From `from`, up to but without `to`. A span lies in the range in which it ends.
struct TimeRange {
    Seconds from{};
    Seconds to{};

    static constexpr TimeRange always()
    {
        constexpr Seconds endless(std::numeric_limits<double>::infinity());
        return {-endless, endless};
    }
    constexpr Seconds length() const { return std::max(to - from, Seconds{}); }
    constexpr Seconds middle() const { return (from + to) / 2; }
    constexpr bool contains(Seconds moment) const { return from <= moment && moment < to; }
    constexpr TimeRange clippedTo(TimeRange other) const
    {
        return {std::max(from, other.from), std::min(to, other.to)};
    }
    constexpr bool operator==(const TimeRange &) const = default;
};

} // namespace cyclesight

#pragma once

#include "analysis/findings/silence.h"
#include "analysis/stats/table.h"
#include "model/records.h"

#include <optional>
#include <string>
#include <variant>
#include <vector>

/// The kinds of warning, each with its evidence. To add one, add a struct here and to Warning::Evidence, detect it in
/// warnings.cpp, and give it a sentence in text/warning_text.cpp. The compiler reports a kind that has no sentence.
namespace cyclesight::warning {

struct ClockStuck {
    bool operator==(const ClockStuck &) const = default;
};

/// The board's clock and the host's clock run at different speeds.
struct ClockDisagrees {
    double speed = 1; ///< Board seconds per host second.
    bool operator==(const ClockDisagrees &) const = default;
};

/// The probe found the cycle counter switched off.
struct ClockRestarted {
    std::uint64_t count = 0;
    bool operator==(const ClockRestarted &) const = default;
};

/// The clock was set to zero or stepped back.
struct ClockSteppedBack {
    std::uint64_t count = 0;
    std::uint8_t likelyBits = 0; ///< If not 0, it looks like the wrap of a timer with so many bits.
    bool operator==(const ClockSteppedBack &) const = default;
};

/// Over half a wrap of the clock passed between two readings.
struct ClockJumped {
    std::uint64_t count = 0;
    Seconds halfWrap{};
    bool operator==(const ClockJumped &) const = default;
};

/// SysTick is the clock, and its interrupt was held up.
struct TicksLate {
    std::uint64_t count = 0;
    bool operator==(const TicksLate &) const = default;
};

/// SysTick is the clock, and its handler does not call PERF_Tick.
struct TickMissing {
    bool operator==(const TickMissing &) const = default;
};

/// Some counters, of which only the first few are named.
struct CounterList {
    std::vector<std::string> names;
    std::size_t count = 0;

    void add(const std::string &name)
    {
        constexpr std::size_t maxNames = 8;
        if (++count <= maxNames) {
            names.push_back(name);
        }
    }
    bool operator==(const CounterList &) const = default;
};

/// These counters had a span open during a fault of the clock.
struct TimesDoubtful {
    CounterList counters;
    bool causeKnown = false; ///< Another warning names the fault.
    bool operator==(const TimesDoubtful &) const = default;
};

/// These counters missed the firmware's budgets, which a budget file or a baseline has replaced.
struct MissesNotJudged {
    CounterList counters;
    bool operator==(const MissesNotJudged &) const = default;
};

/// PERF_SetBudget found no room for its counter.
struct BudgetRefused {
    bool operator==(const BudgetRefused &) const = default;
};

struct ClockTooCoarse {
    CounterList counters;
    Seconds tick{};
    bool operator==(const ClockTooCoarse &) const = default;
};

struct ProbeMisused {
    record::FaultKind kind = record::FaultKind::StopWithoutStart;
    std::uint64_t count = 0;
    std::vector<std::string> names; ///< Of the first few counters that it happened to.
    bool operator==(const ProbeMisused &) const = default;
};

struct UnknownVersion {
    std::uint32_t version = 0;
    bool operator==(const UnknownVersion &) const = default;
};

struct DeviceInfoMissing {
    bool operator==(const DeviceInfoMissing &) const = default;
};

struct NamesMissing {
    std::uint64_t counters = 0;
    bool operator==(const NamesMissing &) const = default;
};

struct FramesLost {
    std::uint64_t lost = 0;
    std::uint64_t sent = 0;
    bool operator==(const FramesLost &) const = default;
};

struct Rebooted {
    std::uint64_t count = 0;
    bool operator==(const Rebooted &) const = default;
};

/// The firmware called PERF_Init again, as it must after it changes the clock rate.
struct InitRepeated {
    std::uint64_t count = 0;
    bool callsLost = false;
    bool operator==(const InitRepeated &) const = default;
};

struct SpansLost {
    double shareReceived = 0; ///< From 0 to 1.
    bool operator==(const SpansLost &) const = default;
};

struct OutputDropped {
    std::uint64_t textBytes = 0;
    std::uint64_t events = 0; ///< Values and log lines.
    bool operator==(const OutputDropped &) const = default;
};

struct SpansTrimmed {
    Seconds before{};
    bool operator==(const SpansTrimmed &) const = default;
};

/// The input does not tell nesting, and its shares add up to more than 1.
struct NestedTimeCountedTwice {
    Figure<double> sumOfShares;
    bool operator==(const NestedTimeCountedTwice &) const = default;
};

/// The input does not tell when its reports were made.
struct ReportTimesMissing {
    bool operator==(const ReportTimesMissing &) const = default;
};

/// What the decoder or the store noted while recording.
struct RecordedNote {
    record::Note note;
    bool operator==(const RecordedNote &) const = default;
};

/// The user asked for a time range that starts after the session has ended.
struct RangeAfterEnd {
    Seconds sessionEnd{};
    bool operator==(const RangeAfterEnd &) const = default;
};

/// One value of a setting, and the first of the compared runs that has it.
struct SettingOfRun {
    std::string run;
    std::uint64_t value = 0;
    bool operator==(const SettingOfRun &) const = default;
};

/// The compared runs were recorded with different settings.
struct SettingDiffers {
    enum class Setting : std::uint8_t {
        ClockRate,   ///< In hertz; 0 if it is not known.
        Clock,       ///< A record::ClockKind.
        SendsSpans,  ///< PERF_SPANS.
        MaxCounters, ///< PERF_MAX_COUNTERS.
    };
    Setting setting = Setting::ClockRate;
    std::vector<SettingOfRun> values;
    bool operator==(const SettingDiffers &) const = default;
};

/// The probe's cost, in cycles per span, differs between the compared runs.
struct ProbeCostDiffers {
    SettingOfRun lowest;
    SettingOfRun highest;
    bool operator==(const ProbeCostDiffers &) const = default;
};

} // namespace cyclesight::warning

namespace cyclesight {

/// A reason to doubt the measurement.
struct Warning {
    using Evidence =
        std::variant<warning::ClockStuck, warning::ClockDisagrees, warning::ClockRestarted, warning::ClockSteppedBack,
                     warning::ClockJumped, warning::TicksLate, warning::TickMissing, warning::TimesDoubtful,
                     warning::ClockTooCoarse, warning::ProbeMisused, warning::UnknownVersion,
                     warning::DeviceInfoMissing, warning::NamesMissing, warning::FramesLost, warning::Rebooted,
                     warning::InitRepeated, warning::SpansLost, warning::OutputDropped, warning::SpansTrimmed,
                     warning::NestedTimeCountedTwice, warning::ReportTimesMissing, warning::RecordedNote,
                     warning::RangeAfterEnd, warning::SettingDiffers, warning::ProbeCostDiffers, Silence,
                     warning::MissesNotJudged, warning::BudgetRefused>;

    Evidence evidence;
    bool trouble = false;           ///< The figures may be wrong. Without it, only some detail is missing.
    std::optional<std::string> run; ///< In a comparison, the title of the run that it is about.

    template <typename Type>
    bool is() const
    {
        return std::holds_alternative<Type>(evidence);
    }
    bool operator==(const Warning &) const = default;
};

/// Those with `trouble` come first. Their number does not grow with the number of counters.
std::vector<Warning> makeWarnings(const Session &session, const Table &table);

} // namespace cyclesight

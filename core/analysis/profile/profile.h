#pragma once

#include "model/figure.h"
#include "model/ids.h"
#include "model/sampled_stack.h"
#include "model/units.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

/// Where a session's samples fell. analysis/profile/profiler.h makes it.
namespace cyclesight {

class SessionSymbols;

/// Some samples. A sample weighs as many sampling periods as it stands for.
struct SampleSum {
    std::uint64_t samples = 0;
    double weight = 0;
    double squares = 0; ///< Of the weights. Unequal weights widen a margin.

    SampleSum &operator+=(const SampleSum &other)
    {
        samples += other.samples;
        weight += other.weight;
        squares += other.squares;
        return *this;
    }
};

/// From 0 to 1. In 95 of 100 profiles, the true share lies within the margin on either side.
struct SampledShare {
    double share = 0;
    double margin = 0;
};

SampledShare shareOf(const SampleSum &part, const SampleSum &whole);

/// The task or interrupt that a sample found running.
struct SampleContext {
    std::uint8_t core = 0;
    std::uint16_t exception = 0;   ///< As in IPSR. If it is not 0, the two fields below are unused.
    CounterId counter = noCounter; ///< `noCounter` for the main loop.
    bool unnamed = false;

    auto operator<=>(const SampleContext &) const = default;
};

struct ProfileFilter {
    std::optional<TimeRange> range{};
    std::optional<SampleContext> context{};
    CounterId counter = noCounter; ///< Only the samples inside its spans.

    bool operator==(const ProfileFilter &) const = default;
};

/// A function, or something that stands in the place of one.
struct ProfileFunction {
    enum class Kind : std::uint8_t {
        Root,
        Context,
        UnknownCallers, ///< Above the stacks that could not be followed to their root.
        Masked,         ///< Time with interrupts masked. Its caller is the code that unmasked them.
        Asleep,
        Polling, ///< PERF_Poll and PERF_Flush, with all of the probe's code that they call.
        Probe,   ///< The probe's other code.
        Address, ///< Code without a name.
        Named,
    };

    Kind kind = Kind::Root;
    std::string name{};      ///< Also the address in hexadecimal, or the name of a context's counter.
    std::uint32_t file = 0;  ///< Of its definition.
    std::uint32_t line = 0;  ///< Likewise; 0 if unknown.
    SampleContext context{}; ///< Of a Context.
    std::uint64_t key = 0;   ///< Finds it again in another profile of the same build. Only the root's is 0.
    bool inlined = false;    ///< Every sample found it inlined into another function.
    SampleSum self{};
    SampleSum total{};      ///< With all that it calls. A sample counts once, also in a recursion.
    double sleepWeight = 0; ///< The part of `self` in which the core slept.

    /// Whether it has a row in a table of functions.
    bool takesTime() const { return kind >= Kind::Masked; }
    bool isProbe() const { return kind == Kind::Polling || kind == Kind::Probe; }
};

/// A line of source, as part of one function. Line 0 holds what has no known line.
struct ProfileLine {
    std::uint32_t function = 0;
    std::uint32_t file = 0;
    std::uint32_t line = 0;
    SampleSum self{};
    SampleSum total{};
};

struct ProfileFile {
    std::string path; ///< On the machine that built the firmware. That of the first file is empty: it is unknown.
    SampleSum self{};
    SampleSum total{};
};

/// A function under one chain of callers.
struct ProfileNode {
    std::uint32_t function = 0;
    std::uint32_t parent = 0;
    std::uint64_t key = 0; ///< Made from the functions on the way from the root, whose key is 0.
    std::vector<std::uint32_t> children{};
    SampleSum self{};
    SampleSum total{};
};

/// What the samples of one stretch of time weigh.
struct ProfileSlice {
    TimeRange range;
    SampleSum all{};
    std::vector<std::pair<std::uint32_t, double>> selfWeights{}; ///< By function, in no order.
};

/// Why the symbols cannot be those of the firmware that ran.
struct OtherBuild {
    enum class Evidence : std::uint8_t { CodeDiffers, OutsideCode, InsideInstructions };

    Evidence evidence = Evidence::CodeDiffers;
    std::uint32_t address = 0; ///< One that shows it.
};

/// Numbers that stand for a function, a file or a node are indexes into the lists here.
struct Profile {
    ProfileFilter filter;
    SamplingMethod method = SamplingMethod::Timer;
    SampleSum all;
    std::vector<ProfileFunction> functions{ProfileFunction{}};
    std::vector<ProfileLine> lines{ProfileLine{}};
    std::vector<ProfileFile> files{ProfileFile{}};
    std::vector<ProfileNode> nodes{ProfileNode{}}; ///< The root first. Its children are the contexts.
    std::vector<ProfileSlice> history;             ///< Up to 128 of equal length, oldest first.
    /// The functions of kind Context. They include those that the filter left out, so that another can be chosen.
    std::vector<std::uint32_t> contexts;

    std::shared_ptr<const SessionSymbols> symbols; ///< Null if the session has none.
    std::optional<OtherBuild> otherBuild;          ///< If set, the symbols were not used.
    std::string symbolsError;                      ///< Likewise, if they could not be read.
    std::vector<std::string> symbolsNotes;

    std::uint64_t samplesLost = 0;     ///< In the filter's time range.
    std::uint64_t samplesReceived = 0; ///< Likewise, whatever else the filter leaves out.
    bool hasCallers = false;           ///< Without, no total share is known.
    bool thinned = false;              ///< Made from a random few of the samples.
    bool tooVaried = false;            ///< There were too many different stacks, so some lost their callers.
    bool matchedByTime = false;        ///< The filter's counter was found through the spans that arrived.
    std::optional<Seconds> trimmedBefore;

    bool usesSymbols() const { return symbols && !otherBuild && symbolsError.empty(); }
    SampledShare share(const SampleSum &part) const { return shareOf(part, all); }
    std::optional<SampledShare> totalShare(const SampleSum &part) const
    {
        return hasCallers ? std::optional(share(part)) : std::nullopt;
    }
    std::optional<std::uint32_t> findFunction(std::uint64_t key) const;
    /// The total of all functions of that kind. They must not call each other.
    SampleSum sumOf(ProfileFunction::Kind kind) const;
};

enum class ProfileGrouping : std::uint8_t { Function, Line, File };

/// A row of a table: a function, a line or a file.
struct ProfileRow {
    std::uint32_t function = 0; ///< 0 for a file.
    std::uint32_t file = 0;
    std::uint32_t line = 0;
    SampleSum self{};
    SampleSum total{};
};

/// The largest self share first.
std::vector<ProfileRow> profileRows(const Profile &profile, ProfileGrouping grouping);

enum class CallDirection : std::uint8_t { Callers, Callees };

/// The functions that call one function directly, or that it calls. A row's `total` holds the samples in which that
/// call is on the stack. The largest comes first.
std::vector<ProfileRow> neighboursOf(const Profile &profile, std::uint32_t function, CallDirection direction);

} // namespace cyclesight

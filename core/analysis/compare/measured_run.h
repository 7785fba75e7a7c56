#pragma once

#include "analysis/calls/call_tree.h"
#include "analysis/compare/noise.h"
#include "analysis/findings/warnings.h"
#include "analysis/moments/crash_report.h"
#include "model/footprint.h"
#include "model/histogram.h"

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace cyclesight {

/// A session, or a time range of one, with all that a comparison needs of it. It is immutable, so a baseline is
/// measured once, however often a live board is compared with it.
struct MeasuredRun {
    std::string title; ///< The name under which the user knows it.
    Session session;
    Scope scope;
    Table table;
    std::vector<Variation> variations;        ///< One per row of the table.
    std::vector<EncodedHistogram> histograms; ///< One per row of the table.
    CallTree calls;
    std::vector<Warning> warnings;
    std::shared_ptr<const Footprint> firmware; ///< Null unless one is attached to the session.
};

/// One side of a comparison.
using Runs = std::vector<std::shared_ptr<const MeasuredRun>>;

std::shared_ptr<const MeasuredRun> measureRun(const std::string &title, const Session &session,
                                              const Scope &scope = {});

/// The part of a live session to compare with a baseline: its newest boot, since flashing a build starts a new boot,
/// and only after the range that was pinned as the baseline.
TimeRange rangeToJudge(const Session &session, std::optional<Seconds> pinnedUntil);

/// Why a run cannot be checked, or runs cannot be compared. text/comparison_text.cpp has a sentence for each kind.
struct RunProblem {
    struct Unreadable {
        std::string message; ///< Of the InputError.
    };
    struct NoCalls {
        bool inRange = false; ///< Only a time range of the session was asked for.
    };
    struct ClockStuck {};
    struct Rebooted {
        Seconds at{};
    };
    /// One run knows only cycles, and another only seconds.
    struct NoCommonUnit {};
    struct NoCommonCounter {};
    struct TooLittleData {};

    std::variant<Unreadable, NoCalls, ClockStuck, Rebooted, NoCommonUnit, NoCommonCounter, TooLittleData, Silence,
                 Warning, CrashReport>
        evidence;
    std::optional<std::string> run; ///< The title of the run that it is about.

    template <typename Type>
    bool is() const
    {
        return std::holds_alternative<Type>(evidence);
    }
};

/// Why the run's times mean nothing: there are none, or the clock stood still, or no call lasted one tick.
std::optional<RunProblem> whyUnusable(const MeasuredRun &run);

} // namespace cyclesight

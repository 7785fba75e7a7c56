#pragma once

#include "analysis/calls/call_tree.h"
#include "analysis/compare/noise.h"
#include "analysis/stats/health.h"
#include "model/footprint.h"
#include "model/histogram.h"

namespace cyclesight {

/// A session, or a time range of one, with all that a comparison needs of it. Immutable, so a baseline is measured once
/// however often a live board is set against it.
struct MeasuredRun {
    QString title; ///< As the user knows it.
    Session session;
    Scope scope;
    Table table;
    std::vector<std::optional<Noise>> noises; ///< These two go by the table's rows.
    std::vector<Histogram> histograms;
    CallTree calls;
    std::vector<Warning> warnings;
    std::shared_ptr<const Footprint> firmware; ///< Null unless one is attached to the session.
};

/// One side of a comparison.
using Runs = std::vector<std::shared_ptr<const MeasuredRun>>;

std::shared_ptr<const MeasuredRun> measureRun(const QString &title, const Session &session, const Scope &scope = {});

/// What of a growing session to set against a baseline: its newest boot, since flashing a build starts one, and nothing
/// of what was pinned from it.
TimeRange rangeToJudge(const Session &session, std::optional<Seconds> pinnedUntil);

/// Why the run's times mean nothing: there are none, or the clock stood still. Empty if they do mean something.
QString whyUnusable(const MeasuredRun &run);

} // namespace cyclesight

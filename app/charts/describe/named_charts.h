#pragma once

#include "charts/describe/counter_charts.h"

#include <QStringList>

#include <span>

/// The charts that a user can ask for by name alone.
namespace cyclesight {

enum class ChartKind : std::uint8_t { History, Pie, Bars, Range, Distribution, Flame, Stages, Load };

/// As `export --chart` spells them, in the order of ChartKind.
QStringList chartNames();
std::optional<ChartKind> chartNamed(const QString &name);

/// Runs the analysis that the chart needs, for a picture that many pixels wide. `counters` are those of a history or
/// a histogram; without any, it takes historyCounters, or histogramCounters. For stages, the first names the sequence.
ChartDescription describeChart(ChartKind kind, const Session &session, const Scope &scope, int width,
                               const ChartOptions &options = {}, std::span<const CounterId> counters = {});

} // namespace cyclesight

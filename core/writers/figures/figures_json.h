#pragma once

#include "analysis/compare/counter_comparison.h"
#include "analysis/compare/run_comparison.h"

#include <QStringList>

#include <string>

/// The JSON of `stats` and `compare`, in UTF-8. An unknown figure is null.
namespace cyclesight {

std::string statsAsJson(const Session &session, const Table &table, const QStringList &warnings);
std::string comparisonAsJson(const CounterComparison &comparison, const ClockRate &rate, const QStringList &warnings);
std::string runComparisonAsJson(const RunComparison &comparison);

// SHIM(text) begin
template <typename Warnings>
requires std::is_same_v<Warnings, std::vector<Warning>> std::string
statsAsJson(const Session &session, const Table &table, const Warnings &warnings)
{
    QStringList texts;
    for (const Warning &warning : warnings) {
        texts.append(warning.text);
    }
    return statsAsJson(session, table, texts);
}
// SHIM(text) end

} // namespace cyclesight

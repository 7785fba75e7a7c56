#pragma once
// SHIM

#include "cli/grammar/options.h"

#include <QSize>
#include <QStringList>

/// What the command line says, checked for form but not yet against any file.
namespace cyclesight::cli {

struct StatsArguments {
    InputArguments input;
    ScopeArguments scope;
    Format format = Format::Table;
};

/// One side of a comparison of runs.
struct SideArguments {
    QStringList inputs;
    std::optional<TimeRange> range;
};

struct CompareArguments {
    InputArguments input;
    QString secondInput;
    SideArguments before;
    SideArguments after;
    std::optional<double> minimumEffect;
    ScopeArguments scope;
    QStringList counters;
    Format format = Format::Table;
    QString output;
};

struct CheckArguments {
    InputArguments input;
    ScopeArguments scope;
    QString budgets;
    QStringList baselines;
    std::optional<double> minimumEffect;
    QString junit;
    QString markdown;
};

} // namespace cyclesight::cli

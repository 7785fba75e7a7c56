#pragma once

#include "model/units.h"
#include "sources/source_spec.h"
#include "writers/figures/size_formats.h"

#include <QSize>
#include <QStringList>

/// What the command line says, checked for form but not yet against any file.
namespace cyclesight::cli {

enum class Format : std::uint8_t { Table, Json, Csv };

/// An INPUT, and how to read it. What is unset of a port's settings is as remembered for its board.
struct InputArguments {
    QString name;
    std::optional<double> durationSeconds;
    std::optional<int> baud;
    std::optional<bool> dtr;
    std::optional<bool> rts;
    std::optional<FlowControl> flow;
    QString dictionary;
};

struct ScopeArguments {
    std::optional<double> fromSeconds;
    std::optional<double> toSeconds;
    bool sinceBoot = false;
};

struct RecordArguments {
    InputArguments input;
    QString output;
    bool force = false;
    std::optional<std::uint64_t> maxBytes;
};

struct SizeArguments {
    QStringList files; ///< One build, or an earlier and a later.
    Format format = Format::Table;
    std::optional<SizeGrouping> grouping;
    Capacities capacities;
};

struct StatsArguments {
    InputArguments input;
    ScopeArguments scope;
    Format format = Format::Table;
};

struct ExportArguments {
    InputArguments input;
    ScopeArguments scope;
    QString output;
    QString chart;
    QStringList counters;
    std::optional<QSize> size;
    bool dark = false;
};

struct DictionaryArguments {
    QString elf;
    QString output;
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

struct ServeArguments {
    InputArguments input;
    QString place = "127.0.0.1:9753";
    std::optional<std::uint64_t> maxBytes;
};

} // namespace cyclesight::cli

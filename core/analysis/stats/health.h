#pragma once

#include "analysis/stats/table.h"

#include <QString>

namespace cyclesight {

/// A reason to doubt the measurement, with its likely cause. Plain text.
struct Warning {
    enum class Kind : std::uint8_t {
        ClockStuck,
        ClockDisagrees,
        ClockRestarted,
        ProbeMisused,
        UnknownVersion,
        DeviceInfoMissing,
        NamesMissing,
        FramesLost,
        Rebooted,
        SpansLost,
        OutputDropped,
        SpansTrimmed,
        LogTextMissing,
        Input,
    };
    Kind kind = Kind::Input;
    bool trouble = false; ///< Worth a banner. The others leave the figures sound.
    QString text;
};

/// Trouble first.
std::vector<Warning> makeWarnings(const Session &session, const Table &table);

/// The status bar's figures.
struct Health {
    std::optional<double> bytesPerSecond; ///< Over the last two seconds or so.
    std::optional<double> linkLoad;       ///< 0 to 1; needs a baud rate, and is unset if the link carries more.
    std::optional<double> timelineShare;  ///< Of the calls, those whose spans arrived.
    Figure<double> probeShare;            ///< Of the CPU: starts, stops and polls. It is never subtracted.
    std::optional<Cycles> costPerSpan;
};

Health makeHealth(const Session &session, const Table &table, std::optional<int> baud = std::nullopt);

} // namespace cyclesight

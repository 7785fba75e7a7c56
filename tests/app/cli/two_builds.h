#pragma once

#include <QByteArray>

namespace cyclesight::test {

/// A name that is markup, a formula and a table's edge all at once.
inline constexpr const char *awkwardName = "=<b>&|*@all\x01";

/// What the real probe sends of a 1 kHz loop at 100 MHz: `loop` calls `fir` and then `pid`, which takes 100 µs.
struct Build {
    std::uint64_t firMicroseconds = 200;
    const char *extraCounter = "log";
    int loops = 2000;
    bool reboots = false;
    std::uint32_t bytesPerSecond = 0; ///< Of the link; 0 for no limit.

    QByteArray wire() const;
};

} // namespace cyclesight::test

#pragma once

#include "model/records.h"
#include "symbols/firmware_image.h"

#include <QByteArray>
#include <QString>

#include <functional>
#include <string>
#include <vector>

namespace cyclesight::test {

/// A sample, as the host's unwinder sees it.
struct NamedSample {
    record::Sample record;
    std::string path;    ///< The functions from the outermost on, joined by ";".
    std::string context; ///< Empty for the main loop.
    bool complete = false;
    bool masked = false;
    double weight = 1;
};

/// The samples in the bytes that a firmware sent.
struct SampledRun {
    /// Runs build/firmware/PROGRAM-BOARD.elf in QEMU to its end, once per process, and returns what it sent.
    static QByteArray capture(const QString &board, const QString &program);
    static SampledRun inEmulator(const QString &board, const QString &program);
    SampledRun(const QString &elf, QByteArray sent);

    /// By weight, from 0 to 1.
    double share(const std::function<bool(const NamedSample &)> &matches) const;
    double shareOfPath(const std::string &path) const;
    /// The heaviest paths with their shares, for the message of a failed test.
    QByteArray describe(bool onlyIncomplete = false) const;

    FirmwareImage image;
    QByteArray bytes;
    std::vector<NamedSample> samples;
    std::uint64_t lost = 0;
    double seconds = 0; ///< Of the board's time, up to the last sample.
};

} // namespace cyclesight::test

#pragma once

#include "support/scripted_board.h"

#include <QByteArray>
#include <QJsonObject>

#include <random>

namespace cyclesight::test {

/// The real probe in a loop of 1 kHz. Its counter `work` takes another time in each round, so that a call which is
/// lost or counted twice shows in the total.
class UnevenFirmware {
public:
    /// Returns what the link carried.
    QByteArray run(int rounds);
    QByteArray flush();
    qint64 rounds() const { return std::ssize(m_durations); }

    /// Compares the JSON of `stats` with the truth about as many first rounds as it counts. Empty if they agree.
    QString faultIn(const QJsonObject &stats) const;

private:
    ScriptedBoard m_board{100'000'000};
    std::mt19937 m_random{1};
    std::vector<qint64> m_durations;
};

QJsonObject statsOf(const QString &file);

/// -1 if there is no such counter, as when `stats` failed.
qint64 roundsIn(const QJsonObject &stats);

} // namespace cyclesight::test

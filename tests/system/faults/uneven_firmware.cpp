#include "uneven_firmware.h"

#include "support/program.h"
#include "support/sample_firmware.h"

#include <QJsonArray>

#include <numeric>

namespace cyclesight::test {

QByteArray UnevenFirmware::run(int rounds)
{
    constexpr std::uint64_t period = 100'000;
    for (int round = 0; round < rounds; ++round) {
        const std::uint64_t start = m_board.now();
        PERF_Start("loop");
        m_board.span("work", m_durations.emplace_back(1000 + m_random() % 40'000));
        for (const char *name : {"read", "filter", "write"}) {
            m_board.span(name, m_random() % 10'000);
        }
        PERF_Stop("loop");
        m_board.idle(start + period - m_board.now());
    }
    return bytesOf(m_board.takeBytes());
}

QByteArray UnevenFirmware::flush()
{
    m_board.flush();
    return bytesOf(m_board.takeBytes());
}

QString UnevenFirmware::faultIn(const QJsonObject &stats) const
{
    const qint64 calls = roundsIn(stats);
    if (calls < 1 || calls > rounds()) {
        return QString("%1 calls of %2").arg(calls).arg(rounds());
    }
    const QJsonObject work = counterNamed(stats, "work");
    const std::span first = std::span(m_durations).first(calls);
    for (const auto &[field, truth] :
         {std::pair("calls", calls), std::pair("total_cycles", std::reduce(first.begin(), first.end())),
          std::pair("min_cycles", std::ranges::min(first)), std::pair("max_cycles", std::ranges::max(first))}) {
        if (work[field].toInteger() != truth || work["estimated"].toArray().contains(field)) {
            return QString("%1 is %2, not exactly %3").arg(field).arg(work[field].toInteger()).arg(truth);
        }
    }
    return {};
}

QJsonObject statsOf(const QString &file)
{
    return runProgram({"stats", file, "--format", "json"}).json();
}

qint64 roundsIn(const QJsonObject &stats)
{
    return counterNamed(stats, "work").value("calls").toInteger(-1);
}

} // namespace cyclesight::test

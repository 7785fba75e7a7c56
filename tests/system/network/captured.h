#pragma once

#include "analysis/stats/table.h"
#include "analysis/system/console.h"
#include "capture/capture.h"
#include "loopback.h"

/// Questions to a running capture.
namespace cyclesight::test {

inline CaptureOptions temporaryCaptureOf(const QString &source)
{
    return {.source = parseSource(source), .keep = CaptureOptions::Keep::Temporary};
}

inline bool reachesCalls(const Capture &capture, std::uint64_t calls, const char *name = "loop")
{
    return comesTrue([&] {
        const Session session = capture.state().session;
        const std::optional<CounterId> id = session.findCounter(name);
        return id && makeTable(session).find(*id)->calls.value == calls;
    });
}

inline bool comesToSay(const Capture &capture, const QString &words)
{
    return comesTrue([&] { return capture.state().diagnosis.value_or(Diagnosis{}).text().contains(words); });
}

inline QStringList consoleOf(const Capture &capture)
{
    const Session session = capture.state().session;
    QStringList lines;
    for (const Line &line : readLines(session, 0, session.status().lines)) {
        lines.append(QString::fromStdString(line.text));
    }
    return lines;
}

} // namespace cyclesight::test

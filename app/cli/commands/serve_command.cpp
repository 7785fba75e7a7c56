#include "cli/commands/commands.h"
#include "cli/io/application.h"
#include "cli/io/input.h"
#include "cli/io/listen.h"
#include "cli/io/terminal.h"
#include "platform/process.h"
#include "serve/site.h"
#include "store/write/session_builder.h"

#include <QEventLoop>
#include <QTimer>

namespace cyclesight::cli {
namespace {

constexpr std::uint64_t defaultServedBytes = 256 << 20;

/// Until the user interrupts, or `carriesOn`, which is asked ten times a second, says no.
void serveWhile(Site &site, const Endpoint &place, const std::function<bool()> &carriesOn)
{
    const Interruption interruption;
    const WebServer server(place, [&site](const QString &path) { return site.answer(path); });
    printNote(
        QObject::tr("Serving http://%1/ with /stats.json and /metrics; Ctrl-C ends it.").arg(server.place().text()));
    QEventLoop loop;
    QTimer beat;
    QObject::connect(&beat, &QTimer::timeout, &loop, [&] {
        if (interruption.requested() || !carriesOn()) {
            loop.quit();
        }
    });
    beat.start(std::chrono::milliseconds(100));
    loop.exec();
}

/// A board that is away is waited for, since it may be switched on later. These troubles do not pass.
bool isHopeless(const CaptureState &state)
{
    return state.diagnosis && (state.finished || state.diagnosis->kind == Diagnosis::Kind::Refused);
}

void serveSource(const ServeArguments &arguments, const Endpoint &place)
{
    CaptureOptions options = captureOptionsOf(arguments.input);
    options.maxBytes = arguments.maxBytes.value_or(defaultServedBytes);
    const Capture capture(options);
    Site site(arguments.input.name, capture);
    const Seconds duration(arguments.input.durationSeconds.value_or(std::numeric_limits<double>::infinity()));
    const auto start = std::chrono::steady_clock::now();
    std::optional<Diagnosis> announced;
    serveWhile(site, place, [&] {
        const CaptureState state = capture.state();
        if (isHopeless(state)) {
            return false;
        }
        if (state.diagnosis != announced) {
            announceChange(std::exchange(announced, state.diagnosis), state);
        }
        return std::chrono::steady_clock::now() - start < duration;
    });
    if (const CaptureState state = capture.state(); isHopeless(state)) {
        requireSuccess(state);
    }
}

} // namespace

ExitStatus runServe(const ServeArguments &arguments)
{
    const auto application = startApplication(Needs::Painting);
    const std::optional<Endpoint> place = readLocalEndpoint(arguments.place);
    if (!place) {
        throw UsageError(
            QObject::tr("--listen takes ADDRESS:PORT, such as 127.0.0.1:9753, not \"%1\".").arg(arguments.place));
    }
    if (arguments.maxBytes && *arguments.maxBytes < SessionBuilder::smallestSizeLimit) {
        throw UsageError(
            QObject::tr("--max-size must be at least %1.").arg(bytesText(SessionBuilder::smallestSizeLimit)));
    }
    if (isLive(arguments.input) || arguments.input.name == "-") {
        serveSource(arguments, *place);
    } else {
        Site site(titleOf(arguments.input), measure(arguments.input, {}).session);
        serveWhile(site, *place, [] { return true; });
    }
    return ExitStatus::Fine;
}

} // namespace cyclesight::cli

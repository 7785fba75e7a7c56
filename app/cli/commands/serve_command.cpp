#include "cli/commands/commands.h"
#include "cli/grammar/options.h"
#include "cli/io/application.h"
#include "cli/io/input.h"
#include "cli/io/terminal.h"
#include "platform/process.h"
#include "serve/site.h"
#include "sources/network/endpoint.h"

#include <QEventLoop>
#include <QTimer>

namespace cyclesight::cli {
namespace {

struct ServeArguments {
    InputArguments input;
    QString address = "127.0.0.1:9753";
    std::optional<std::uint64_t> maxBytes;
};

constexpr std::uint64_t defaultServedBytes = 256 << 20;

/// Until the user interrupts, or `shouldContinue`, which is asked ten times per second, says no.
void serveWhile(Site &site, const Endpoint &place, const std::function<bool()> &shouldContinue)
{
    const Interruption interruption;
    const WebServer server(place, [&site](const QString &path) { return site.answer(path); });
    printNote(
        QObject::tr("Serving http://%1/ with /stats.json and /metrics; Ctrl-C ends it.").arg(server.place().text()));
    QEventLoop loop;
    QTimer timer;
    QObject::connect(&timer, &QTimer::timeout, &loop, [&] {
        if (interruption.requested() || !shouldContinue()) {
            loop.quit();
        }
    });
    timer.start(std::chrono::milliseconds(100));
    loop.exec();
}

/// A board that is away is waited for, since it may be switched on later. These troubles do not pass.
bool hasFailedForGood(const CaptureState &state)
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
        if (hasFailedForGood(state)) {
            return false;
        }
        if (state.diagnosis != announced) {
            announceChange(std::exchange(announced, state.diagnosis), state);
        }
        return std::chrono::steady_clock::now() - start < duration;
    });
    if (const CaptureState state = capture.state(); hasFailedForGood(state)) {
        requireSuccess(state);
    }
}

ExitStatus runServe(const ServeArguments &arguments)
{
    useOneHeapForAllThreads();
    const auto application = startApplication(Needs::Painting);
    const std::optional<Endpoint> place = readLocalEndpoint(arguments.address);
    if (!place) {
        throw UsageError(
            QObject::tr("--listen takes ADDRESS:PORT, such as 127.0.0.1:9753, not \"%1\".").arg(arguments.address));
    }
    if (isLive(arguments.input) || arguments.input.name == "-") {
        serveSource(arguments, *place);
    } else {
        Site site(titleOf(arguments.input), measure(arguments.input, {}, Detail{}).session);
        serveWhile(site, *place, [] { return true; });
    }
    return ExitStatus::Fine;
}

Command describeServe(ServeArguments &arguments)
{
    return {"serve",
            QObject::tr("Serve the report and Prometheus metrics over HTTP"),
            {"INPUT [OPTIONS]"},
            {{QObject::tr("Arguments"),
              {followedInputOption(arguments.input),
               wordOption("--listen", "ADDRESS:PORT",
                          QObject::tr("Where to serve (default: %1)").arg(arguments.address), arguments.address),
               maxSizeOption(QObject::tr("Keep the session to this size (default: 256MiB)"), arguments.maxBytes)}},
             sourceOptions(arguments.input)},
            {"/dev/ttyACM0"}};
}

} // namespace

Command serveCommand()
{
    return makeCommand(describeServe, runServe);
}

} // namespace cyclesight::cli

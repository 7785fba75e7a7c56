#include "cli/io/input.h"

#include "analysis/budgets/nearest_name.h"
#include "capture/open_file.h"
#include "cli/io/exit_status.h"
#include "cli/io/terminal.h"
#include "decoders/patterns/pattern_file.h"
#include "model/input_error.h"
#include "platform/paths.h"
#include "platform/process.h"
#include "sources/network/endpoint.h"
#include "text/figure_text.h"
#include "text/warning_text.h"

#include <QFileInfo>
#include <QProcess>

#include <future>
#include <thread>

namespace cyclesight::cli {
namespace {

/// Waits for the first try. Unlike the window, a command does not wait for a port that is not to be had.
bool opens(const Capture &capture)
{
    CaptureState state = capture.state();
    while (state.link.state == Link::State::Opening) {
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
        state = capture.state();
    }
    return !state.finished && (state.link.state == Link::State::Open || !state.diagnosis ||
                               state.diagnosis->kind == Diagnosis::Kind::Unplugged);
}

QString progressLine(const CaptureState &state, Seconds elapsed, std::optional<double> durationSeconds)
{
    QString time = momentText(elapsed, 0);
    if (durationSeconds) {
        time = QObject::tr("%1 of %2").arg(time, momentText(Seconds(*durationSeconds), 0));
    }
    const Status &status = state.session.status();
    std::uint64_t counters = 0;
    for (std::uint32_t index = 0; index < status.counters; ++index) {
        counters += isTimed(state.session.counter(CounterId{index}).kind) ? 1 : 0;
    }
    return QObject::tr("%1, %2 received, counters: %3, spans: %4")
               .arg(time, bytesText(state.bytesReceived), countText({counters}), countText({status.spans})) +
           (status.samples != 0 ? QObject::tr(", samples: %1").arg(countText({status.samples})) : QString());
}

} // namespace

void announceChange(const std::optional<Diagnosis> &before, const CaptureState &state)
{
    if (state.diagnosis) {
        printWarning(state.diagnosis->text());
    } else if (before && before->kind == Diagnosis::Kind::Unplugged) {
        printNote(QObject::tr("Connected again, to %1.").arg(state.link.device));
    } else if (state.link.state == Link::State::Listening) {
        printNote(QObject::tr("A board has connected."));
    } else {
        printNote(QObject::tr("Frames are arriving."));
    }
}

void announceCrash()
{
    printWarning(QObject::tr("The board crashed. \"cyclesight explain\" shows where, and what ran before."));
}

CaptureOptions captureOptionsOf(const InputArguments &input)
{
    if (input.durationSeconds == 0.0) {
        throw UsageError(QObject::tr("--duration must be more than 0 seconds."));
    }
    CaptureOptions options{.source = parseSource(input.name),
                           .keep = CaptureOptions::Keep::Temporary,
                           .dictionary = toPath(input.dictionary),
                           .patterns = readPatterns(toPath(input.patterns))};
    if (const std::optional<QString> fault = addressError(options.source)) {
        throw UsageError(*fault);
    }
    if (input.swo && (options.source.isDebugger() || options.source.kind == SourceSpec::Kind::Demo)) {
        throw UsageError(QObject::tr("%1 does not send SWO. With --swo, give a file, a serial port or tcp://HOST:PORT.")
                             .arg(input.name));
    }
    options.source.swo = input.swo;
    SerialSettings &serial = options.source.serial;
    serial = {.baud = input.baud.value_or(serial.baud),
              .dtr = input.dtr.value_or(serial.dtr),
              .rts = input.rts.value_or(serial.rts),
              .flow = input.flow.value_or(serial.flow)};
    return options;
}

CaptureState listen(const CaptureOptions &options, std::optional<double> durationSeconds,
                    const std::function<void(const Session &)> &follower)
{
    const Interruption interruption;
    Capture capture(options);
    if (opens(capture)) {
        if (!durationSeconds && options.source.name != "-") {
            printNote(QObject::tr("Listening to %1; Ctrl-C ends it.").arg(options.source.name));
        }
        const Seconds duration(durationSeconds.value_or(std::numeric_limits<double>::infinity()));
        const auto start = std::chrono::steady_clock::now();
        Progress progress;
        std::optional<Diagnosis> announced;
        std::uint64_t crashes = 0;
        for (CaptureState state = capture.state(); !state.finished; state = capture.state()) {
            const Seconds elapsed = std::chrono::steady_clock::now() - start;
            if (elapsed >= duration || interruption.requested()) {
                break;
            }
            if (state.diagnosis != announced) {
                progress.wipe();
                announceChange(std::exchange(announced, state.diagnosis), state);
            }
            if (const std::uint64_t seen = state.session.status().board->crashes; std::exchange(crashes, seen) < seen) {
                progress.wipe();
                announceCrash();
            }
            if (follower) {
                follower(state.session);
            } else {
                progress.show(progressLine(state, elapsed, durationSeconds));
            }
            std::this_thread::sleep_for(std::min(duration - elapsed, Seconds(0.04)));
        }
    }
    capture.stop();
    return capture.state();
}

void requireSuccess(const CaptureState &state)
{
    if (state.diagnosis) {
        throw InputError(state.diagnosis->text().toStdString());
    }
}

Scope scopeOf(const ScopeArguments &arguments)
{
    Scope scope{.sinceBoot = arguments.sinceBoot};
    if (arguments.fromSeconds || arguments.toSeconds) {
        scope.range = TimeRange{Seconds(arguments.fromSeconds.value_or(0)),
                                Seconds(arguments.toSeconds.value_or(TimeRange::always().to.count()))};
        if (scope.range->from >= scope.range->to) {
            throw UsageError(QObject::tr("--to must be later than --from."));
        }
    }
    return scope;
}

Session sessionOf(const InputArguments &input)
{
    if (!isLive(input)) {
        return readFile(input);
    }
    if (!input.durationSeconds) {
        throw UsageError(
            QObject::tr("%1 is a live source: say how long to listen, with --duration SECONDS.").arg(input.name));
    }
    const CaptureState state = listen(captureOptionsOf(input), input.durationSeconds);
    requireSuccess(state);
    return state.session;
}

bool isLive(const InputArguments &input)
{
    if (input.durationSeconds) {
        return namesSource(input.name) || !QFileInfo::exists(input.name);
    }
    return input.name != "-" && input.name != QProcess::nullDevice() && namesSource(input.name);
}

Session readFile(const InputArguments &input)
{
    if (input.durationSeconds) {
        throw UsageError(
            QObject::tr("--duration is for a live source, and %1 is a file. Use --from and --to.").arg(input.name));
    }
    const Interruption interruption;
    std::stop_source stop;
    std::atomic<std::uint64_t> read = 0;
    std::atomic<std::uint64_t> total = 0;
    const auto noteProgress = [&](std::uint64_t bytesRead, std::optional<std::uint64_t> bytesTotal) {
        read = bytesRead;
        total = bytesTotal.value_or(0);
    };
    const auto warnOfUnusedOptions = [&input](bool namesSamples) {
        if (!input.dictionary.isEmpty() && !namesSamples) {
            printWarning(QObject::tr(
                "--elf has no effect on the log text of a session, which keeps the text it was recorded with."));
        }
        if (!input.patterns.isEmpty()) {
            printWarning(
                QObject::tr("--patterns has no effect on a session, which keeps the figures it was recorded with."));
        }
    };
    OpenOptions options{stop.get_token(), noteProgress, toPath(input.dictionary), warnOfUnusedOptions, input.swo};
    options.patterns = readPatterns(toPath(input.patterns));
    auto session = std::async(std::launch::async, [&] { return openFile(toPath(input.name), options); });
    Progress progress;
    while (session.wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout) {
        if (interruption.requested()) {
            stop.request_stop();
        }
        progress.show(total > 0 ? QObject::tr("Read %1 of %2").arg(bytesText(read), bytesText(total))
                                : QObject::tr("Read %1").arg(bytesText(read)));
    }
    return session.get();
}

QString titleOf(const InputArguments &input)
{
    return namesSource(input.name) ? QString() : QFileInfo(input.name).fileName();
}

Measurement measure(const InputArguments &input, const ScopeArguments &scope, const std::optional<Detail> &detail)
{
    Measurement result{.scope = scopeOf(scope)};
    result.session = sessionOf(input);
    result.table = makeTable(result.session, result.scope, detail);
    result.warnings = makeWarnings(result.session, result.table);
    const Seconds end = result.session.extent().to;
    if (result.scope.range && result.scope.range->from > end) {
        result.warnings.push_back({warning::RangeAfterEnd{end}});
    }
    for (const Warning &warning : result.warnings) {
        printWarning(warningText(warning));
    }
    if (result.session.status().boots == 0) {
        throw InputError(
            QObject::tr("%1 holds no figures: the probe's device info never arrived.").arg(input.name).toStdString());
    }
    return result;
}

CounterId counterNamed(const Table &table, const QString &name)
{
    const std::string wanted = name.toStdString();
    std::vector<std::string> names;
    for (const CounterRow &row : table.rows) {
        names.push_back(row.name);
        if (row.name == wanted) {
            return row.id;
        }
    }
    if (const std::optional<std::string> nearest = nearestName(wanted, names)) {
        throw UsageError(QObject::tr("There is no counter \"%1\". Did you mean \"%2\"?")
                             .arg(name, QString::fromStdString(*nearest)));
    }
    throw UsageError(QObject::tr("There is no counter \"%1\". \"cyclesight stats\" lists them.").arg(name));
}

} // namespace cyclesight::cli

#include "cli/io/listen.h"

#include "cli/io/exit_status.h"
#include "cli/io/terminal.h"
#include "model/input_error.h"
#include "platform/paths.h"
#include "platform/process.h"
#include "sources/network/endpoint.h"
#include "text/figure_text.h"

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
    return QObject::tr("%1, %2 received, counters: %3, spans: %4")
        .arg(time, bytesText(state.bytesReceived), countText({status.counters}), countText({status.spans}));
}

} // namespace

void announceChange(const std::optional<Diagnosis> &before, const CaptureState &state)
{
    if (state.diagnosis) {
        printWarning(state.diagnosis->text());
    } else if (before && before->kind == Diagnosis::Kind::Unplugged) {
        printNote(QObject::tr("Connected again, to %1.").arg(state.link.device));
    } else if (state.link.state == Link::State::Listening) {
        printNote(QObject::tr("A board has dialled in."));
    } else {
        printNote(QObject::tr("Frames are arriving."));
    }
}

CaptureOptions captureOptionsOf(const InputArguments &input)
{
    if (input.durationSeconds == 0.0) {
        throw UsageError(QObject::tr("--duration must be more than 0 seconds."));
    }
    CaptureOptions options{.source = parseSource(input.name),
                           .keep = CaptureOptions::Keep::Temporary,
                           .dictionary = toPath(input.dictionary)};
    if (const std::optional<QString> fault = faultInAddress(options.source)) {
        throw UsageError(*fault);
    }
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
        for (CaptureState state = capture.state(); !state.finished; state = capture.state()) {
            const Seconds elapsed = std::chrono::steady_clock::now() - start;
            if (elapsed >= duration || interruption.requested()) {
                break;
            }
            if (state.diagnosis != announced) {
                progress.wipe();
                announceChange(std::exchange(announced, state.diagnosis), state);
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

} // namespace cyclesight::cli

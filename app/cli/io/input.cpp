#include "cli/io/input.h"

#include "analysis/budgets/nearest_name.h"
#include "capture/open_file.h"
#include "cli/io/exit_status.h"
#include "cli/io/listen.h"
#include "cli/io/terminal.h"
#include "model/input_error.h"
#include "platform/paths.h"
#include "platform/process.h"
#include "text/figure_text.h"

#include <QFileInfo>

#include <future>

namespace cyclesight::cli {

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
    return input.name != "-" && input.name != "/dev/null" && namesSource(input.name);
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
    const auto warnOfDictionary = [] {
        printWarning(QObject::tr("--elf has no effect on a session, which keeps the log text it was recorded with."));
    };
    const OpenOptions options{stop.get_token(), noteProgress, toPath(input.dictionary), warnOfDictionary};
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

Measurement measure(const InputArguments &input, const ScopeArguments &scope)
{
    Measurement result{.scope = scopeOf(scope)};
    result.session = sessionOf(input);
    result.table = makeTable(result.session, result.scope);
    result.warnings = makeWarnings(result.session, result.table);
    const Seconds end = result.session.extent().to;
    if (result.scope.range && result.scope.range->from > end) {
        result.warnings.push_back(
            {.text = QObject::tr("--from lies after the session's end, at %1.").arg(secondsText(end))});
    }
    for (const Warning &warning : result.warnings) {
        printWarning(warning.text);
    }
    if (result.session.status().boots == 0) {
        throw InputError(
            QObject::tr("%1 holds no figures: the probe's device info never arrived.").arg(input.name).toStdString());
    }
    return result;
}

CounterId counterNamed(const Table &table, const QString &name)
{
    QStringList names;
    for (const CounterRow &row : table.rows) {
        names.append(QString::fromStdString(row.name));
        if (names.back() == name) {
            return row.id;
        }
    }
    if (const std::optional<QString> nearest = nearestName(name, names)) {
        throw UsageError(QObject::tr("There is no counter \"%1\". Did you mean \"%2\"?").arg(name, *nearest));
    }
    throw UsageError(QObject::tr("There is no counter \"%1\". \"cyclesight stats\" lists them.").arg(name));
}

} // namespace cyclesight::cli

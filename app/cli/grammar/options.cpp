#include "cli/grammar/options.h"

#include "cli/io/terminal.h"
#include "config/limit_parser.h"
#include "model/input_error.h"
#include "store/write/session_builder.h"

#include <QObject>
#include <QRegularExpression>

#include <cmath>

namespace cyclesight::cli {
namespace {

[[noreturn]] void refuseValue(const QString &name, const QString &expected, const QString &word)
{
    throw UsageError(QObject::tr("%1 takes %2, not \"%3\".").arg(name, expected, word));
}

/// An empty name, as from an unset shell variable, must not pass for an option that was left out.
const QString &fileNameIn(const QString &name, const QString &word)
{
    if (word.isEmpty()) {
        throw UsageError(QObject::tr("The name for %1 is empty.").arg(name));
    }
    return word;
}

/// Plain seconds, or a moment as the window and `console` print it.
std::optional<double> readSeconds(const QString &word)
{
    static const QRegularExpression moment(R"(^\d+(:[0-5]\d){1,2}(\.\d+)?$)");
    double seconds = 0;
    if (moment.match(word).hasMatch()) {
        for (const QString &part : word.split(':')) {
            seconds = 60 * seconds + part.toDouble();
        }
        return seconds;
    }
    bool isNumber = false;
    seconds = word.toDouble(&isNumber);
    return isNumber && std::isfinite(seconds) && seconds >= 0 ? std::optional(seconds) : std::nullopt;
}

} // namespace

Option required(Option option)
{
    option.required = true;
    return option;
}

Option counted(Option::Count count, Option option)
{
    option.count = count;
    return option;
}

Option flagOption(const QString &name, const QString &help, bool &target)
{
    return {name, {}, help, Option::Value::None, [&target](const QString & /*word*/) { target = true; }};
}

Option choiceOption(const QString &name, const QStringList &words, const QString &help,
                    const std::function<void(qsizetype)> &take)
{
    const auto choose = [=](const QString &word) {
        if (!words.contains(word)) {
            refuseValue(name, QObject::tr("one of %1").arg(words.join(", ")), word);
        }
        take(words.indexOf(word));
    };
    return {name, words.join('|'), help, Option::Value::Word, choose, words};
}

Option wordOption(const QString &name, const QString &placeholder, const QString &help, QString &target)
{
    return {name, placeholder, help, Option::Value::Word, [&target](const QString &word) { target = word; }};
}

Option fileOption(const QString &name, const QString &placeholder, const QString &help, QString &target)
{
    const auto take = [name, &target](const QString &word) { target = fileNameIn(name, word); };
    return {name, placeholder, help, Option::Value::File, take};
}

Option filesOption(const QString &name, const QString &placeholder, const QString &help, QStringList &target)
{
    const auto take = [name, &target](const QString &word) { target.append(fileNameIn(name, word)); };
    return {name, placeholder, help, Option::Value::File, take};
}

Option inputOption(const QString &name, const QString &help, QString &target)
{
    Option option = fileOption(name, {}, help, target);
    option.value = Option::Value::Input;
    return option;
}

Option measuredInputOption(InputArguments &input)
{
    return required(inputOption("INPUT", QObject::tr("A FILE, or a SOURCE with --duration"), input.name));
}

Option followedInputOption(InputArguments &input)
{
    return required(inputOption("INPUT", QObject::tr("A FILE, or a SOURCE to follow until Ctrl-C"), input.name));
}

Option outputOption(const QString &placeholder, const QString &help, QString &target)
{
    Option option = fileOption("--output", placeholder, help, target);
    option.shortName = "-o";
    return option;
}

Option countersOption(const QString &placeholder, const QString &help, QStringList &target)
{
    const auto take = [&target](const QString &word) { target.append(word); };
    return {"--counters", placeholder, help, Option::Value::Word, take};
}

Option secondsOption(const QString &name, const QString &help, std::optional<double> &target)
{
    const auto take = [name, &target](const QString &word) {
        target = readSeconds(word);
        if (!target) {
            refuseValue(name, QObject::tr("seconds, such as 2.5, or a time, such as 1:02:30"), word);
        }
    };
    return {name, "SECONDS", help, Option::Value::Word, take};
}

Option rangeOption(const QString &name, const QString &help, std::optional<TimeRange> &target)
{
    const auto take = [name, &target](const QString &word) {
        const QRegularExpressionMatch match = QRegularExpression(R"(^(\d*\.?\d+)?:(\d*\.?\d+)?$)").match(word);
        const QString end = match.captured(2);
        target = {Seconds(match.captured(1).toDouble()),
                  end.isEmpty() ? TimeRange::always().to : Seconds(end.toDouble())};
        if (!match.hasMatch() || target->from >= target->to) {
            refuseValue(name, QObject::tr("seconds of the session, such as 2:7.5 or 10:"), word);
        }
    };
    return {name, "FROM:TO", help, Option::Value::Word, take};
}

Option bytesOption(const QString &name, const QString &help, std::optional<std::uint64_t> &target)
{
    const auto take = [name, &target](const QString &word) {
        try {
            target = readByteLimit(word);
        } catch (const InputError &error) {
            throw UsageError(name + ": " + QString::fromUtf8(error.what()));
        }
    };
    return {name, "SIZE", help, Option::Value::Word, take};
}

Option maxSizeOption(const QString &help, std::optional<std::uint64_t> &target)
{
    Option option = bytesOption("--max-size", help, target);
    option.take = [takeBytes = option.take, &target](const QString &word) {
        takeBytes(word);
        if (target < SessionBuilder::smallestSizeLimit) {
            throw UsageError(
                QObject::tr("--max-size must be at least %1.").arg(bytesText(SessionBuilder::smallestSizeLimit)));
        }
    };
    return option;
}

Option formatOption(Format &target)
{
    return choiceOption("--format", {"table", "json", "csv"}, QObject::tr("What to print (default: table)"),
                        [&target](qsizetype index) { target = static_cast<Format>(index); });
}

Option minimumEffectOption(std::optional<double> &target)
{
    const auto take = [&target](const QString &word) {
        bool isNumber = false;
        const double percent = (word.endsWith('%') ? word.chopped(1) : word).toDouble(&isNumber);
        if (!isNumber || !(percent >= 0 && percent < 100)) {
            refuseValue("--min-effect", QObject::tr("per cent, such as 2.5"), word);
        }
        target = percent / 100;
    };
    return {"--min-effect", "PERCENT", QObject::tr("A smaller change counts as the same (default: 2)"),
            Option::Value::Word, take};
}

Option pictureSizeOption(std::optional<QSize> &target)
{
    const auto take = [&target](const QString &word) {
        const QRegularExpressionMatch match = QRegularExpression(R"(^(\d+)[xX](\d+)$)").match(word);
        if (!match.hasMatch()) {
            refuseValue("--size", QObject::tr("width and height, such as 1200x600"), word);
        }
        target = QSize(match.captured(1).toInt(), match.captured(2).toInt());
    };
    return {"--size", "WxH", QObject::tr("In pixels (default: 1200x600)"), Option::Value::Word, take};
}

Option baudOption(std::optional<int> &target)
{
    const auto take = [&target](const QString &word) {
        target = word.toInt();
        if (*target <= 0) {
            refuseValue("--baud", QObject::tr("a whole number above 0"), word);
        }
    };
    return {"--baud", "N", QObject::tr("Baud rate (default: as last used in the window, else 115200)"),
            Option::Value::Word, take};
}

Option elfOption(QString &target)
{
    return fileOption("--elf", "FILE",
                      QObject::tr("The firmware's ELF, for its symbols, sizes and log text; or its dictionary"),
                      target);
}

Option swoOption(std::optional<SwoSettings> &target)
{
    const auto take = [&target](const QString & /*word*/) { target = target.value_or(SwoSettings{}); };
    return {"--swo",
            {},
            QObject::tr("The input's bytes are SWO, the trace output of a Cortex-M"),
            Option::Value::None,
            take};
}

Option swoClockOption(std::optional<SwoSettings> &target)
{
    const auto take = [&target](const QString &word) {
        bool isNumber = false;
        const double megahertz = word.toDouble(&isNumber);
        if (!isNumber || !(megahertz >= SwoSettings::leastMegahertz && megahertz <= SwoSettings::mostMegahertz)) {
            refuseValue("--swo-clock", QObject::tr("megahertz, such as 72"), word);
        }
        target = SwoSettings{static_cast<std::uint64_t>(std::llround(megahertz * 1e6))};
    };
    return {"--swo-clock", "MHZ",
            QObject::tr("Like --swo, with the rate of its time stamps, which is usually the core's"),
            Option::Value::Word, take};
}

Option patternsOption(QString &target)
{
    return fileOption("--patterns", "F.toml", QObject::tr("Your own patterns for timings in console text"), target);
}

OptionGroup sourceOptions(InputArguments &input)
{
    return {QObject::tr("Reading the input"),
            {secondsOption("--duration", QObject::tr("How long to listen to a SOURCE"), input.durationSeconds),
             baudOption(input.baud),
             choiceOption("--dtr", {"on", "off"}, QObject::tr("Level of the DTR line"),
                          [&input](qsizetype index) { input.dtr = index == 0; }),
             choiceOption("--rts", {"on", "off"}, QObject::tr("Level of the RTS line"),
                          [&input](qsizetype index) { input.rts = index == 0; }),
             choiceOption("--flow", {"none", "hardware"}, QObject::tr("Flow control"),
                          [&input](qsizetype index) { input.flow = static_cast<FlowControl>(index); }),
             elfOption(input.dictionary), swoOption(input.swo), swoClockOption(input.swo),
             patternsOption(input.patterns)}};
}

OptionGroup scopeOptions(ScopeArguments &scope)
{
    return {
        QObject::tr("Which calls count"),
        {secondsOption("--from", QObject::tr("Those that ended from this time of the session on, such as 90 or 1:30"),
                       scope.fromSeconds),
         secondsOption("--to", QObject::tr("Those that ended before this time"), scope.toSeconds),
         flagOption("--since-boot", QObject::tr("Also those from before the host attached"), scope.sinceBoot)}};
}

} // namespace cyclesight::cli

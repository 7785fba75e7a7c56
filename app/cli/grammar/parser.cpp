#include "cli/grammar/parser.h"

#include "analysis/budgets/nearest_name.h"
#include "sources/source_factory.h"

#include <QFileInfo>
#include <QMap>
#include <QObject>
#include <QRegularExpression>

#include <CLI/CLI.hpp>

#include <span>

namespace cyclesight::cli {
namespace {

QString helpHint(const QString &invocation)
{
    return QObject::tr("See \"%1 --help\".").arg(invocation);
}

/// `names` are without their `prefix`, which would make any two of them look alike.
QString guessOrHint(const QString &typed, const QStringList &names, const QString &prefix, const QString &invocation)
{
    std::vector<std::string> known;
    std::ranges::transform(names, std::back_inserter(known), [](const QString &name) { return name.toStdString(); });
    // Every short name is a few edits away from a single letter.
    const std::optional<std::string> nearest =
        typed.size() > 1 ? nearestName(typed.toStdString(), known) : std::nullopt;
    return nearest ? QObject::tr("Did you mean \"%1\"?").arg(prefix + QString::fromStdString(*nearest))
                   : helpHint(invocation);
}

void declareOption(CLI::App &parser, const Option &option)
{
    const std::string names =
        (option.shortName.isEmpty() ? option.name : option.shortName + ',' + option.name).toStdString();
    if (option.value == Option::Value::None) {
        parser.add_flag_callback(names, [&option] { option.take({}); });
        return;
    }
    const auto take = [&option](const CLI::results_t &words) {
        for (const std::string &word : words) {
            option.take(QString::fromStdString(word));
        }
        return true;
    };
    CLI::Option *declared = parser.add_option(names, take)->required(option.required);
    switch (option.count) {
    case Option::Count::One:
        break;
    case Option::Count::Two:
        declared->expected(2);
        break;
    case Option::Count::Many:
        declared->expected(1, -1)->allow_extra_args();
        break;
    case Option::Count::Repeated:
        declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
        break;
    }
}

void refuseStrayWord(const Command &command, const QStringList &optionNames, const QString &word)
{
    if (word.startsWith('-') && word != "-") {
        const QString name = word.section('=', 0, 0);
        const QRegularExpression dashes("^-+");
        const QStringList names = optionNames.filter(dashes).replaceInStrings(dashes, {});
        throw UsageError(QObject::tr("There is no option %1. %2")
                             .arg(name, guessOrHint(QString(name).remove(dashes), names, "--", command.invocation())));
    }
    throw UsageError(QObject::tr("\"%1\" is one word too many. %2").arg(word, helpHint(command.invocation())));
}

} // namespace

const Command &takeCommand(const std::vector<Command> &commands, QStringList &words)
{
    const QString first = words.value(0);
    QStringList names;
    for (const Command &command : std::span(commands).subspan(1)) {
        if (command.name == first) {
            words.removeFirst();
            return command;
        }
        names.append(command.name);
    }
    const bool bareWord = !first.isEmpty() && !first.startsWith('-') && !first.contains('.') && !first.contains('/');
    if (bareWord && !namesSource(first) && !QFileInfo::exists(first)) {
        throw UsageError(QObject::tr("There is no command, port or file \"%1\". %2")
                             .arg(first, guessOrHint(first, names, {}, commands.front().invocation())));
    }
    for (const QString &word : words) {
        if (names.contains(word)) {
            throw UsageError(QObject::tr("The command comes first: \"cyclesight %1 …\".").arg(word));
        }
    }
    return commands.front();
}

Request parseOptions(const Command &command, const QStringList &words)
{
    CLI::App parser;
    parser.allow_extras();
    // On Windows it would take a path such as /work/run.cys for an option.
    parser.allow_windows_style_options(false);
    if (command.name.isEmpty()) {
        parser.set_version_flag("--version");
    }
    QMap<QString, QString> forms;
    for (const OptionGroup &group : command.groups) {
        for (const Option &option : group.options) {
            declareOption(parser, option);
            forms.insert(option.name, option.form());
        }
    }

    std::vector<std::string> lastFirst;
    for (const QString &word : words) {
        lastFirst.insert(lastFirst.begin(), word.toStdString());
    }
    try {
        parser.parse(lastFirst);
    } catch (const CLI::CallForVersion &) {
        return Request::Version;
    } catch (const CLI::CallForHelp &) {
        return Request::Help;
    } catch (const CLI::ArgumentMismatch &error) {
        const QString name = QString::fromUtf8(error.what()).section(':', 0, 0);
        throw UsageError(
            QObject::tr("%1 has too few or too many values. Its form is \"%2\".").arg(name, forms.value(name)));
    } catch (const CLI::ParseError &error) {
        throw UsageError(QString::fromUtf8(error.what()) + ". " + helpHint(command.invocation()));
    }
    for (const std::string &word : parser.remaining()) {
        if (word != "--") {
            refuseStrayWord(command, forms.keys(), QString::fromStdString(word));
        }
    }
    return Request::Run;
}

} // namespace cyclesight::cli

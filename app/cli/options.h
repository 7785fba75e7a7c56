#pragma once

#include "analysis/budgets/limit_text.h"
#include "cli/arguments.h"
#include "cli/exit_status.h"
#include "model/input_error.h"

#include <QCoreApplication>
#include <QRegularExpression>

#include <CLI/CLI.hpp>

namespace cyclesight::cli {

/// Adds the options of one command, which check the form of their values and throw UsageError. It is all inline, so
/// that CLI11, which is slow to compile, stays in one translation unit.
class Options {
    Q_DECLARE_TR_FUNCTIONS(Options)

public:
    explicit Options(CLI::App &command) : m_command(command) {}

    CLI::Option *value(const std::string &name, const std::string &kind, const QString &help,
                       const std::function<void(const QString &)> &take)
    {
        const auto callback = [take](const CLI::results_t &words) {
            for (const std::string &word : words) {
                take(QString::fromStdString(word));
            }
            return true;
        };
        return m_command.add_option(name, callback, help.toStdString())->type_name(kind);
    }

    CLI::Option *text(const std::string &name, const std::string &kind, const QString &help, QString &target)
    {
        return value(name, kind, help, [&target](const QString &word) { target = word; });
    }

    CLI::Option *list(const std::string &name, const std::string &kind, const QString &help, QStringList &target)
    {
        return value(name, kind, help, [&target](const QString &word) { target.append(word); });
    }

    void flag(const std::string &name, const QString &help, bool &target)
    {
        m_command.add_flag(name, target, help.toStdString());
    }

    void seconds(const QString &name, const QString &help, std::optional<double> &target)
    {
        value(name.toStdString(), "SECONDS", help, [name, &target](const QString &word) {
            bool isNumber = false;
            target = word.toDouble(&isNumber);
            if (!isNumber || !std::isfinite(*target) || *target < 0) {
                throw UsageError(tr("%1 takes seconds, such as 2.5, not \"%2\".").arg(name, word));
            }
        });
    }

    /// `take` gets the index of the word that was chosen.
    void choice(const QString &name, const QStringList &words, const QString &help,
                const std::function<void(qsizetype)> &take)
    {
        value(name.toStdString(), words.join('|').toStdString(), help, [=](const QString &word) {
            if (!words.contains(word)) {
                throw UsageError(tr("%1 takes one of %2, not \"%3\".").arg(name, words.join(", "), word));
            }
            take(words.indexOf(word));
        });
    }

    void baudAndDictionary(InputArguments &input)
    {
        value("--baud", "N", tr("Baud rate (default: as last used in the window, else 115200)"),
              [&input](const QString &word) {
                  input.baud = word.toInt();
                  if (*input.baud <= 0) {
                      throw UsageError(tr("--baud takes a whole number above 0, not \"%1\".").arg(word));
                  }
              });
        text("--elf", "FILE", tr("The firmware's ELF or its dictionary, for the text of PERF_LOG"), input.dictionary);
    }

    void input(const std::string &name, const QString &help, InputArguments &input)
    {
        text(name, "", help, input.name)->required();
        seconds("--duration", tr("How long to listen to a source"), input.durationSeconds);
        baudAndDictionary(input);
        choice("--dtr", {"on", "off"}, tr("Level of the DTR line"), [&input](auto index) { input.dtr = index == 0; });
        choice("--rts", {"on", "off"}, tr("Level of the RTS line"), [&input](auto index) { input.rts = index == 0; });
        choice("--flow", {"none", "hardware"}, tr("Flow control"),
               [&input](auto index) { input.flow = static_cast<FlowControl>(index); });
    }

    void inputAndScope(InputArguments &target, ScopeArguments &scope)
    {
        input("INPUT", tr("A FILE, or a SOURCE with --duration"), target);
        seconds("--from", tr("Only calls that ended from this time of the session on"), scope.fromSeconds);
        seconds("--to", tr("Only calls that ended before this time"), scope.toSeconds);
        flag("--since-boot", tr("Add what the board had counted before the host attached"), scope.sinceBoot);
    }

    void format(Format &target)
    {
        choice("--format", {"table", "json", "csv"}, tr("What to print (default: table)"),
               [&target](auto index) { target = static_cast<Format>(index); });
    }

    void makeOptional(const std::string &name) { m_command.get_option(name)->required(false); }

    void file(const std::string &name, const std::string &kind, const QString &help, std::optional<QString> &target)
    {
        value(name, kind, help, [&target](const QString &word) { target = word; });
    }

    void range(const QString &name, const QString &help, std::optional<TimeRange> &target)
    {
        value(name.toStdString(), "FROM:TO", help, [name, &target](const QString &word) {
            const QRegularExpressionMatch match = QRegularExpression(R"(^(\d*\.?\d+)?:(\d*\.?\d+)?$)").match(word);
            const TimeRange range{Seconds(match.captured(1).toDouble()), match.captured(2).isEmpty()
                                                                             ? TimeRange::always().to
                                                                             : Seconds(match.captured(2).toDouble())};
            if (!match.hasMatch() || range.from >= range.to) {
                throw UsageError(
                    tr("%1 takes seconds of the session, such as 2:7.5 or 10:, not \"%2\".").arg(name, word));
            }
            target = range;
        });
    }

    void minimumEffect(std::optional<double> &target)
    {
        value("--min-effect", "PERCENT", tr("A smaller change counts as the same (default: 2)"),
              [&target](const QString &word) {
                  bool isNumber = false;
                  const double percent = (word.endsWith('%') ? word.chopped(1) : word).toDouble(&isNumber);
                  if (!isNumber || !(percent >= 0 && percent < 100)) {
                      throw UsageError(tr("--min-effect takes per cent, such as 2.5, not \"%1\".").arg(word));
                  }
                  target = percent / 100;
              });
    }

    void bytes(const QString &name, const QString &help, std::optional<std::uint64_t> &target)
    {
        value(name.toStdString(), "SIZE", help, [name, &target](const QString &word) {
            try {
                target = readByteLimit(word);
            } catch (const InputError &error) {
                throw UsageError(name + ": " + QString::fromUtf8(error.what()));
            }
        });
    }

    void size(std::optional<QSize> &target)
    {
        value("--size", "WxH", tr("Pixels of a picture (default: 1200x600)"), [&target](const QString &word) {
            const QRegularExpressionMatch match = QRegularExpression(R"(^(\d+)[xX](\d+)$)").match(word);
            if (!match.hasMatch()) {
                throw UsageError(tr("--size takes width and height, such as 1200x600, not \"%1\".").arg(word));
            }
            target = QSize(match.captured(1).toInt(), match.captured(2).toInt());
        });
    }

private:
    CLI::App &m_command;
};

} // namespace cyclesight::cli

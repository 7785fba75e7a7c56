#pragma once

#include "cli/grammar/grammar.h"
#include "cli/io/input.h"

#include <QSize>

/// The kinds of option. Each checks the form of its value and writes it to `target`, which must outlive it.
namespace cyclesight::cli {

enum class Format : std::uint8_t { Table, Json, Csv };

Option required(Option option);
Option counted(Option::Count count, Option option);

Option flagOption(const QString &name, const QString &help, bool &target);
/// `take` gets the index of the word that was chosen.
Option choiceOption(const QString &name, const QStringList &words, const QString &help,
                    const std::function<void(qsizetype)> &take);
Option wordOption(const QString &name, const QString &placeholder, const QString &help, QString &target);
Option fileOption(const QString &name, const QString &placeholder, const QString &help, QString &target);
Option filesOption(const QString &name, const QString &placeholder, const QString &help, QStringList &target);
Option inputOption(const QString &name, const QString &help, QString &target);
/// The INPUT of a command that measures it once, and of one that follows it until Ctrl-C.
Option measuredInputOption(InputArguments &input);
Option followedInputOption(InputArguments &input);
Option outputOption(const QString &placeholder, const QString &help, QString &target);
Option countersOption(const QString &placeholder, const QString &help, QStringList &target);
Option secondsOption(const QString &name, const QString &help, std::optional<double> &target);
Option rangeOption(const QString &name, const QString &help, std::optional<TimeRange> &target);
Option bytesOption(const QString &name, const QString &help, std::optional<std::uint64_t> &target);
Option maxSizeOption(const QString &help, std::optional<std::uint64_t> &target);
Option formatOption(Format &target);
Option minimumEffectOption(std::optional<double> &target);
Option pictureSizeOption(std::optional<QSize> &target);
Option baudOption(std::optional<int> &target);
Option elfOption(QString &target);
Option swoOption(std::optional<SwoSettings> &target);
Option swoClockOption(std::optional<SwoSettings> &target);
Option patternsOption(QString &target);

OptionGroup sourceOptions(InputArguments &input);
OptionGroup scopeOptions(ScopeArguments &scope);

} // namespace cyclesight::cli

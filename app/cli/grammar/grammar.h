#pragma once

#include "cli/io/exit_status.h"

#include <QStringList>

#include <functional>
#include <memory>
#include <vector>

/// The command line as plain values. The parser, --help, the manual page and the completions are all made from them.
namespace cyclesight::cli {

struct Option {
    /// What a shell offers for its value.
    enum class Value : std::uint8_t { None, Word, File, Input };
    enum class Count : std::uint8_t { One, Two, Many, Repeated };

    QString name;        ///< Such as "--baud", or "INPUT" for an argument that goes by its place.
    QString placeholder; ///< Stands for the value in help texts.
    QString help;
    Value value = Value::Word;
    /// Gets each value, or an empty one for a flag. Throws UsageError if its form is wrong.
    std::function<void(const QString &)> take;
    QStringList choices;
    QString shortName;
    Count count = Count::One;
    bool required = false;

    bool isPositional() const { return !name.startsWith('-'); }
    /// As help texts give it: "-o, --output OUT".
    QString form() const
    {
        return ((shortName.isEmpty() ? "" : shortName + ", ") + name + ' ' + placeholder).trimmed();
    }
};

struct OptionGroup {
    QString heading;
    std::vector<Option> options;
};

struct Command {
    QString name; ///< Empty for the window.
    QString summary;
    QStringList usages; ///< What follows the name, in each of its forms.
    std::vector<OptionGroup> groups;
    QStringList examples; ///< Likewise.
    /// Owns the values that the options fill in. Throws UsageError, InputError or Cancelled.
    std::function<ExitStatus()> run;

    QString invocation() const { return ("cyclesight " + name).trimmed(); }
};

/// `describe` binds the command's options to the arguments that `run` then gets.
template <typename Arguments>
Command makeCommand(Command (*describe)(Arguments &), ExitStatus (*run)(const Arguments &))
{
    const auto arguments = std::make_shared<Arguments>();
    Command command = describe(*arguments);
    command.run = [arguments, run] { return run(*arguments); };
    return command;
}

} // namespace cyclesight::cli

// fill-reference TEMPLATE OUT: a step of the build, which fills a Mustache template of resources/desktop/ with the
// commands. Text is escaped for roff if OUT ends in .1, and otherwise for an option's description in zsh.

#include "cli/commands/commands.h"
#include "cli/grammar/help_text.h"
#include "writers/output/output_file.h"

#include <QFile>
#include <QRegularExpression>
#include <kainjow/mustache.hpp>

#include <iostream>

namespace cyclesight::cli {
namespace {

using kainjow::mustache::data;
using kainjow::mustache::list;
using kainjow::mustache::object;

data field(const QString &text)
{
    return text.isEmpty() ? data(false) : text.toStdString();
}

list invocations(const Command &command, const QStringList &endings)
{
    list result;
    for (const QString &ending : endings) {
        result.emplace_back(object{{"invocation", field(command.invocation())}, {"ending", field(ending)}});
    }
    return result;
}

object optionFields(const Option &option)
{
    return {{"option", field(option.name)},
            {"short", field(option.shortName)},
            {"form", field(option.form())},
            {"help", field(option.help)},
            {"positional", option.isPositional()},
            {"valued", option.value != Option::Value::None},
            {"repeated", option.count == Option::Count::Repeated},
            {"choices", field(option.choices.join(' '))},
            {"file", option.value == Option::Value::File},
            {"input", option.value == Option::Value::Input}};
}

object commandFields(const Command &command)
{
    list options;
    for (const OptionGroup &group : command.groups) {
        for (const Option &option : group.options) {
            options.emplace_back(optionFields(option));
        }
    }
    return {{"command", field(command.name)},
            {"summary", field(command.summary)},
            {"usages", invocations(command, command.usages)},
            {"examples", invocations(command, command.examples)},
            {"options", options}};
}

list termFields(const std::vector<Term> &terms)
{
    list result;
    for (const Term &term : terms) {
        result.emplace_back(object{{"term", field(term.name)}, {"meaning", field(term.meaning)}});
    }
    return result;
}

std::string escapedForRoff(const std::string &text)
{
    return QString::fromStdString(text).replace('\\', "\\e").replace('-', "\\-").replace('"', "\\(dq").toStdString();
}

std::string escapedForZsh(const std::string &text)
{
    return QString::fromStdString(text)
        .replace(QRegularExpression(R"(([\[\]:]))"), R"(\\1)")
        .replace('\'', R"('\'')")
        .toStdString();
}

void fill(const QString &source, const std::filesystem::path &output)
{
    QFile file(source);
    kainjow::mustache::mustache pattern(file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "");
    if (!file.isOpen() || !pattern.is_valid()) {
        throw std::runtime_error(source.toStdString() + " is missing or broken. " + pattern.error_message());
    }
    pattern.set_custom_escape(output.extension() == ".1" ? escapedForRoff : escapedForZsh);
    list commands;
    for (const Command &command : allCommands()) {
        commands.emplace_back(commandFields(command));
    }
    writeOutputFile(output, pattern.render(object{{"version", CYCLESIGHT_VERSION},
                                                  {"commands", commands},
                                                  {"inputs", termFields(inputTerms())},
                                                  {"statuses", termFields(exitStatusTerms())}}));
}

} // namespace
} // namespace cyclesight::cli

int main(int argc, char **argv)
{
    try {
        if (argc != 3) {
            throw std::invalid_argument("Usage: fill-reference TEMPLATE OUT");
        }
        cyclesight::cli::fill(QString::fromUtf8(argv[1]), argv[2]);
        return 0;
    } catch (const std::exception &error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}

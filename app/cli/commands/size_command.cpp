#include "capture/firmware_file.h"
#include "cli/commands/commands.h"
#include "cli/grammar/options.h"
#include "cli/io/application.h"
#include "cli/io/terminal.h"
#include "cli/io/text_table.h"
#include "text/figure_text.h"
#include "text/size_text.h"
#include "writers/figures/size_formats.h"

#include <array>
#include <span>

namespace cyclesight::cli {
namespace {

struct SizeArguments {
    QStringList files; ///< One build, or an earlier and a later.
    Format format = Format::Table;
    std::optional<SizeGrouping> grouping;
    Capacities capacities;
};

QString bytesCell(std::int64_t bytes)
{
    return bytes == 0 ? QString() : countText({static_cast<std::uint64_t>(bytes)});
}

std::string sizeTotalLines(const Footprint &footprint, const Footprint *before, const Capacities &capacities)
{
    const Usage usage = usageOf(footprint);
    const auto line = [](const QString &memory, std::int64_t bytes, std::optional<std::uint64_t> capacity) {
        const QString fill = capacity ? QObject::tr("%1 of %2")
                                            .arg(shareText({fillLevel(bytes, *capacity)}),
                                                 sizeText(static_cast<std::int64_t>(*capacity)))
                                      : QString();
        return QStringList{memory, QObject::tr("%1 bytes").arg(countText({static_cast<std::uint64_t>(bytes)})), fill};
    };
    const std::string freeRam = freeRamText(footprint).toStdString();
    return alignColumns({line(QObject::tr("Flash"), usage.flash, capacities.flashBytes),
                         line(QObject::tr("RAM"), usage.ram, capacities.ramBytes)}) +
           (freeRam.empty() ? "" : freeRam + '\n') +
           (before != nullptr ? sizeChangeSentence(usageOf(*before), usage).toStdString() + '\n' : "");
}

std::string sizeRowLines(const Footprint &footprint, const Footprint *before, SizeGrouping grouping,
                         std::size_t maxRows)
{
    constexpr qsizetype longestName = 70;
    const std::array headings{QObject::tr("Section"), QObject::tr("File"), QObject::tr("Symbol")};
    std::vector<SizeRow> rows = sizeRows(footprint, before, grouping);
    std::erase_if(rows, [&](const SizeRow &row) { return before != nullptr && row.change() == Usage{}; });
    if (rows.empty()) {
        return {};
    }
    std::vector<QStringList> lines{
        {headings.at(static_cast<std::size_t>(grouping)), QObject::tr("Flash"), QObject::tr("RAM")}};
    if (before != nullptr) {
        lines.back() << QObject::tr("Flash change") << QObject::tr("RAM change");
    }
    for (const SizeRow &row : std::span(rows).first(std::min(rows.size(), maxRows))) {
        const QString name = sizeRowName(row);
        lines.push_back({name.size() > longestName ? name.left(longestName - 1) + u'…' : name,
                         bytesCell(row.usage.flash), bytesCell(row.usage.ram)});
        if (before != nullptr) {
            lines.back() << sizeChangeText(row.change().flash) << sizeChangeText(row.change().ram);
        }
    }
    const QString rest = rows.size() > maxRows
                             ? QObject::tr("and %1 more; --by lists them all\n").arg(rows.size() - maxRows)
                             : QString();
    return '\n' + alignColumns(std::move(lines)) + rest.toStdString();
}

std::string sizeAsText(const Footprint &footprint, const Footprint *before, const SizeArguments &arguments)
{
    std::string text = sizeTotalLines(footprint, before, arguments.capacities);
    if (arguments.grouping) {
        return text + sizeRowLines(footprint, before, *arguments.grouping, SIZE_MAX);
    }
    constexpr std::size_t maxRows = 12;
    for (const SizeGrouping grouping : {SizeGrouping::Section, SizeGrouping::File, SizeGrouping::Symbol}) {
        text += sizeRowLines(footprint, before, grouping, maxRows);
    }
    for (const SizeFinding &finding : makeSizeFindings(footprint)) {
        text += QStringLiteral("\n%1 (%2)\n  %3\n")
                    .arg(finding.title, usageText(finding.atStake), printable(finding.detail))
                    .toStdString();
    }
    return text;
}

ExitStatus runSize(const SizeArguments &arguments)
{
    const auto application = startApplication();
    const std::optional<Footprint> first =
        arguments.files.size() > 1 ? std::optional(footprintOf(arguments.files.front())) : std::nullopt;
    const Footprint *before = first ? &*first : nullptr;
    const Footprint footprint = footprintOf(arguments.files.back());
    for (const QString &note : sizeNotes(footprint, before)) {
        printWarning(note);
    }
    switch (arguments.format) {
    case Format::Table:
        printResult(sizeAsText(footprint, before, arguments));
        break;
    case Format::Json:
        printResult(sizeAsJson(footprint, before, arguments.capacities));
        break;
    case Format::Csv:
        printResult(sizeAsCsv(footprint, before, arguments.grouping.value_or(SizeGrouping::Symbol)));
        break;
    }
    return ExitStatus::Fine;
}

Command describeSize(SizeArguments &arguments)
{
    return {
        "size",
        QObject::tr("Print what takes a firmware's flash and RAM"),
        {"ELF [OTHER_ELF] [OPTIONS]"},
        {{QObject::tr("Arguments"),
          {required(filesOption("ELF", {}, QObject::tr("A build, or a session recorded with --elf"), arguments.files)),
           filesOption("OTHER_ELF", {}, QObject::tr("A later build, to see what changed"), arguments.files),
           formatOption(arguments.format),
           choiceOption("--by", {"section", "file", "symbol"}, QObject::tr("List all of these, and nothing else"),
                        [&arguments](qsizetype index) { arguments.grouping = static_cast<SizeGrouping>(index); }),
           bytesOption("--flash", QObject::tr("The chip's flash, such as 256KiB, for a fill level"),
                       arguments.capacities.flashBytes),
           bytesOption("--ram", QObject::tr("The chip's RAM"), arguments.capacities.ramBytes)}}},
        {"firmware.elf --flash 256KiB --ram 64KiB", "old.elf new.elf"}};
}

} // namespace

Command sizeCommand()
{
    return makeCommand(describeSize, runSize);
}

} // namespace cyclesight::cli

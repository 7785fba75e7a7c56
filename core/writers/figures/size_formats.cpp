#include "writers/figures/size_formats.h"

#include "symbols/footprint/memory_layout.h"
#include "text/size_text.h"
#include "writers/output/csv_cells.h"
#include "writers/output/json_writer.h"

namespace cyclesight {
namespace {

Fields usageFields(Usage usage, std::optional<Usage> before = std::nullopt)
{
    Fields fields{{"flash_bytes", std::to_string(usage.flash)}, {"ram_bytes", std::to_string(usage.ram)}};
    if (before) {
        fields.push_back({"flash_change_bytes", std::to_string((usage - *before).flash)});
        fields.push_back({"ram_change_bytes", std::to_string((usage - *before).ram)});
    }
    return fields;
}

void writeMember(JsonWriter &json, const char *key, const std::string &text)
{
    json.Key(key);
    if (text.empty()) {
        json.Null();
    } else {
        writeText(json, text);
    }
}

void writeContents(JsonWriter &json, const Footprint &footprint)
{
    writeList(json, "sections", footprint.sections, [&](const Footprint::Section &section) {
        writeMember(json, "name", section.name);
        writeFields(json, {{"bytes", std::to_string(section.bytes)}, {"address", std::to_string(section.address)}});
        writeFields(json, usageFields(usageOf(section, section.bytes)));
    });
    writeList(json, "files", sizeRows(footprint, SizeGrouping::File), [&](const SizeRow &row) {
        writeMember(json, "name", sizeRowName(row).toStdString());
        writeFields(json, usageFields(row.usage));
    });
    writeList(json, "symbols", footprint.symbols, [&](const Footprint::Symbol &symbol) {
        writeMember(json, "name", symbol.name);
        writeFields(json, {{"bytes", std::to_string(symbol.bytes)}});
        writeMember(json, "section", footprint.sections.at(symbol.section).name);
        writeMember(json, "file", symbol.file);
    });
    writeList(json, "findings", makeSizeFindings(footprint), [&](const SizeFinding &finding) {
        writeMember(json, "name", finding.id);
        writeMember(json, "title", finding.title.toStdString());
        writeMember(json, "detail", finding.detail.toStdString());
        writeFields(json, {{"bytes", std::to_string(std::max(finding.atStake.flash, finding.atStake.ram))}});
        writeFields(json, usageFields(finding.atStake));
    });
}

void writeChanges(JsonWriter &json, const Footprint &before, const Footprint &after)
{
    json.Key("changes");
    json.StartObject();
    for (const auto &[key, grouping] :
         {std::pair("sections", SizeGrouping::Section), std::pair("files", SizeGrouping::File),
          std::pair("symbols", SizeGrouping::Symbol)}) {
        std::vector<SizeRow> rows = compareSizes(before, after, grouping);
        std::erase_if(rows, [](const SizeRow &row) { return row.change() == Usage{}; });
        writeList(json, key, rows, [&](const SizeRow &row) {
            writeMember(json, "name", sizeRowName(row).toStdString());
            writeFields(json, usageFields(row.usage, row.before));
        });
    }
    json.EndObject();
}

} // namespace

std::string sizeAsJson(const Footprint &footprint, const Footprint *before, const Capacities &capacities)
{
    const Usage usage = usageOf(footprint);
    Fields fields = usageFields(usage, before != nullptr ? std::optional(usageOf(*before)) : std::nullopt);
    fields.push_back(
        {"flash_fill", capacities.flashBytes ? numberText(fillLevel(usage.flash, *capacities.flashBytes)) : ""});
    fields.push_back({"ram_fill", capacities.ramBytes ? numberText(fillLevel(usage.ram, *capacities.ramBytes)) : ""});
    const std::uint64_t freeRam = freeRamBytes(footprint);
    fields.push_back({"ram_free_bytes", freeRam != 0 ? std::to_string(freeRam) : ""});
    return jsonDocument(fields, sizeNotes(footprint, before), [&](JsonWriter &json) {
        writeContents(json, footprint);
        if (before != nullptr) {
            writeChanges(json, *before, footprint);
        }
    });
}

std::string sizeAsCsv(const Footprint &footprint, const Footprint *before, SizeGrouping grouping)
{
    const auto fieldsOf = [&](const SizeRow &row) {
        return usageFields(row.usage, before != nullptr ? std::optional(row.before) : std::nullopt);
    };
    std::string csv = "name,place" + fieldCells(fieldsOf({}), &Field::name) + '\n';
    for (const SizeRow &row : sizeRows(footprint, before, grouping)) {
        csv += textCell(sizeRowName(row).toStdString()) + ',' + textCell(row.place) +
               fieldCells(fieldsOf(row), &Field::number) + '\n';
    }
    return csv;
}

} // namespace cyclesight

#include "writers/figures/profile_formats.h"

#include "analysis/stats/shares.h"
#include "text/profile_text.h"
#include "writers/output/csv_cells.h"
#include "writers/output/json_writer.h"

namespace cyclesight {
namespace {

Fields profileRowFields(const Profile &profile, const ProfileRow &row)
{
    const SampledShare self = profile.share(row.self);
    const std::optional<SampledShare> total = profile.totalShare(row.total);
    return {{"line", row.line != 0 ? std::to_string(row.line) : ""},
            {"self_samples", std::to_string(row.self.samples)},
            {"self_share", numberText(self.share)},
            {"total_share", total ? numberText(total->share) : ""},
            {"self_margin", numberText(self.margin)},
            {"total_margin", total ? numberText(total->margin) : ""}};
}

/// A line goes by the name of its function.
std::string scriptNameOf(const Profile &profile, const ProfileRow &row, ProfileGrouping grouping)
{
    return (grouping == ProfileGrouping::File ? profileRowName(profile, row, grouping)
                                              : fullFunctionName(profile.functions[row.function]))
        .toStdString();
}

void writeProfileRows(JsonWriter &json, const char *key, const Profile &profile, ProfileGrouping grouping)
{
    writeList(json, key, profileRows(profile, grouping), [&](const ProfileRow &row) {
        json.Key("name");
        writeText(json, scriptNameOf(profile, row, grouping));
        json.Key("file");
        if (row.file == 0) {
            json.Null();
        } else {
            writeText(json, profile.files[row.file].path);
        }
        writeFields(json, profileRowFields(profile, row));
    });
}

} // namespace

std::string profileAsJson(const Profile &profile, ProfileGrouping grouping, const QStringList &warnings)
{
    const Fields counts{{"samples", std::to_string(profile.all.samples)},
                        {"samples_lost", std::to_string(profile.samplesLost)}};
    return jsonDocument(counts, warnings, [&](JsonWriter &json) {
        writeProfileRows(json, "functions", profile, ProfileGrouping::Function);
        if (grouping != ProfileGrouping::Function) {
            writeProfileRows(json, grouping == ProfileGrouping::Line ? "lines" : "files", profile, grouping);
        }
        writeList(json, "findings", makeProfileFindings(profile, defaultBottleneckShare),
                  [&](const ProfileFinding &each) {
                      const FindingText text = profileFindingText(profile, each);
                      json.Key("title");
                      writeText(json, text.title.toStdString());
                      json.Key("detail");
                      writeText(json, text.detail.toStdString());
                      writeFields(json, {{"share", numberText(profile.share(each.samples).share)}});
                  });
    });
}

std::string profileAsCsv(const Profile &profile, ProfileGrouping grouping)
{
    std::string csv = "name,file" + fieldCells(profileRowFields(profile, {}), &Field::name) + '\n';
    for (const ProfileRow &row : profileRows(profile, grouping)) {
        csv += textCell(scriptNameOf(profile, row, grouping)) + ',' + textCell(profile.files[row.file].path) +
               fieldCells(profileRowFields(profile, row), &Field::number) + '\n';
    }
    return csv;
}

} // namespace cyclesight

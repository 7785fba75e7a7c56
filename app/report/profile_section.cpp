#include "report/profile_section.h"

#include "analysis/profile/profiler.h"
#include "analysis/stats/coverage.h"
#include "charts/describe/profile_charts.h"
#include "text/profile_text.h"

#include <QObject>

namespace cyclesight::report {
namespace {

Html profileTable(const ColouredProfile &profile, ProfileGrouping grouping, std::size_t maxRows)
{
    const bool lines = grouping == ProfileGrouping::Line;
    const std::vector<ProfileRow> all = profileRows(profile, grouping);
    std::vector<std::vector<Cell>> rows;
    for (const ProfileRow &row : std::span(all).first(std::min(all.size(), maxRows))) {
        const SampledShare self = profile.share(row.self);
        const CounterId colour = profile.colourOf(row.function);
        rows.push_back({{.text = profileRowName(profile, row, grouping), .counter = colour},
                        {profileRowPlace(profile, row, grouping), TextRole::Dim},
                        {.text = sampledShareText(self), .counter = colour, .bar = self.share},
                        {marginText(self), TextRole::Dim},
                        {sampledShareText(profile.totalShare(row.total))},
                        {countText({row.self.samples})}});
    }
    return table({{lines ? QObject::tr("Line") : QObject::tr("Function"), Column::Kind::Name},
                  {lines ? QObject::tr("Function") : QObject::tr("Defined at"), Column::Kind::Words},
                  {QObject::tr("Self")},
                  {QObject::tr("Margin")},
                  {QObject::tr("Total")},
                  {QObject::tr("Samples")}},
                 rows);
}

} // namespace

Section hotSpotsSection(const Session &session, const ReportOptions &options)
{
    if (session.status().samples == 0) {
        return {};
    }
    const TimeRange range = selectionOf(session, options.scope);
    const ColouredProfile profile(makeProfile(session, {range}));
    std::vector<Note> items;
    for (const QString &warning : profileWarnings(profile)) {
        items.push_back({.tag = QObject::tr("Note"), .detail = warning, .role = TextRole::Dim});
    }
    for (const ProfileFinding &finding : makeProfileFindings(profile, options.bottleneckShare)) {
        const FindingText text = profileFindingText(profile, finding);
        items.push_back({text.tag, text.title, text.detail, TextRole::Caution});
    }
    Section section{"hot-spots", QObject::tr("Hot spots")};
    if (!items.empty()) {
        section.blocks.emplace_back(notes(items));
    }
    constexpr std::size_t maxFunctions = 30;
    constexpr std::size_t maxLines = 15;
    section.blocks.emplace_back(
        pictures({{describeFunctionPie(profile, options.bottleneckShare), 5, 280},
                  {describeFunctionHistory(profile, range.clippedTo(session.extent())), 7, 280}}));
    section.blocks.emplace_back(
        profileTable(profile, ProfileGrouping::Function, std::min(maxFunctions, options.maxRows)));
    if (profile.files.size() > 1) {
        section.blocks.emplace_back(profileTable(profile, ProfileGrouping::Line, std::min(maxLines, options.maxRows)));
    }
    section.blocks.emplace_back(
        paragraph(QObject::tr("%1. The tables show the hottest rows; \"cyclesight profile\" prints all. A margin is in "
                              "percentage points, at 95 % confidence.")
                      .arg(profileSummaryText(profile))));
    if (profile.hasCallers) {
        section.blocks.emplace_back(flamePicture(describeSampledFlame(profile)));
    }
    return section;
}

Section functionChangesSection(const std::vector<FunctionChange> &changes)
{
    if (changes.empty()) {
        return {};
    }
    std::vector<Column> columns;
    for (const QString &heading : functionChangeHeadings()) {
        columns.push_back({heading});
    }
    columns[0].kind = Column::Kind::Name;
    columns[1].kind = Column::Kind::Words;
    std::vector<std::vector<Cell>> rows;
    for (const FunctionChange &change : notableChanges(changes)) {
        std::vector<Cell> &row = rows.emplace_back();
        for (const QString &text : functionChangeCells(change)) {
            row.push_back({text});
        }
        row[1].role = change.idle
                          ? TextRole::Dim
                          : std::array{TextRole::Caution, TextRole::Good, TextRole::Dim}.at(indexOf(change.verdict));
    }
    return {"functions", QObject::tr("Functions"), {table(columns, rows), paragraph(functionChangesSummary(changes))}};
}

} // namespace cyclesight::report

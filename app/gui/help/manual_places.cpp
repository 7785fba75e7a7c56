#include "gui/help/manual_places.h"

#include <QHash>

#include <concepts>

namespace cyclesight {
namespace {

constexpr auto noFiguresSection = "troubleshooting.md#no-figures-appear";
constexpr auto clockSection = "troubleshooting.md#the-clock";
constexpr auto markersSection = "troubleshooting.md#markers-and-limits";
constexpr auto lostDataSection = "troubleshooting.md#lost-data";
constexpr auto comparisonsSection = "troubleshooting.md#comparisons";
constexpr auto checkSection = "troubleshooting.md#check-does-not-pass";

template <typename Kind, typename... Kinds>
constexpr bool isAmong = (std::same_as<Kind, Kinds> || ...);

const char *sectionOfNote(record::Note::Kind kind)
{
    switch (kind) {
    case record::Note::Kind::TooManyNames:
    case record::Note::Kind::TooManyLanes:
    case record::Note::Kind::TooManyPaths:
    case record::Note::Kind::ValuesNotFinite:
        return markersSection;
    case record::Note::Kind::Input:
        return "other-inputs.md";
    case record::Note::Kind::LogTextMissing:
    case record::Note::Kind::ClockRateBorrowed:
    case record::Note::Kind::SizeLimitPassed:
    case record::Note::Kind::EventsLost:
        break;
    }
    return lostDataSection;
}

template <typename Kind>
const char *sectionOfWarning([[maybe_unused]] const Kind &evidence)
{
    using namespace warning;
    if constexpr (isAmong<Kind, ClockStuck, ClockDisagrees, ClockRestarted, ClockSteppedBack, ClockJumped, TicksLate,
                          TickMissing, TimesDoubtful, ClockTooCoarse>) {
        return clockSection;
    } else if constexpr (isAmong<Kind, ProbeMisused, BudgetRefused>) {
        return markersSection;
    } else if constexpr (isAmong<Kind, UnknownVersion, DeviceInfoMissing, NamesMissing>) {
        return noFiguresSection;
    } else if constexpr (isAmong<Kind, SettingDiffers, ProbeCostDiffers>) {
        return comparisonsSection;
    } else if constexpr (isAmong<Kind, MissesNotJudged>) {
        return checkSection;
    } else if constexpr (isAmong<Kind, RecordedNote>) {
        return sectionOfNote(evidence.note.kind);
    } else {
        static_assert(isAmong<Kind, FramesLost, Rebooted, InitRepeated, SpansLost, OutputDropped, SpansTrimmed,
                              NestedTimeCountedTwice, ReportTimesMissing, RangeAfterEnd, Silence>,
                      "Give the new kind of warning its section of docs/troubleshooting.md.");
        return lostDataSection;
    }
}

} // namespace

QString cureOf(const Warning &warning)
{
    return std::visit([](const auto &evidence) { return sectionOfWarning(evidence); }, warning.evidence);
}

QString cureOf(const Diagnosis &diagnosis)
{
    return diagnosis.kind == Diagnosis::Kind::CannotWrite ? lostDataSection : noFiguresSection;
}

QString cureOfProfileWarning(bool aboutElfFile)
{
    return aboutElfFile ? "hot-spots.md#the-elf-file" : "hot-spots.md#the-figures";
}

QString cureOfSizeWarning()
{
    return "troubleshooting.md#elf-files";
}

QString cureOfFailure()
{
    return "troubleshooting.md#something-does-not-open-or-save";
}

QString manualPlaceOfPage(const QString &page)
{
    static const QHash<QString, QString> places{{"overview", "window.md#overview"},
                                                {"timelinePage", "timeline.md"},
                                                {"flame", "flame-graph.md"},
                                                {"hotSpots", "hot-spots.md#the-page"},
                                                {"compareModes", "window.md#compare"},
                                                {"stages", "stages-and-system.md#stages"},
                                                {"system", "stages-and-system.md#system"},
                                                {"size", "size.md"},
                                                {"console", "window.md#console"}};
    return places.value(page, "window.md#connecting");
}

} // namespace cyclesight

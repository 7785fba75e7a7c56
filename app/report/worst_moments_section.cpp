#include "analysis/timeline/worst_moments.h"
#include "report/sections.h"
#include "text/wall_clock.h"

namespace cyclesight::report {

Section worstMomentsSection(const Input &input)
{
    constexpr std::size_t maxListed = 12;
    const Session &session = input.session;
    std::vector<Note> items;
    for (const WorstMoment &moment :
         findWorstMoments(session, input.options.scope, input.options.unit, {session, input.table}, maxListed)) {
        const Seconds at = moment.span ? moment.span->start : moment.when.to;
        QStringList facts{moment.span
                              ? Wording::tr("At %1").arg(momentText(at, 6))
                              : Wording::tr("Between %1 and %2").arg(momentText(moment.when.from), momentText(at))};
        if (session.wallClock(at)) {
            facts.append(Wording::tr("%1 UTC").arg(wallClockText(session, at, Qt::UTC)));
        }
        if (moment.missed) {
            facts.append(Wording::tr("missed its budget"));
        }
        items.push_back({causeText(moment.explanation.cause), moment.explanation.sentence, facts.join(" · "),
                         moment.missed ? Tone::Trouble : Tone::Caution});
    }
    if (items.empty()) {
        return {};
    }
    return {"worst-moments", Wording::tr("Worst moments"), {notes(items)}};
}

} // namespace cyclesight::report

#include "text/note_text.h"

#include "text/phrases.h"

namespace cyclesight {

QString noteText(const record::Note &note)
{
    using enum record::Note::Kind;
    switch (note.kind) {
    case Input:
        break;
    case LogTextMissing:
        return Phrases::tr("Some log lines show as numbers. Their text needs the firmware's ELF file while recording.");
    case TooManyNames:
        return Phrases::tr("There are more than 65,000 names; the later ones are left out.");
    case TooManyLanes:
        return Phrases::tr("There are more than 65,000 lanes; the later ones share the last.");
    case TooManyPaths:
        return Phrases::tr("There are more than 200,000 call paths; the flame graph leaves out the later ones.");
    case ClockRateBorrowed:
        return Phrases::tr("A boot's device info did not arrive, so its clock rate is taken from another boot.");
    case ValuesNotFinite:
        return Phrases::tr("Some values were not finite numbers, and are left out.");
    case SizeLimitPassed:
        return Phrases::tr("The file passed its size limit, because its totals and summaries alone need more.");
    case EventsLost:
        return Phrases::tr("Some events of the trace were lost, so calls are missing and the figures are estimates.");
    }
    return QString::fromStdString(note.text);
}

} // namespace cyclesight

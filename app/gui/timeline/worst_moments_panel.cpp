#include "gui/timeline/worst_moments_panel.h"

#include "text/finding_text.h"
#include "text/timeline_text.h"
#include "text/wall_clock.h"

#include <QRegularExpression>

namespace cyclesight {
namespace {

constexpr int liveListPeriodMilliseconds = 1000;

Note noteOfMoment(const Session &session, const WorstMoment &moment, TimeUnit unit)
{
    static const QRegularExpression beforeUnit("(?<=\\d) (?=(ns|µs|ms|s|cy)\\b)");
    const Seconds at = moment.at();
    const QString clock = wallClockText(session, at);
    const QString cause = causeText(moment.explanation);
    const QString repeats = repeatsText(moment);
    const bool trouble = moment.missed || moment.explanation.crash;
    const QString detail = explanationText(session, moment.explanation, unit).replace(beforeUnit, QChar(QChar::Nbsp));
    const QString withRepeats = moment.explanation.crash ? WorstMomentsPanel::tr("Seen %1. %2")
                                                         : WorstMomentsPanel::tr("Seen %1. At worst, %2");
    return {.icon = trouble ? "warning" : "info",
            .colour = trouble ? &Theme::trouble : &Theme::caution,
            .title = moment.missed ? WorstMomentsPanel::tr("%1, over budget").arg(cause) : cause,
            .detail = repeats.isEmpty() ? detail : withRepeats.arg(repeats, detail),
            .aside = (moment.span || moment.explanation.crash ? "" : "~") + (clock.isEmpty() ? momentText(at) : clock)};
}

} // namespace

WorstMomentsPanel::WorstMomentsPanel(ViewState &state)
    : Panel(tr("Worst moments")), m_state(state), m_query(state),
      m_list(new NoteList("worstMoments", tr("Worst moments")))
{
    body()->addWidget(m_list, 1);
    connect(m_list, &NoteList::chosen, this, [this](int row) { emit chosen(m_moments.at(row)); });
    connect(&state, &ViewState::sessionReplaced, this, [this] {
        m_askedFigures.reset();
        showMoments({}, {});
    });
}

void WorstMomentsPanel::refresh()
{
    const std::shared_ptr<const Figures> &figures = m_state.figures();
    if (m_askedFigures && m_askedFigures->scope == figures->scope && m_askedUnit == m_state.unit()) {
        const bool inUse = m_list->underMouse() && !m_moments.empty();
        // A list that is slow to make must leave the processor to the recording.
        const qint64 period = std::max<qint64>(liveListPeriodMilliseconds, 10 * m_lastMilliseconds);
        const bool tooSoon = m_state.feed().advancing && (inUse || !m_sinceAsked.hasExpired(period));
        if (tooSoon || m_askedFigures == figures) {
            return;
        }
    }
    if (!m_askedFigures || (m_askedFigures->table.calls == 0 && figures->table.calls != 0)) {
        m_list->setPlaceholder(tr("Searching…"));
    }
    m_askedFigures = figures;
    m_askedUnit = m_state.unit();
    m_sinceAsked.start();
    m_query.run(
        [figures] {
            return findWorstMoments(figures->session, figures->scope, {figures->session, figures->table});
        },
        [this, figures](std::vector<WorstMoment> moments) {
            m_lastMilliseconds = m_sinceAsked.elapsed();
            showMoments(*figures, std::move(moments));
        });
}

void WorstMomentsPanel::showMoments(const Figures &figures, std::vector<WorstMoment> moments)
{
    m_moments = std::move(moments);
    std::vector<Note> notes;
    for (const WorstMoment &moment : m_moments) {
        notes.push_back(noteOfMoment(figures.session, moment, m_state.unit()));
    }
    m_list->setNotes(std::move(notes));
    const std::uint64_t misses = figures.table.misses.orZero();
    const QString count =
        (misses == 1 ? tr("%1 budget miss") : tr("%1 budget misses")).arg(countText(figures.table.misses));
    setCaption(misses == 0 ? QString() : figures.scope.range ? tr("%1 in the range").arg(count) : count);
    const QString claim = figures.scope.range
                              ? tr("In the selected range no budget was missed, and no call stands out.")
                              : tr("No budget was missed, and no call stands out.");
    m_list->setPlaceholder(figures.table.calls == 0
                               ? tr("Missed budgets, outliers and late starts will be listed here, with their causes.")
                               : allClearText(figures.table, claim));
}

} // namespace cyclesight

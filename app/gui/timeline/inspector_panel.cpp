#include "gui/timeline/inspector_panel.h"

#include "analysis/timeline/span_walk.h"
#include "analysis/timeline/timeline_tracks.h"
#include "charts/plots/duration_axis.h"
#include "gui/timeline/fact_list.h"
#include "gui/widgets/chart_panel.h"
#include "text/wall_clock.h"

namespace cyclesight {

struct InspectorPanel::CounterFacts {
    std::optional<CounterRow> row;
    Rhythm rhythm;
    ChartDescription distribution;
};

InspectorPanel::InspectorPanel(ViewState &state)
    : m_state(state), m_query(state), m_sentence(plainLabel()), m_times(new FactList("spanTimes")),
      m_family(new FactList("spanFamily")), m_others(new FactList("spanPreemptors")),
      m_counter(new FactList("counterRhythm")), m_distribution(linkedChart(state, "spanDistribution"))
{
    m_sentence->setObjectName("explanation");
    m_sentence->setWordWrap(true);
    m_sentence->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_sentence->setContentsMargins(8, 0, 8, 4);
    m_sentence->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    auto *columns = new QHBoxLayout;
    columns->setSpacing(10);
    m_counter->setMaximumWidth(280);
    columns->addWidget(m_times, 15);
    columns->addWidget(m_family, 21);
    columns->addWidget(m_others, 19);
    columns->addWidget(m_counter, 17);
    columns->addWidget(m_distribution, 30);
    body()->addWidget(m_sentence);
    body()->addLayout(columns, 1);

    connect(m_family, &FactList::chosen, this, [this](int row) {
        const std::optional<Span> parent = row == 0 ? m_inspection->breakdown.parent : std::nullopt;
        const Span &span = m_inspection->span;
        emit relativeChosen(m_family->facts().at(row).counter,
                            parent ? TimeRange{parent->end, parent->end} : TimeRange{span.start, span.end});
    });
    connect(m_others, &FactList::chosen, this, [this](int row) {
        emit relativeChosen(m_others->facts().at(row).counter, {m_inspection->span.start, m_inspection->span.end});
    });
    showCounterOnly();
}

QString InspectorPanel::text(const Figure<Cycles> &duration) const
{
    return durationText(duration, m_state.session().rate(), m_state.unit());
}

QString InspectorPanel::placeOf(Seconds moment) const
{
    const QString clock = wallClockText(m_state.session(), moment);
    return clock.isEmpty() ? momentText(moment, 6) : tr("%1, %2 by the clock").arg(momentText(moment, 6), clock);
}

void InspectorPanel::showSentence(const QString &sentence, const char *role)
{
    m_sentence->setText(sentence);
    setRole(m_sentence, role);
}

void InspectorPanel::showSpan(const Inspection &inspection)
{
    const Session &session = m_state.session();
    const auto nameOf = [&](CounterId counter) { return QString::fromStdString(session.counter(counter).name); };
    const auto addParts = [&](std::vector<Fact> &facts, const std::vector<SpanPart> &parts, Cycles unseen) {
        for (const SpanPart &part : parts) {
            const QString name = nameOf(part.counter);
            facts.push_back({part.calls == 1 ? name : tr("%1 ×%2").arg(name, countText({part.calls})),
                             text({part.time}), part.counter});
        }
        if (unseen > Cycles{}) {
            facts.push_back({tr("Spans that did not arrive"), text({unseen})});
        }
    };
    const Span &span = inspection.span;
    const Lane &lane = laneOf(session, span);
    const bool severalCores = std::ranges::any_of(session.catalog().lanes, &Lane::core);
    m_inspection = inspection;
    m_marked = span.elapsed;
    m_showsCall = true;
    setTitle(nameOf(span.counter));
    setCaption(severalCores ? tr("in %1 on core %2, at %3")
                                  .arg(laneName(session, lane), QString::number(lane.core), placeOf(span.start))
                            : tr("in %1, at %2").arg(laneName(session, lane), placeOf(span.start)));
    showSentence(inspection.explanation.sentence, "");

    std::vector<Fact> times{{tr("Elapsed"), text({span.elapsed})},
                            {tr("Net"), text(inspection.net)},
                            {tr("Self"), text(inspection.self)},
                            {tr("Slower than"), shareText(inspection.rank)}};
    if (const CounterRow *row = m_state.figures()->table.find(span.counter); row != nullptr && row->budget) {
        times.push_back({span.missed ? tr("Budget, missed") : tr("Budget"), text({row->budget})});
    }
    m_times->setFacts(tr("This span"), std::move(times));

    const SpanBreakdown &breakdown = inspection.breakdown;
    std::vector<Fact> family;
    if (breakdown.parent) {
        family.push_back({tr("in %1").arg(nameOf(breakdown.parent->counter)), text({breakdown.parent->elapsed}),
                          breakdown.parent->counter});
    } else if (span.depth > 0) {
        family.push_back({tr("Its parent is open, or did not arrive")});
    }
    addParts(family, breakdown.children, breakdown.unseenChildren);
    m_family->setFacts(span.depth > 0 ? tr("Parent, and children's net time") : tr("Children's net time"),
                       family.empty() ? std::vector<Fact>{{tr("None")}} : family);

    std::vector<Fact> others;
    addParts(others, breakdown.others, breakdown.unseenOthers);
    m_others->setFacts(lane.kind == Lane::Kind::Async ? tr("Ran meanwhile") : tr("Preempted by"),
                       others.empty() ? std::vector<Fact>{{tr("Nothing")}} : others);
    refresh();
}

void InspectorPanel::showUnseen(const WorstMoment &moment)
{
    showCounterOnly();
    m_marked = moment.elapsed.value;
    m_showsCall = true;
    setTitle(QString::fromStdString(m_state.session().counter(moment.counter).name));
    setCaption(tr("within %1 before %2").arg(secondsText(moment.when.length()), placeOf(moment.when.to)));
    showSentence(moment.explanation.sentence, "");
    refresh();
}

void InspectorPanel::showCounterOnly()
{
    m_inspection.reset();
    m_marked.reset();
    m_showsCall = false;
    for (FactList *list : {m_times, m_family, m_others}) {
        list->setFacts({}, {});
    }
    m_query.cancel();
    showCounter({});
    refresh();
}

void InspectorPanel::refresh()
{
    const CounterId selected = m_state.selectedCounter();
    const CounterId counter =
        selected != noCounter ? selected : m_state.figures()->headline.largest.value_or(noCounter);
    m_query.run(
        [figures = m_state.figures(), counter, options = m_state.chartOptions(), marked = m_marked,
         label = tr("this one")] {
            const Session &session = figures->session;
            const CounterRow *row = figures->table.find(counter);
            if (row == nullptr) {
                return CounterFacts{};
            }
            Distribution histogram = makeDistribution(session, {&counter, 1}, figures->scope);
            if (marked) {
                widenHistogramTo(histogram, *marked);
            }
            CounterFacts facts{*row, rhythmOf(session, counter, figures->scope),
                               describeHistogram(session, histogram, options)};
            auto &chart = std::get<HistogramChart>(facts.distribution.content);
            chart.legendShown = false;
            if (marked) {
                chart.series.front().marks = {{DurationAxis{session.rate(), options.unit}.value(*marked), label}};
            }
            return facts;
        },
        [this](const CounterFacts &facts) { showCounter(facts); });
}

void InspectorPanel::showCounter(const CounterFacts &facts)
{
    m_distribution->setHidden(!facts.row);
    m_distribution->setDescription(facts.distribution);
    if (!m_showsCall) {
        setTitle(facts.row ? QString::fromStdString(facts.row->name) : tr("Inspector"));
        setCaption({});
        showSentence(tr("Click a span, a spike or a worst moment to see where its time went."), "dim");
    }
    if (!facts.row) {
        m_counter->setFacts({}, {});
        return;
    }
    const Rhythm &rhythm = facts.rhythm;
    m_counter->setFacts(m_state.scope().range ? tr("Its calls in the range") : tr("All its calls"),
                        {{tr("Calls"), countText(facts.row->calls)},
                         {tr("Median"), text(facts.row->p50)},
                         {tr("Period"), text(rhythm.period)},
                         {tr("Jitter"), text(rhythm.jitter)},
                         {tr("Longest period"), text(rhythm.longest)}});
}

} // namespace cyclesight

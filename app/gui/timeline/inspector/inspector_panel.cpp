#include "gui/timeline/inspector/inspector_panel.h"

#include "analysis/spans/span_walk.h"
#include "charts/describe/counter_charts.h"
#include "gui/timeline/inspector/property_list.h"
#include "gui/widgets/chart_panel.h"
#include "text/crash_text.h"
#include "text/timeline_text.h"
#include "text/wall_clock.h"

#include <QBoxLayout>
#include <QLabel>

namespace cyclesight {

struct InspectorPanel::CounterDetails {
    std::optional<CounterRow> row;
    Periodicity periodicity;
    ChartDescription distribution;
};

InspectorPanel::InspectorPanel(ViewState &state)
    : m_state(state), m_query(state), m_sentence(plainLabel()), m_times(new PropertyList("spanTimes")),
      m_parentAndChildren(new PropertyList("spanFamily")), m_preemptors(new PropertyList("spanPreemptors")),
      m_counter(new PropertyList("counterPeriodicity")), m_distribution(linkedChart(state, "spanDistribution"))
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
    columns->addWidget(m_parentAndChildren, 21);
    columns->addWidget(m_preemptors, 19);
    columns->addWidget(m_counter, 17);
    columns->addWidget(m_distribution, 30);
    body()->addWidget(m_sentence);
    body()->addLayout(columns, 1);

    connect(m_parentAndChildren, &PropertyList::chosen, this, [this](int row) {
        const std::optional<Span> parent = row == 0 ? m_inspection->breakdown.parent : std::nullopt;
        const Span &span = m_inspection->span;
        emit relatedSpanChosen(m_parentAndChildren->properties().at(row).counter,
                               parent ? TimeRange{parent->end, parent->end} : TimeRange{span.start, span.end});
    });
    connect(m_preemptors, &PropertyList::chosen, this, [this](int row) {
        emit relatedSpanChosen(m_preemptors->properties().at(row).counter,
                               {m_inspection->span.start, m_inspection->span.end});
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
    const auto addParts = [&](std::vector<Property> &details, const std::vector<SpanPart> &parts, Cycles unseen) {
        for (const SpanPart &part : parts) {
            const QString name = nameOf(part.counter);
            details.push_back({part.calls == 1 ? name : tr("%1 ×%2").arg(name, countText({part.calls})),
                               text({part.time}), part.counter});
        }
        if (unseen > Cycles{}) {
            details.push_back({tr("Spans that did not arrive"), text({unseen})});
        }
    };
    const Span &span = inspection.span;
    const Lane &lane = laneOf(session, span);
    const bool severalCores = std::ranges::any_of(session.catalog().lanes, &Lane::core);
    m_inspection = inspection;
    m_marked = span.elapsed;
    m_showsCrash = false;
    m_showsCall = true;
    setTitle(nameOf(span.counter));
    setCaption(severalCores ? tr("in %1 on core %2, at %3")
                                  .arg(laneName(session, lane), QString::number(lane.core), placeOf(span.start))
                            : tr("in %1, at %2").arg(laneName(session, lane), placeOf(span.start)));
    showSentence(explanationText(session, inspection.explanation, m_state.unit()), "");

    std::vector<Property> times{{tr("Elapsed"), text({span.elapsed, span.doubtful})},
                                {tr("Net"), text(inspection.net)},
                                {tr("Self"), text(inspection.self)},
                                {tr("Slower than"), shareText(inspection.rank)}};
    if (const CounterRow *row = m_state.figures()->table.find(span.counter); row != nullptr && row->budget) {
        times.push_back({span.missed ? tr("Budget, missed") : tr("Budget"), text({row->budget})});
    }
    m_times->setProperties(tr("This span"), std::move(times));

    const SpanBreakdown &breakdown = inspection.breakdown;
    std::vector<Property> family;
    if (breakdown.parent) {
        family.push_back({tr("in %1").arg(nameOf(breakdown.parent->counter)), text({breakdown.parent->elapsed}),
                          breakdown.parent->counter});
    } else if (span.depth > 0) {
        family.push_back({tr("Its parent is open, or did not arrive")});
    }
    addParts(family, breakdown.children, breakdown.missingChildren);
    m_parentAndChildren->setProperties(span.depth > 0 ? tr("Parent, and children's net time")
                                                      : tr("Children's net time"),
                                       family.empty() ? std::vector<Property>{{tr("None")}} : family);

    std::vector<Property> others;
    addParts(others, breakdown.others, breakdown.missingOthers);
    m_preemptors->setProperties(lane.kind == Lane::Kind::Async ||
                                        inspection.explanation.cause == Explanation::Cause::Blocked
                                    ? tr("Ran meanwhile")
                                    : tr("Preempted by"),
                                others.empty() ? std::vector<Property>{{tr("Nothing")}} : others);
    refresh();
}

void InspectorPanel::showCallWithoutSpan(const WorstMoment &moment)
{
    showCounterOnly();
    m_marked = moment.elapsed.value;
    m_showsCall = true;
    if (const std::optional<CrashReport> &report = moment.explanation.crash) {
        setTitle(tr("Crash"));
        setCaption(tr("at %1").arg(placeOf(moment.when.to)));
        std::vector<Property> lines;
        for (const auto &[before, what] : lastMomentsText(report->crash)) {
            lines.insert(lines.begin(), Property{what, before});
        }
        showLastMoments(lines);
    } else {
        setTitle(QString::fromStdString(m_state.session().counter(moment.counter).name));
        setCaption(tr("within %1 before %2").arg(secondsText(moment.when.length()), placeOf(moment.when.to)));
    }
    showSentence(explanationText(m_state.session(), moment.explanation, m_state.unit()), "");
    refresh();
}

/// The newest first, in as many columns as they need. They take the place of the counter's details.
void InspectorPanel::showLastMoments(const std::vector<Property> &lines)
{
    constexpr std::ptrdiff_t linesPerColumn = 5;
    const std::array<std::pair<PropertyList *, QString>, 3> columns{
        {{m_times, tr("The last moments")}, {m_parentAndChildren, tr("Before that")}, {m_preemptors, tr("Earlier")}}};
    auto from = lines.begin();
    for (const auto &[list, heading] : columns) {
        const auto to = list == m_preemptors ? lines.end() : from + std::min(linesPerColumn, lines.end() - from);
        list->setProperties(from == to ? QString() : heading, {from, to});
        from = to;
    }
    m_showsCrash = true;
}

void InspectorPanel::showCounterOnly()
{
    m_showsCrash = false;
    m_inspection.reset();
    m_marked.reset();
    m_showsCall = false;
    for (PropertyList *list : {m_times, m_parentAndChildren, m_preemptors}) {
        list->setProperties({}, {});
    }
    m_query.cancel();
    showCounter({});
    refresh();
}

void InspectorPanel::refresh()
{
    const CounterId selected = m_state.selectedCounter();
    const CounterId counter = m_showsCrash            ? noCounter
                              : selected != noCounter ? selected
                                                      : m_state.figures()->headline.largest.value_or(noCounter);
    m_query.run(
        [figures = m_state.figures(), counter, options = m_state.chartOptions(), marked = m_marked,
         label = tr("this one")] {
            const Session &session = figures->session;
            const CounterRow *row = figures->table.find(counter);
            if (row == nullptr) {
                return CounterDetails{};
            }
            Distribution histogram = makeDistribution(session, {&counter, 1}, figures->scope);
            if (marked) {
                widenHistogramTo(histogram, *marked);
            }
            CounterDetails details{*row, periodicityOf(session, counter, figures->scope),
                                   describeHistogram(session, histogram, options)};
            auto &chart = std::get<HistogramChart>(details.distribution.content);
            chart.legendShown = false;
            if (marked) {
                chart.series.front().marks = {{DurationAxis{session.rate(), options.unit}.value(*marked), label}};
            }
            return details;
        },
        [this](const CounterDetails &details) { showCounter(details); });
}

void InspectorPanel::showCounter(const CounterDetails &details)
{
    m_distribution->setHidden(!details.row);
    m_distribution->setDescription(details.distribution);
    if (!m_showsCall) {
        setTitle(details.row ? QString::fromStdString(details.row->name) : tr("Inspector"));
        setCaption({});
        showSentence(tr("Click a span, a spike or a worst moment to see where its time went."), "dim");
    }
    if (!details.row) {
        m_counter->setProperties({}, {});
        return;
    }
    const Periodicity &periodicity = details.periodicity;
    m_counter->setProperties(m_state.scope().range ? tr("Its calls in the range") : tr("All its calls"),
                             {{tr("Calls"), countText(details.row->calls)},
                              {tr("Median"), text(details.row->p50)},
                              {tr("Period"), text(periodicity.period)},
                              {tr("Jitter"), text(periodicity.jitter)},
                              {tr("Longest period"), text(periodicity.longest)}});
}

} // namespace cyclesight

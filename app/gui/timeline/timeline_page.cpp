#include "gui/timeline/timeline_page.h"

#include "analysis/spans/span_search.h"
#include "charts/timeline/timeline_picture.h"
#include "gui/timeline/inspector/inspector_panel.h"
#include "gui/timeline/timeline_panel.h"
#include "gui/timeline/worst_moments_panel.h"
#include "gui/widgets/controls.h"

namespace cyclesight {
namespace {

constexpr Seconds timelineAroundMoment(0.01);

/// A point of the history stands for about this part of the view.
constexpr double historyPointShare = 1.0 / 200;

} // namespace

TimelinePage::TimelinePage(ViewState &state)
    : Page(state, "timelinePage", tr("Timeline")), m_query(state), m_timeline(new TimelinePanel(state)),
      m_worst(new WorstMomentsPanel(state)), m_inspector(new InspectorPanel(state))
{
    QSplitter *upper = panelSplitter("upperSplit", Qt::Horizontal, {{m_timeline, 74}, {m_worst, 26}});
    QSplitter *whole = panelSplitter("inspectorSplit", Qt::Vertical, {{upper, 1}, {m_inspector, 0}});
    // The inspector's content has a fixed height, so extra space goes to the lanes.
    constexpr int inspectorHeight = 196;
    m_inspector->setMinimumHeight(inspectorHeight);
    whole->setStretchFactor(0, 1);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(whole);

    connect(m_worst, &WorstMomentsPanel::chosen, this, &TimelinePage::openMoment);
    connect(m_timeline, &TimelinePanel::stepRequested, this, &TimelinePage::step);
    connect(m_timeline, &TimelinePanel::bookmarkChosen, this, [this](Seconds at) {
        seek(at);
        m_timeline->view().highlight(std::nullopt);
    });
    connect(&m_timeline->view(), &TimelineView::spanClicked, this, &TimelinePage::openClicked);
    connect(&m_timeline->view(), &TimelineView::spanDeselected, this, &TimelinePage::deselectCall);
    connect(&m_timeline->strip(), &OutlineStrip::spikePicked, this,
            [this](const OutlineSpike &spike) { openCall(spike.counter, spike.ends.to, spike.ends.length()); });
    connect(m_inspector, &InspectorPanel::relatedSpanChosen, this, [this](CounterId counter, TimeRange ends) {
        inspect([=](const Session &session) { return longestSpan(session, counter, ends); }, ViewChange::KeepVisible);
    });
    connect(&state, &ViewState::sessionReplaced, this, &TimelinePage::deselectCall);
    connect(&state.events(), &WindowEvents::crashRequested, this, &TimelinePage::openCrash);
}

void TimelinePage::refreshFigures()
{
    const std::optional<Span> span = m_timeline->view().marks().span;
    const bool inTheFuture = span && span->end > state().session().extent().to;
    if (m_shownCounter != noCounter && (m_shownCounter != state().selectedCounter() || inTheFuture)) {
        clearShownCall();
    } else if (span && m_shownUnit != state().unit()) {
        m_shownUnit = state().unit();
        inspect([span](const Session &) { return span; }, ViewChange::Stay);
    }
    m_timeline->refreshCounters();
    m_timeline->refreshOutline();
    m_worst->refresh();
    m_inspector->refresh();
}

void TimelinePage::refreshCharts()
{
    m_timeline->refreshFrame();
}

bool TimelinePage::showMoment(Seconds moment, CounterId counter)
{
    const Session &session = state().session();
    if (session.status().spans == 0) {
        return false;
    }
    const Seconds slack = state().viewedRange().length() * historyPointShare;
    // At once, so that the page does not come forward on another place while the call is being looked for.
    seek(moment);
    if (counter != noCounter && isTimed(session.counter(counter).kind)) {
        openCall(counter, moment, slack);
    }
    m_timeline->view().setFocus();
    return true;
}

void TimelinePage::inspect(std::function<std::optional<Span>(const Session &)> find, ViewChange viewChange,
                           const QString &ifNone)
{
    m_query.run(
        [find = std::move(find), session = state().session(), figures = state().figures()] {
            const ChosenBudgets budgets(figures->session, figures->table);
            const std::optional<Span> span = find(session);
            return span ? std::optional(inspectSpan(session, budgets.judged(*span))) : std::nullopt;
        },
        [this, viewChange, ifNone](const std::optional<Inspection> &inspection) {
            if (inspection) {
                showInspection(*inspection, viewChange);
            } else if (!ifNone.isEmpty()) {
                emit state().events().announced(ifNone);
            }
        });
}

void TimelinePage::showInspection(const Inspection &inspection, ViewChange viewChange)
{
    const Span &span = inspection.span;
    const std::optional<LateStart> &late = inspection.explanation.lateStart;
    const ClockRate &rate = state().session().rate();
    const TimeRange view = state().viewedRange();
    const TimeRange whole = rangeOfInspection(inspection, rate);
    constexpr double minPartOfView = 0.002;
    const bool needsZoom = span.end - span.start > view.length() || whole.length() < view.length() * minPartOfView;
    if (viewChange == ViewChange::Frame || (viewChange == ViewChange::KeepVisible && needsZoom)) {
        state().holdView(viewFraming(whole, rate));
    } else if (viewChange == ViewChange::KeepVisible && (span.start < view.from || span.end > view.to)) {
        const Seconds middle = TimeRange{span.start, span.end}.middle();
        state().holdView({middle - view.length() / 2, middle + view.length() / 2});
    } else if (state().feed().advancing && state().followsNewest()) {
        // Otherwise the span would scroll out of view while it is read.
        state().holdView(view);
    }
    m_shownCounter = span.counter;
    m_shownUnit = state().unit();
    state().selectCounter(span.counter);
    m_timeline->view().markSpan(span, late ? std::optional(TimeRange{late->due, span.start}) : std::nullopt);
    m_timeline->setTypicalCall(inspection.typicalCall);
    m_inspector->showSpan(inspection);
}

void TimelinePage::openCall(CounterId counter, Seconds moment, Seconds slack)
{
    m_query.run([=, session = state().session()] { return momentMeantBy(session, counter, moment, slack); },
                [this, moment](const std::optional<WorstMoment> &call) { call ? openMoment(*call) : seek(moment); });
}

void TimelinePage::openCrash(Seconds moment)
{
    state().selectRange(std::nullopt);
    emit showRequested();
    m_query.run([session = state().session(), moment] { return momentOfCrash(session, moment); },
                [this](const std::optional<WorstMoment> &crash) {
                    if (crash) {
                        openMoment(*crash);
                    }
                });
}

void TimelinePage::openMoment(const WorstMoment &moment)
{
    if (moment.span) {
        inspect([span = moment.span](const Session &) { return span; }, ViewChange::Frame);
        return;
    }
    deselectCall();
    m_shownCounter = moment.counter;
    state().selectCounter(moment.counter);
    state().holdView(viewFraming(moment.when, state().session().rate()));
    // A crash has a flag of its own.
    m_timeline->view().highlight(moment.explanation.crash ? std::nullopt : std::optional(moment.when));
    m_inspector->showCallWithoutSpan(moment);
}

void TimelinePage::openClicked(const ClickedSpan &pointed)
{
    const MergedSpan &run = pointed.run;
    inspect(
        [pointed, run](const Session &session) {
            if (run.count == 1 && !pointed.typical) {
                return spanDrawnAt(session, pointed.lane, pointed.depth, {run.start, run.end});
            }
            const Seconds halfACycle = session.rate().seconds({0.5});
            return longestSpan(session, run.counter,
                               {(run.count == 1 ? run.end : run.start) - halfACycle, run.end + halfACycle});
        },
        pointed.typical || (run.missed && run.count > 1) ? ViewChange::KeepVisible : ViewChange::Stay,
        tr("That span was trimmed from the session"));
}

void TimelinePage::seek(Seconds moment)
{
    deselectCall();
    const Seconds half = timelineAroundMoment / 2;
    state().holdView({moment - half, moment + half});
    m_timeline->view().highlight(TimeRange{moment, moment});
}

void TimelinePage::step(bool later)
{
    const CounterId counter = state().selectedCounter();
    if (counter == noCounter) {
        emit state().events().announced(tr("Select a counter or a span first"));
        return;
    }
    const TimeRange view = state().viewedRange();
    const std::optional<Span> selected = m_timeline->view().marks().span;
    const bool inView = selected && selected->end >= view.from && selected->start <= view.to;
    const Span from = inView ? *selected : Span{.start = later ? view.from : view.to, .end = Seconds(-1)};
    const StepDirection direction = later ? StepDirection::Later : StepDirection::Earlier;
    inspect([=](const Session &session) { return adjacentSpan(session, counter, from, direction); },
            ViewChange::KeepVisible,
            later ? tr("No later span of this counter has arrived") : tr("This counter has no earlier span"));
}

void TimelinePage::deselectCall()
{
    m_query.cancel();
    clearShownCall();
}

void TimelinePage::clearShownCall()
{
    m_shownCounter = noCounter;
    m_timeline->view().markSpan(std::nullopt);
    m_timeline->setTypicalCall(std::nullopt);
    m_inspector->showCounterOnly();
}

} // namespace cyclesight

#include "gui/state/view_state.h"

#include <QSettings>

namespace cyclesight {

namespace {

constexpr Seconds shortestView(1e-9);
constexpr Seconds viewOfEmptySession(1.0);

// A live session moves on while the user drags, so "at the end" needs some slack, as a part of the view.
constexpr double followSlack = 0.005;

} // namespace

template <typename Value>
void ViewState::choose(Value &choice, const Value &value)
{
    if (choice != value) {
        choice = value;
        ++m_choiceRevision;
        ++m_figureChoiceRevision;
        emit choicesChanged();
    }
}

void ViewState::setSession(Session session)
{
    m_session = std::move(session);
}

void ViewState::replaceSession(Session session, Feed feed)
{
    m_session = std::move(session);
    m_feed = feed;
    m_figures = std::make_shared<const Figures>();
    m_wantedDetail.clear();
    m_selectedCounter = noCounter;
    m_pinnedRange.reset();
    m_chosenWindow = feed.live ? m_liveWindow : std::nullopt;
    m_timeWindow = m_chosenWindow;
    m_scope.range.reset();
    ++m_choiceRevision;
    ++m_figureChoiceRevision;
    emit sessionReplaced();
    emit choicesChanged();
    emit figuresChanged();
}

void ViewState::setFeed(Feed feed)
{
    choose(m_feed, feed);
}

void ViewState::setFigures(std::shared_ptr<const Figures> figures)
{
    m_figures = std::move(figures);
    m_theme.counters = m_figures->colours;
    emit figuresChanged();
}

void ViewState::wantDetail(const QObject *asker, std::optional<std::vector<CounterId>> counters)
{
    m_wantedDetail[asker] = std::move(counters);
}

std::optional<Detail> ViewState::wantedDetail() const
{
    Detail detail{.counters = {m_selectedCounter}};
    for (const auto &[asker, counters] : m_wantedDetail) {
        if (!counters) {
            return std::nullopt;
        }
        detail.counters.insert(detail.counters.end(), counters->begin(), counters->end());
    }
    std::erase_if(detail.counters, [this](CounterId id) { return indexOf(id) >= m_session.counterCount(); });
    return detail;
}

void ViewState::selectCounter(CounterId counter)
{
    choose(m_selectedCounter, counter);
}

TimeRange ViewState::viewedRange() const
{
    if (m_pinnedRange) {
        return *m_pinnedRange;
    }
    const Seconds newest = m_session.extent().to;
    if (newest <= Seconds{}) {
        return {Seconds{}, viewOfEmptySession};
    }
    return {std::max(newest - m_timeWindow.value_or(newest), Seconds{}), newest};
}

void ViewState::setViewedRange(TimeRange range)
{
    const Seconds newest = m_session.extent().to;
    const Seconds length = std::max(range.length(), shortestView);
    if (length >= newest) {
        setView(std::nullopt, std::nullopt);
    } else if (m_feed.advancing && range.to + length * followSlack >= newest) {
        setView(std::nullopt, length);
    } else {
        holdView(range);
    }
}

void ViewState::holdView(TimeRange range)
{
    const Seconds length = std::max(range.length(), shortestView);
    const Seconds from = std::max(std::min(range.from, m_session.extent().to - length), Seconds{});
    setView(TimeRange{from, from + length}, m_timeWindow);
}

void ViewState::setTimeWindow(std::optional<Seconds> length)
{
    m_chosenWindow = length;
    if (m_feed.live) {
        m_liveWindow = length;
    }
    resetView();
}

void ViewState::resetView()
{
    setView(std::nullopt, m_chosenWindow);
}

void ViewState::setView(std::optional<TimeRange> pinnedRange, std::optional<Seconds> timeWindow)
{
    if (pinnedRange != m_pinnedRange || timeWindow != m_timeWindow) {
        m_pinnedRange = pinnedRange;
        m_timeWindow = timeWindow;
        ++m_choiceRevision;
        emit choicesChanged();
    }
}

void ViewState::selectRange(std::optional<TimeRange> range)
{
    Scope scope = m_scope;
    scope.range.reset();
    if (range && range->clippedTo(m_session.extent()).length() > Seconds{}) {
        scope.range = range->clippedTo(m_session.extent());
    }
    choose(m_scope, scope);
}

void ViewState::setSinceBoot(bool sinceBoot)
{
    choose(m_scope, Scope{m_scope.range, sinceBoot});
}

void ViewState::setUnit(TimeUnit unit)
{
    choose(m_unit, unit);
}

void ViewState::setDark(bool dark)
{
    if (m_theme.dark != dark) {
        choose(m_theme, (dark ? darkTheme() : lightTheme()).with(m_theme.counters));
        emit themeChanged();
    }
}

void ViewState::setBottleneckShare(double share)
{
    choose(m_bottleneckShare, std::clamp(share, 0.01, 1.0));
}

void ViewState::setBudgets(const Budgets &budgets)
{
    if (m_budgets != budgets) {
        choose(m_budgets, budgets);
        emit budgetsChanged();
    }
}

ChartOptions ViewState::chartOptions() const
{
    return {.unit = m_unit,
            .bottleneckShare = m_bottleneckShare,
            .selected = m_selectedCounter,
            .selection = m_scope.range};
}

void ViewState::showMoment(Seconds moment, CounterId counter)
{
    if (counter != noCounter) {
        selectCounter(counter);
    }
    emit m_events.momentRequested(moment, counter);
}

void ViewState::saveSettings(QSettings &settings) const
{
    settings.setValue("view/dark", m_theme.dark);
    settings.setValue("view/cycles", m_unit == TimeUnit::Cycles);
    settings.setValue("view/bottleneckShare", m_bottleneckShare);
    settings.setValue("view/liveSeconds", m_liveWindow.value_or(Seconds{}).count());
}

void ViewState::restoreSettings(const QSettings &settings)
{
    setDark(settings.value("view/dark", m_theme.dark).toBool());
    setUnit(settings.value("view/cycles").toBool() ? TimeUnit::Cycles : TimeUnit::Time);
    setBottleneckShare(settings.value("view/bottleneckShare", m_bottleneckShare).toDouble());
    if (settings.contains("view/liveSeconds")) {
        const Seconds length(settings.value("view/liveSeconds").toDouble());
        m_liveWindow = length > Seconds{} ? std::optional(length) : std::nullopt;
    }
}

} // namespace cyclesight

#pragma once

#include "charts/describe/counter_charts.h"
#include "charts/model/theme.h"
#include "gui/state/figures.h"
#include "gui/state/file_jobs.h"
#include "gui/state/window_events.h"

#include <QObject>

#include <map>

class QSettings;

namespace cyclesight {

/// Where the shown session's data comes from.
struct Feed {
    bool live = false;      ///< From a running capture, paused or not.
    bool advancing = false; ///< Newer snapshots will follow: live and not paused, or replaying.
    bool takesCommands = false;
    std::optional<int> baud;

    bool operator==(const Feed &) const = default;
};

/// What all pages share: the session, and the user's choices of how to look at it. The GUI thread owns it.
/// Setters cost nothing and draw nothing: the window notices on its next frame and refreshes the visible page.
/// Its signals only say that this state has changed. Messages and requests go through `events`.
class ViewState : public QObject {
    Q_OBJECT

public:
    WindowEvents &events() { return m_events; }
    FileJobs &files() { return m_files; }

    /// The newest snapshot, or the one at which the view is paused or the replay is.
    const Session &session() const { return m_session; }
    /// Another view of the same recording. Counter ids keep their meaning, but a seek back may leave fewer of them.
    void setSession(Session session);
    /// Another recording, or none. It ends every selection and every query.
    void replaceSession(Session session, Feed feed = {});
    const Feed &feed() const { return m_feed; }
    void setFeed(Feed feed);
    /// Without its folder. Empty while the session is unsaved.
    const QString &fileName() const { return m_fileName; }
    void setFileName(const QString &name) { m_fileName = name; }

    /// Of the scope, and a moment behind `session`. Never null.
    const std::shared_ptr<const Figures> &figures() const { return m_figures; }
    void setFigures(std::shared_ptr<const Figures> figures);

    /// Percentiles and trends are costly, so with many counters the figures have them only for those that are shown.
    /// This replaces what `asker` has asked for before. Without a list, it asks for all counters.
    void wantDetail(const QObject *asker, std::optional<std::vector<CounterId>> counters);
    /// What all have asked for, and the selected counter. Unset for all counters.
    std::optional<Detail> wantedDetail() const;

    /// `noCounter` if there is none.
    CounterId selectedCounter() const { return m_selectedCounter; }
    void selectCounter(CounterId counter);

    /// What every time axis shows. It ends at the newest moment, unless the user has zoomed or panned away.
    TimeRange viewedRange() const;
    /// Keeps within the session. A range that reaches the newest moment follows it from then on.
    void setViewedRange(TimeRange range);
    /// Keeps within the session too, but stays where it is, however near the newest moment.
    void holdView(TimeRange range);
    bool followsNewest() const { return !m_pinnedRange; }
    /// How much is viewed while following; unset for the whole session.
    std::optional<Seconds> timeWindow() const { return m_timeWindow; }
    /// Follows the newest moment again, with one of the usual lengths.
    void setTimeWindow(std::optional<Seconds> length);
    /// Undoes zoom and pan.
    void resetView();

    /// The calls that every table, pie and export covers: those of the selected range, or all.
    const Scope &scope() const { return m_scope; }
    void selectRange(std::optional<TimeRange> range);
    /// Unlike the range, this holds for later sessions too.
    void setSinceBoot(bool sinceBoot);

    TimeUnit unit() const { return m_unit; }
    void setUnit(TimeUnit unit);
    /// With the counters' colours of the newest figures.
    const Theme &theme() const { return m_theme; }
    void setDark(bool dark);
    double bottleneckShare() const { return m_bottleneckShare; }
    void setBottleneckShare(double share);
    /// They refer to counters by name. BudgetMemory keeps them for each firmware.
    const Budgets &budgets() const { return m_budgets; }
    void setBudgets(const Budgets &budgets);
    /// All of the choices above that a chart needs.
    ChartOptions chartOptions() const;

    /// Selects the counter, if there is one, and shows that moment on the page that suits it best.
    void showMoment(Seconds moment, CounterId counter = noCounter);

    /// These grow with each change, so that nothing is drawn twice. The first counts all but `setSession` and
    /// `setFigures`; the second those of them that affect figures, which leaves out zoom and pan.
    std::uint64_t choiceRevision() const { return m_choiceRevision; }
    std::uint64_t figureChoiceRevision() const { return m_figureChoiceRevision; }

    void saveSettings(QSettings &settings) const;
    void restoreSettings(const QSettings &settings);

signals:
    void sessionReplaced();
    void figuresChanged();
    /// After each change that `choiceRevision` counts.
    void choicesChanged();
    void themeChanged();
    void budgetsChanged();

private:
    template <typename Value>
    void choose(Value &choice, const Value &value);
    void setView(std::optional<TimeRange> pinnedRange, std::optional<Seconds> timeWindow);

    WindowEvents m_events;
    FileJobs m_files{*this};
    Session m_session;
    Feed m_feed;
    QString m_fileName;
    std::shared_ptr<const Figures> m_figures = std::make_shared<const Figures>();
    std::map<const QObject *, std::optional<std::vector<CounterId>>> m_wantedDetail;
    CounterId m_selectedCounter = noCounter;
    std::optional<TimeRange> m_pinnedRange;
    std::optional<Seconds> m_timeWindow;
    std::optional<Seconds> m_chosenWindow;               ///< The last that was picked, as opposed to zoomed to.
    std::optional<Seconds> m_liveWindow = Seconds(30.0); ///< What a capture starts with.
    Scope m_scope;
    Budgets m_budgets;
    TimeUnit m_unit = TimeUnit::Time;
    Theme m_theme = darkTheme();
    double m_bottleneckShare = defaultBottleneckShare;
    std::uint64_t m_choiceRevision = 0;
    std::uint64_t m_figureChoiceRevision = 0;
};

} // namespace cyclesight

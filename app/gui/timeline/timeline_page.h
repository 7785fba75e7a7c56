#pragma once

#include "analysis/moments/inspection.h"
#include "analysis/moments/worst_moments.h"
#include "gui/state/page.h"
#include "gui/state/query.h"

namespace cyclesight {

class InspectorPanel;
class TimelinePanel;
class WorstMomentsPanel;
struct ClickedSpan;

/// The timeline, the worst moments and the inspector. It decides which call they are about, and where the view goes.
class TimelinePage : public Page {
    Q_OBJECT

public:
    explicit TimelinePage(ViewState &state);

    void refreshFigures() override;
    void refreshCharts() override;
    bool showMoment(Seconds moment, CounterId counter) override;

private:
    /// How the view moves when a span has been found.
    enum class ViewChange : std::uint8_t { Stay, KeepVisible, Frame };

    /// `find(session)` runs on another thread. If it finds nothing, the selection stays.
    void inspect(std::function<std::optional<Span>(const Session &)> find, ViewChange viewChange,
                 const QString &ifNone = {});
    void showInspection(const Inspection &inspection, ViewChange viewChange);
    void openCall(CounterId counter, Seconds moment, Seconds slack);
    void openCrash(Seconds moment);
    void openMoment(const WorstMoment &moment);
    void openClicked(const ClickedSpan &pointed);
    void seek(Seconds moment);
    void step(bool later);
    /// Also cancels a running search for a call.
    void deselectCall();
    void clearShownCall();

    Query m_query;
    TimelinePanel *m_timeline;
    WorstMomentsPanel *m_worst;
    InspectorPanel *m_inspector;
    CounterId m_shownCounter = noCounter; ///< Of the call that the inspector shows.
    TimeUnit m_shownUnit = TimeUnit::Time;
};

} // namespace cyclesight

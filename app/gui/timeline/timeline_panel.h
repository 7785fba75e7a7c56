#pragma once

#include "analysis/moments/chosen_budgets.h"
#include "gui/state/query.h"
#include "gui/timeline/outline_strip.h"
#include "gui/timeline/timeline_view.h"
#include "gui/widgets/panel.h"

namespace cyclesight {

class CounterBox;

/// The outline, the lanes and their controls. It keeps both pictures up to date with the view state.
class TimelinePanel : public Panel {
    Q_OBJECT

public:
    explicit TimelinePanel(ViewState &state);

    TimelineView &view() const { return *m_view; }
    OutlineStrip &strip() const { return *m_strip; }

    void setTypicalCall(std::optional<TypicalCall> typicalCall);
    void refreshFrame();
    void refreshOutline();
    void refreshCounters();

signals:
    void stepRequested(bool later);
    void bookmarkChosen(cyclesight::Seconds at);

private:
    void addControls();
    void addBookmarks();

    ViewState &m_state;
    Query m_frameQuery;
    Query m_outlineQuery;
    OutlineStrip *m_strip;
    TimelineView *m_view;
    CounterBox *m_counters;
    std::shared_ptr<const TypicalCall> m_typicalCall;
    ChosenBudgets m_budgets;
};

} // namespace cyclesight

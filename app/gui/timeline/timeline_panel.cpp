#include "gui/timeline/timeline_panel.h"

#include "gui/timeline/bookmark_menu.h"
#include "gui/widgets/chart_panel.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/counter_box.h"

#include <QToolTip>

namespace cyclesight {

TimelinePanel::TimelinePanel(ViewState &state)
    : m_state(state), m_frameQuery(state), m_outlineQuery(state), m_strip(new OutlineStrip(state)),
      m_view(new TimelineView(state)),
      m_counters(new CounterBox(state, "steppedCounter", tr("The counter to step through")))
{
    addControls();
    body()->addWidget(m_strip);
    body()->addWidget(m_view, 1);
    connect(m_view, &TimelineView::resized, this, &TimelinePanel::refreshFrame);
    connect(m_view, &TimelineView::stepRequested, this, &TimelinePanel::stepRequested);
    connect(m_strip, &OutlineStrip::resized, this, &TimelinePanel::refreshOutline);
    connect(&state, &ViewState::sessionReplaced, this, [this] { m_typicalCall.reset(); });
}

void TimelinePanel::addControls()
{
    const auto onClick = [this](QToolButton *button, auto action) {
        connect(button, &QToolButton::clicked, this, action);
        return button;
    };
    m_counters->setPlaceholderText(tr("Step through…"));
    m_counters->setFixedWidth(200);
    connect(m_counters, &CounterBox::picked, &m_state, &ViewState::selectCounter);
    addLeadingControl(m_counters);
    addLeadingControl(onClick(iconButton("previousSpan", "earlier", tr("The counter's previous span (,)")),
                              [this] { emit stepRequested(false); }));
    addLeadingControl(onClick(iconButton("nextSpan", "later", tr("The counter's next span (.)")),
                              [this] { emit stepRequested(true); }));

    addControl(resetViewButton(m_state, "resetTimeline"));
    addControl(onClick(iconButton("zoomOut", "minus", tr("Zoom out (−)")), [this] { m_view->zoomPan().zoom(3); }));
    addControl(onClick(iconButton("zoomIn", "plus", tr("Zoom in (+)")), [this] { m_view->zoomPan().zoom(1.0 / 3); }));
    addBookmarks();
    addControl(
        onClick(iconButton("saveTimeline", "export", tr("Save as PNG or SVG")), [this] { m_view->savePicture(); }));

    QToolButton *help = iconButton("timelineHelp", "info", tr("Pointer and keys"));
    help->setToolTip(
        tr("Wheel, pinch, W, S: zoom\nRight drag, Shift+drag, A, D: pan\nCtrl+drag, double click, F: zoom to it\n"
           "Drag in the lanes: select a range for all pages\nDrag in the ruler, M: measure\n"
           "Comma, full stop: previous and next span\nB: bookmark\nHome: whole session\nEsc: clear"));
    addControl(
        onClick(help, [help] { QToolTip::showText(help->mapToGlobal(help->rect().bottomLeft()), help->toolTip()); }));
}

void TimelinePanel::addBookmarks()
{
    auto *menu = new BookmarkMenu(m_state, this);
    QToolButton *button = textButton("bookmarks", tr("Bookmarks"), tr("Named moments, kept in the session"));
    button->setMenu(menu);
    addControl(button);
    connect(menu, &BookmarkMenu::changed, m_view, &TimelineView::setBookmarks);
    connect(menu, &BookmarkMenu::changed, m_strip, &OutlineStrip::setBookmarks);
    connect(menu, &BookmarkMenu::chosen, this, &TimelinePanel::bookmarkChosen);
    connect(menu, &BookmarkMenu::additionRequested, this, [this, menu] { menu->askForName(m_view->focusMoment()); });
    connect(m_view, &TimelineView::bookmarkNameRequested, menu, &BookmarkMenu::askForName);
    connect(m_view, &TimelineView::bookmarkRemovalRequested, menu, &BookmarkMenu::remove);
}

void TimelinePanel::setTypicalCall(std::optional<TypicalCall> typicalCall)
{
    m_typicalCall = typicalCall ? std::make_shared<const TypicalCall>(std::move(*typicalCall)) : nullptr;
    refreshFrame();
}

void TimelinePanel::refreshFrame()
{
    const TimeRange range = m_state.viewedRange();
    m_strip->update();
    setCaption(tr("%1 in view").arg(lengthText(range.length())));
    m_frameQuery.run(
        [session = m_state.session(), range, columns = m_view->columns(), typicalCall = m_typicalCall,
         budgets = m_budgets] { return makeTimelineFrame(session, range, columns, typicalCall.get(), budgets); },
        [this](TimelineFrame frame) { m_view->setFrame(std::move(frame)); });
}

void TimelinePanel::refreshOutline()
{
    m_outlineQuery.run([session = m_state.session(), columns = m_strip->columns(),
                        budgets = m_budgets] { return outlineSession(session, columns, budgets); },
                       [this](SessionOutline outline) { m_strip->setOutline(std::move(outline)); });
}

void TimelinePanel::refreshCounters()
{
    m_budgets = ChosenBudgets(m_state.figures()->session, m_state.figures()->table);
    m_counters->showCounter(m_state.figures()->table, m_state.selectedCounter());
}

} // namespace cyclesight

#include "gui/overview/counter_view.h"

#include <algorithm>

namespace cyclesight {

CounterView::CounterView(ViewState &state) : TableView("counters", tr("Counters"), new CounterModel), m_state(state)
{
    linkTo(state);
    setPlaceholder(tr("Each name between PERF_START and PERF_STOP gets a row here. To find hot code without markers, "
                      "see Hot spots."));
    setExpandsOnDoubleClick(true);
    sortByColumn(CounterModel::Share, Qt::DescendingOrder);
    connect(&state, &ViewState::sessionReplaced, this, [this] {
        m_asked.clear();
        m_copyPending = false;
    });
}

void CounterView::refresh()
{
    counters().setFigures(m_state.figures(), m_state.unit(), m_state.bottleneckShare());
    if (m_copyPending) {
        copyAllRows();
    }
}

void CounterView::setGrouped(bool grouped)
{
    setRootIsDecorated(grouped);
    counters().setGrouped(grouped);
}

void CounterView::copyAllRows()
{
    m_copyPending = !std::ranges::all_of(m_state.figures()->table.rows, &CounterRow::detailed);
    if (!m_copyPending) {
        TableView::copyAllRows();
    }
    askForDetail();
}

void CounterView::paintEvent(QPaintEvent *event)
{
    TableView::paintEvent(event);
    // Scrolling, sorting, filtering, folding and resizing all end here.
    askForDetail();
}

void CounterView::hideEvent(QHideEvent *event)
{
    TableView::hideEvent(event);
    m_state.wantDetail(this, m_asked);
}

void CounterView::askForDetail()
{
    if (m_copyPending || CounterModel::needsDetail(header()->sortIndicatorSection())) {
        m_state.wantDetail(this, std::nullopt);
        return;
    }
    // With a margin, scrolling by a few rows needs no new query.
    constexpr int marginRows = 32;
    if (!std::ranges::includes(m_asked, countersInView(0))) {
        m_asked = countersInView(marginRows);
    }
    m_state.wantDetail(this, m_asked);
}

std::vector<CounterId> CounterView::countersInView(int margin) const
{
    std::vector<CounterId> inView;
    for (const QModelIndex &index : rowsInView(margin)) {
        if (const CounterRow *row = counters().counterAt(index)) {
            inView.push_back(row->id);
        }
    }
    std::ranges::sort(inView);
    return inView;
}

} // namespace cyclesight

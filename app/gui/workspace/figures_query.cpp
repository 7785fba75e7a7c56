#include "gui/workspace/figures_query.h"

#include <algorithm>

namespace cyclesight {

namespace {

constexpr int figuresPeriodMilliseconds = 250;

bool lacksDetail(const Table &table, const std::optional<Detail> &detail)
{
    if (!detail) {
        return !std::ranges::all_of(table.rows, &CounterRow::detailed);
    }
    return std::ranges::any_of(detail->counters, [&table](CounterId counter) {
        const CounterRow *row = table.find(counter);
        return row != nullptr && !row->detailed;
    });
}

} // namespace

FiguresQuery::FiguresQuery(ViewState &state) : m_state(state), m_query(state)
{
    connect(&state, &ViewState::sessionReplaced, this, [this] {
        m_last = {};
        m_sinceLast.invalidate();
    });
    // They name the place of a crash.
    connect(&state.events(), &WindowEvents::symbolsChanged, this, [this] { m_last.session = {}; });
}

bool FiguresQuery::isDue(const std::optional<Detail> &detail) const
{
    if (m_last.scope != m_state.scope() || m_last.budgets != m_state.budgets()) {
        return true;
    }
    if (m_state.feed().advancing && m_sinceLast.isValid() && !m_sinceLast.hasExpired(figuresPeriodMilliseconds)) {
        return false;
    }
    if (m_last.session != m_state.session()) {
        return true;
    }
    const bool askedAlready = !m_last.detail || detail == m_last.detail;
    return !askedAlready && lacksDetail(m_state.figures()->table, detail);
}

void FiguresQuery::refresh()
{
    std::optional<Detail> detail = m_state.wantedDetail();
    if (!isDue(detail)) {
        return;
    }
    m_last = {m_state.session(), m_state.scope(), m_state.budgets(), std::move(detail)};
    m_sinceLast.start();
    m_query.run(
        [request = m_last, baud = m_state.feed().baud, colours = m_state.theme().counters] {
            return std::make_shared<const Figures>(
                makeFigures(request.session, request.scope, baud, request.budgets, request.detail, colours));
        },
        [this](std::shared_ptr<const Figures> figures) { m_state.setFigures(std::move(figures)); });
}

} // namespace cyclesight

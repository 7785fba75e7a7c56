#include "gui/budgets/budget_sender.h"

#include "analysis/budgets/budgeted_table.h"

namespace cyclesight {

BudgetSender::BudgetSender(ViewState &state, QObject *parent) : QObject(parent), m_state(state)
{
    connect(&state, &ViewState::sessionReplaced, this, [this] { m_deliveries.clear(); });
    connect(&state, &ViewState::figuresChanged, this, &BudgetSender::sendWhatIsDue);
}

void BudgetSender::sendWhatIsDue()
{
    if (!m_state.feed().takesCommands || (m_state.budgets().isEmpty() && m_deliveries.empty())) {
        return;
    }
    const std::shared_ptr<const Figures> figures = m_state.figures();
    for (const CounterRow &row : figures->table.rows) {
        const std::optional<Cycles> budget = boardBudgetOf(m_state.budgets(), row.name, figures->table.rate);
        if (budget || m_deliveries.contains(row.id)) {
            deliver(row.id, budget.value_or(Cycles{}));
        }
    }
}

void BudgetSender::deliver(CounterId counter, Cycles budget)
{
    constexpr int maxTries = 3;
    constexpr Seconds pause(2);
    const Session &session = m_state.session();
    Delivery &delivery = m_deliveries[counter];
    const bool rebooted = delivery.boots != session.status().boots;
    if (rebooted && budget == Cycles{}) {
        // The firmware's own budget is back, and stays.
        m_deliveries.erase(counter);
        return;
    }
    if (rebooted || delivery.budget != budget) {
        // After a reboot the board must first name its counters again.
        const bool waits = rebooted && delivery.boots != 0;
        delivery = {budget, session.status().boots, 0, session.extent().to - (waits ? pause / 2 : pause * 2)};
    }
    const bool shown = std::abs((session.stateOf(counter).budget - budget).count) < 1;
    if (!shown && delivery.tries < maxTries && session.extent().to >= delivery.lastTry + pause) {
        ++delivery.tries;
        delivery.lastTry = session.extent().to;
        emit m_state.events().commandRequested({BoardCommand::Kind::SetBudget, counter, budget});
    }
}

} // namespace cyclesight

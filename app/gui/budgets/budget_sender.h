#pragma once

#include "gui/state/view_state.h"

namespace cyclesight {

/// Keeps a board with a return wire at the window's `max` budgets: when they change, when a counter first shows, and
/// after a reboot. The return wire has no acknowledgement, so a budget is repeated until a report shows it.
class BudgetSender : public QObject {
public:
    BudgetSender(ViewState &state, QObject *parent);

private:
    struct Delivery {
        Cycles budget;
        std::uint64_t boots = 0;
        int tries = 0;
        Seconds lastTry{};
    };

    void sendWhatIsDue();
    void deliver(CounterId counter, Cycles budget);

    ViewState &m_state;
    std::map<CounterId, Delivery> m_deliveries;
};

} // namespace cyclesight

#pragma once

#include "gui/state/view_state.h"

#include <QStringList>

namespace cyclesight {

/// Keeps the window's budgets in the settings, with one set per firmware, and gives each session the set of its
/// firmware. A firmware is recognised by the names of its counters, because its build id changes with every build, and
/// one port may serve several boards.
class BudgetMemory : public QObject {
    Q_OBJECT

public:
    BudgetMemory(ViewState &state, QObject *parent);

private:
    void followSession();
    void restore();
    void store();
    void show(const Budgets &budgets);

    ViewState &m_state;
    std::size_t m_counterCount = 0; ///< When it last looked.
    QStringList m_storedNames;      ///< Those of the stored set that is in use; empty if none is.
    bool m_edited = false;          ///< The user has changed the budgets during this session.
    bool m_restoring = false;
};

} // namespace cyclesight

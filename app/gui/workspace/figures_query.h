#pragma once

#include "gui/state/query.h"
#include "gui/state/view_state.h"

#include <QElapsedTimer>

namespace cyclesight {

/// Keeps the view state's figures up to date with its session, scope and budgets, and with the rows that are in view.
class FiguresQuery : public QObject {
public:
    explicit FiguresQuery(ViewState &state);

    /// Starts a query if one is due. The window calls it on each frame.
    void refresh();

private:
    struct Request {
        Session session;
        Scope scope;
        Budgets budgets;
        std::optional<Detail> detail = Detail();
    };

    bool isDue(const std::optional<Detail> &detail) const;

    ViewState &m_state;
    Query m_query;
    Request m_last;
    QElapsedTimer m_sinceLast;
};

} // namespace cyclesight

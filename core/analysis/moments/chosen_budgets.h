#pragma once

#include "analysis/stats/table.h"

#include <cmath>
#include <map>

namespace cyclesight {

/// The budgets that the user put in the place of the board's. Stored spans only know whether they missed the board's.
class ChosenBudgets {
public:
    ChosenBudgets() = default;
    /// `table` has had its budgets applied.
    ChosenBudgets(const Session &session, const Table &table)
    {
        for (const CounterRow &row : table.rows) {
            if (row.budget && Cycles{std::floor(row.budget->count)} != session.stateOf(row.id).budget) {
                m_limits[row.id] = *row.budget;
            }
        }
    }

    const std::map<CounterId, Cycles> &limits() const { return m_limits; }

    std::optional<Cycles> of(CounterId counter) const
    {
        const auto found = m_limits.find(counter);
        return found != m_limits.end() ? std::optional(found->second) : std::nullopt;
    }

    Span judged(Span span) const
    {
        if (const std::optional<Cycles> limit = of(span.counter)) {
            span.missed = span.elapsed > *limit;
        }
        return span;
    }

    bool operator==(const ChosenBudgets &) const = default;

private:
    std::map<CounterId, Cycles> m_limits;
};

} // namespace cyclesight

#include "gui/overview/distribution_panel.h"

#include "charts/plots/budget_lines.h"
#include "gui/overview/counter_model.h"

namespace cyclesight {

DistributionPanel::DistributionPanel(ViewState &state)
    : ChartPanel(state, "distribution"), m_state(state), m_query(state), m_remarks(plainLabel({}, "dim"))
{
    m_remarks->setObjectName("counterRemarks");
    m_remarks->setWordWrap(true);
    m_remarks->setContentsMargins(8, 2, 8, 4);
    body()->addWidget(m_remarks);
}

void DistributionPanel::refresh()
{
    const std::shared_ptr<const Figures> &figures = m_state.figures();
    const CounterRow *row = figures->table.find(m_state.selectedCounter());
    if (row == nullptr) {
        row = figures->table.find(figures->headline.largest.value_or(noCounter));
    }
    std::vector<CounterId> counters;
    if (row != nullptr) {
        counters.push_back(row->id);
    }
    m_remarks->setText(row != nullptr ? counterRemarks(*row).join(' ') : QString());
    m_remarks->setHidden(m_remarks->text().isEmpty());
    m_query.run(
        [figures, counters, options = m_state.chartOptions()] {
            const Distribution histogram = makeDistribution(figures->session, counters, figures->scope);
            return withBudgetLines(describeHistogram(figures->session, histogram, options), figures->budgets,
                                   histogram.rate);
        },
        [this](ChartDescription description) { setDescription(std::move(description)); });
}

} // namespace cyclesight

#include "gui/widgets/load_panel.h"

#include "charts/describe/system_charts.h"

namespace cyclesight {

LoadPanel::LoadPanel(ViewState &state, const QString &name, LoadBy by)
    : ChartPanel(state, name), m_state(state), m_query(state), m_by(by)
{
    chart().setAccessibleName(tr("CPU load"));
    addControl(resetViewButton(state, name + "ResetView"));
}

void LoadPanel::setBy(LoadBy by)
{
    m_by = by;
    m_query.cancel();
    refresh();
}

void LoadPanel::refresh()
{
    m_query.run(
        [session = m_state.session(), by = m_by, range = m_state.viewedRange(), columns = loadColumns(chart().width()),
         options = m_state.chartOptions()] { return describeLoad(makeLoad(session, by, range, columns), options); },
        [this](ChartDescription description) {
            const bool hinted = !m_hint.isEmpty() && !description.isEmpty();
            const QString caption = hinted ? m_hint : description.caption;
            setDescription(std::move(description));
            setCaption(caption);
        });
}

void LoadPanel::resizeEvent(QResizeEvent *event)
{
    ChartPanel::resizeEvent(event);
    refresh();
}

} // namespace cyclesight

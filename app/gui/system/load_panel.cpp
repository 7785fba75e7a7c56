#include "gui/system/load_panel.h"

#include "charts/describe_system.h"
#include "gui/widgets/controls.h"

namespace cyclesight {

LoadPanel::LoadPanel(ViewState &state, const QString &name, LoadBy by)
    : ChartPanel(state, name), m_state(state), m_query(state), m_by(by),
      m_resetView(textButton(name + "ResetView", {}, tr("Undo zoom and pan (Ctrl+0)")))
{
    chart().setAccessibleName(tr("CPU load"));
    m_resetView->setProperty("role", "link");
    addControl(m_resetView);
    connect(m_resetView, &QToolButton::clicked, &state, &ViewState::resetView);
}

void LoadPanel::setBy(LoadBy by)
{
    m_by = by;
    m_query.cancel();
    refresh();
}

void LoadPanel::refresh()
{
    m_resetView->setText(m_state.feed().advancing ? tr("Back to now") : tr("Reset zoom"));
    m_resetView->setVisible(!m_state.followsNewest());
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

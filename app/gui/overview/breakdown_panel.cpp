#include "gui/overview/breakdown_panel.h"

#include "gui/widgets/controls.h"

#include <QSettings>

namespace cyclesight {

BreakdownPanel::BreakdownPanel(ViewState &state) : ChartPanel(state, "breakdown"), m_state(state)
{
    addKind(ChartKind::Pie, "showPie", tr("Share"), tr("Pie of self time"));
    addKind(ChartKind::Bars, "showBars", tr("Mean"), tr("Bars of the mean times"));
    addKind(ChartKind::Range, "showRange", tr("Range"), tr("Min, mean and max"));
    m_kinds.button(static_cast<int>(ChartKind::Pie))->setChecked(true);
    connect(&m_kinds, &QButtonGroup::idClicked, this, &BreakdownPanel::refresh);
}

void BreakdownPanel::addKind(ChartKind kind, const QString &name, const QString &text, const QString &purpose)
{
    QToolButton *button = toggleButton(name, text, purpose);
    m_kinds.addButton(button, static_cast<int>(kind));
    addControl(button);
}

void BreakdownPanel::refresh()
{
    // These only rearrange the table. Made here, they change in the same frame as it does, and never disagree with it.
    const Table &table = m_state.figures()->table;
    switch (static_cast<ChartKind>(m_kinds.checkedId())) {
    case ChartKind::Bars:
        setDescription(describeBars(table, m_state.chartOptions()));
        break;
    case ChartKind::Range:
        setDescription(describeRange(table, m_state.chartOptions()));
        break;
    default:
        setDescription(describePie(table, m_state.chartOptions()));
    }
}

void BreakdownPanel::saveSettings(QSettings &settings) const
{
    settings.setValue("breakdown", m_kinds.checkedId());
}

void BreakdownPanel::restoreSettings(const QSettings &settings)
{
    if (QAbstractButton *button = m_kinds.button(settings.value("breakdown").toInt())) {
        button->setChecked(true);
    }
}

} // namespace cyclesight

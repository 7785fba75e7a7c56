#include "gui/overview/breakdown_panel.h"

#include "gui/widgets/controls.h"

#include <QSettings>

namespace cyclesight {

BreakdownPanel::BreakdownPanel(ViewState &state) : ChartPanel(state, "breakdown"), m_state(state), m_query(state)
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
    m_query.run(
        [figures = m_state.figures(), options = m_state.chartOptions(),
         kind = static_cast<ChartKind>(m_kinds.checkedId())] {
            if (kind == ChartKind::Bars) {
                return describeBars(figures->table, options);
            }
            return kind == ChartKind::Range ? describeRange(figures->table, options)
                                            : describePie(figures->table, options);
        },
        [this](ChartDescription description) { setDescription(std::move(description)); });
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

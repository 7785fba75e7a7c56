#include "gui/help/advice_list.h"

#include "gui/help/manual_places.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/plain_text.h"
#include "text/warning_text.h"

#include <QGridLayout>

namespace cyclesight {

std::vector<Advice> adviceOn(const std::vector<Warning> &warnings)
{
    std::vector<Advice> advice;
    advice.reserve(warnings.size());
    for (const Warning &warning : warnings) {
        advice.push_back({warningText(warning), cureOf(warning)});
    }
    return advice;
}

AdviceList::AdviceList(ViewState &state, const char *role) : m_state(state), m_role(role), m_grid(new QGridLayout(this))
{
    m_grid->setContentsMargins({});
    m_grid->setHorizontalSpacing(panelGap);
    m_grid->setVerticalSpacing(0);
    m_grid->setColumnStretch(0, 1);
    hide();
}

void AdviceList::addRow()
{
    const std::size_t row = m_rows.size();
    QLabel *label = plainLabel({}, m_role);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    label->setContentsMargins(0, 4, 0, 4);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QToolButton *link = textButton("showCure", tr("What to do"), tr("Show the cure in the manual"));
    link->setProperty("role", "link");
    connect(link, &QToolButton::clicked, this, [this, row] {
        const Advice &advice = m_advice.at(row);
        emit m_state.events().helpRequested(advice.place, advice.title + ' ' + advice.text);
    });
    m_grid->addWidget(label, static_cast<int>(row), 0);
    m_grid->addWidget(link, static_cast<int>(row), 1, Qt::AlignTop);
    m_rows.emplace_back(label, link);
}

void AdviceList::setAdvice(const std::vector<Advice> &advice)
{
    if (advice == m_advice) {
        return;
    }
    m_advice = advice;
    while (m_rows.size() < advice.size()) {
        addRow();
    }
    for (std::size_t row = 0; row < m_rows.size(); ++row) {
        const Advice shown = row < advice.size() ? advice[row] : Advice();
        m_rows[row].first->setText(shown.text);
        m_rows[row].first->setHidden(shown.text.isEmpty());
        m_rows[row].second->setHidden(shown.place.isEmpty());
    }
    setHidden(advice.empty());
}

QString AdviceList::text() const
{
    QStringList lines;
    for (const Advice &advice : m_advice) {
        lines.append(advice.text);
    }
    return lines.join('\n');
}

} // namespace cyclesight

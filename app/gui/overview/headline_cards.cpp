#include "gui/overview/headline_cards.h"

#include "charts/describe/headline_figures.h"
#include "charts/painting/labels.h"
#include "charts/widgets/widget_theme.h"
#include "gui/widgets/appearance.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/panel.h"
#include "text/figure_text.h"

#include <QAbstractButton>
#include <QBoxLayout>

namespace cyclesight {

class HeadlineCard : public QAbstractButton {
public:
    HeadlineCard(ViewState &state, const QString &name)
    {
        setObjectName(name);
        setFixedHeight(62);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::TabFocus);
        connect(this, &QAbstractButton::clicked, &state, [this, &state] {
            if (m_content.moment) {
                state.showMoment(*m_content.moment, m_content.counter);
            } else {
                state.selectCounter(m_content.counter);
            }
        });
    }

    void setContent(HeadlineFigure content)
    {
        if (content != m_content) {
            m_content = std::move(content);
            setAccessibleName(QStringList{m_content.label, m_content.figure, m_content.detail}.join(' ').trimmed());
            setEnabled(m_content.counter != noCounter);
            setCursor(isEnabled() ? Qt::PointingHandCursor : Qt::ArrowCursor);
            update();
        }
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        const Theme theme = themeOf(*this);
        const bool hovered = isEnabled() && underMouse();
        QPainter painter(this);
        drawSurface(painter, rect(), hovered ? theme.tinted(theme.text, 0.04) : theme.panel,
                    hasFocus() ? theme.accent : theme.border);

        const QRect labelLine(13, 8, width() - 26, 16);
        painter.setFont(interfaceFont(12));
        painter.setPen(theme.dimText);
        painter.drawText(labelLine, Qt::AlignVCenter, m_content.label);
        if (m_content.moment) {
            painter.setPen(hovered ? theme.accent : theme.dimText);
            painter.drawText(labelLine, Qt::AlignVCenter | Qt::AlignRight, momentText(*m_content.moment, 1) + " →");
        }

        painter.setFont(interfaceFont(22, QFont::DemiBold));
        painter.setPen(std::array{theme.text, theme.text, theme.caution, theme.trouble}.at(indexOf(m_content.rating)));
        QRectF line(labelLine.left(), 25, figureWidth(painter.font(), m_content.figure), 30);
        drawFigure(painter, line, m_content.figure);

        line.setLeft(line.right() + 12);
        line.setRight(labelLine.right());
        line.adjust(0, 6, 0, 0);
        const bool named = m_content.counter != noCounter;
        if (named) {
            painter.setRenderHint(QPainter::Antialiasing);
            drawSwatch(painter, line, theme, m_content.counter);
            line.adjust(16, 0, 0, 0);
        }
        painter.setFont(interfaceFont());
        painter.setPen(named ? theme.text : theme.dimText);
        const Qt::TextElideMode elision = named ? Qt::ElideMiddle : Qt::ElideRight;
        painter.drawText(line, Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(m_content.detail, elision, qRound(line.width())));
    }

private:
    HeadlineFigure m_content;
};

HeadlineCards::HeadlineCards(ViewState &state)
    : m_state(state), m_cards{new HeadlineCard(state, "loadCard"), new HeadlineCard(state, "largestCard"),
                              new HeadlineCard(state, "worstCard"), new HeadlineCard(state, "missesCard")}
{
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(panelGap);
    for (HeadlineCard *card : m_cards) {
        layout->addWidget(card, 1);
    }
}

void HeadlineCards::refresh()
{
    const Figures &figures = *m_state.figures();
    const auto described = describeHeadline(figures.table, figures.budgets, m_state.chartOptions());
    for (std::size_t index = 0; index < described.size(); ++index) {
        m_cards.at(index)->setContent(described[index]);
    }
    // Once there are figures, a card that this input cannot fill is left out. The last one invites to set a budget.
    const bool hasFigures = figures.table.calls != 0 || !figures.table.tasks.empty();
    bool anyShown = false;
    for (std::size_t index = 0; index < described.size(); ++index) {
        const bool invites = index + 1 == described.size() && anyShown && !described[index].detail.isEmpty();
        const bool shown = !hasFigures || described[index].figure != shareText({}) || invites;
        m_cards.at(index)->setVisible(shown);
        anyShown = anyShown || shown;
    }
    setVisible(anyShown);
}

} // namespace cyclesight

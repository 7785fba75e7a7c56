#include "gui/overview/headline_cards.h"

#include "charts/figure_painting.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/look.h"
#include "gui/widgets/surface.h"

#include <QAbstractButton>
#include <QBoxLayout>

namespace cyclesight {

class HeadlineCard : public QAbstractButton {
public:
    struct Content {
        QString label;
        QString figure;
        Ink ink = &Theme::text;
        QString detail; ///< Beside the figure; the name of `counter` if there is one.
        CounterId counter = noCounter;
        std::optional<Seconds> moment;

        bool operator==(const Content &) const = default;
    };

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

    void setContent(Content content)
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
        const Theme &theme = currentTheme();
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
        painter.setPen(theme.*m_content.ink);
        QRectF line(labelLine.left(), 25, figureWidth(painter.font(), m_content.figure), 30);
        drawFigure(painter, line, m_content.figure);

        line.setLeft(line.right() + 12);
        line.setRight(labelLine.right());
        line.adjust(0, 6, 0, 0);
        const bool named = m_content.counter != noCounter;
        if (named) {
            drawSwatch(painter, {line.left() + 5, line.center().y()}, theme.counterColour(m_content.counter));
            line.adjust(16, 0, 0, 0);
        }
        painter.setFont(interfaceFont());
        painter.setPen(named ? theme.text : theme.dimText);
        const Qt::TextElideMode elision = named ? Qt::ElideMiddle : Qt::ElideRight;
        painter.drawText(line, Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(m_content.detail, elision, qRound(line.width())));
    }

private:
    Content m_content;
};

namespace {

HeadlineCard::Content aboutCounter(const CounterRow *row, HeadlineCard::Content content)
{
    if (row != nullptr) {
        content.detail = QString::fromStdString(row->name);
        content.counter = row->id;
    }
    return content;
}

} // namespace

HeadlineCards::HeadlineCards(ViewState &state)
    : m_state(state), m_load(new HeadlineCard(state, "loadCard")), m_largest(new HeadlineCard(state, "largestCard")),
      m_worst(new HeadlineCard(state, "worstCard")), m_misses(new HeadlineCard(state, "missesCard"))
{
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(panelGap);
    for (HeadlineCard *card : {m_load, m_largest, m_worst, m_misses}) {
        layout->addWidget(card, 1);
    }
}

void HeadlineCards::refresh()
{
    const Figures &figures = *m_state.figures();
    const Headline &headline = figures.headline;
    const QString loadMeaning = headline.loadIncludesUnmeasured ? tr("not idle") : tr("in measured code");
    m_load->setContent({.label = tr("CPU"),
                        .figure = shareText(headline.load),
                        .detail = headline.load.value ? loadMeaning : QString()});

    const CounterRow none;
    const CounterRow *largest = figures.table.find(headline.largest.value_or(noCounter));
    const bool bottleneck = largest != nullptr && isBottleneck(*largest, m_state.bottleneckShare());
    m_largest->setContent(aboutCounter(largest, {.label = bottleneck ? tr("Bottleneck") : tr("Largest share"),
                                                 .figure = shareText((largest != nullptr ? *largest : none).share),
                                                 .ink = bottleneck ? &Theme::caution : &Theme::text}));

    const CounterRow *worst = figures.table.find(headline.worst.value_or(noCounter));
    const CounterRow &worstOrNone = worst != nullptr ? *worst : none;
    m_worst->setContent(
        aboutCounter(worst, {.label = tr("Longest span"),
                             .figure = durationText(worstOrNone.max, figures.table.rate, m_state.unit()),
                             .moment = worstOrNone.maxAt}));
    showMisses(figures);
}

void HeadlineCards::showMisses(const Figures &figures)
{
    const bool estimated = std::ranges::any_of(
        figures.table.rows, [](const CounterRow &row) { return row.budget && row.misses.estimated; });
    HeadlineCard::Content content{.label = tr("Budget misses"),
                                  .figure = countText({figures.headline.misses, estimated})};
    const auto missesOf = [](const CounterRow &row) { return row.misses.orZero(); };
    const auto broken = std::ranges::find(figures.budgets, BudgetResult::State::Broken, &BudgetResult::state);
    if (figures.headline.misses > 0) {
        const CounterRow &most = *std::ranges::max_element(figures.table.rows, {}, missesOf);
        content.ink = &Theme::trouble;
        content.moment = most.maxAt;
        content = aboutCounter(&most, content);
    } else if (broken != figures.budgets.end()) {
        content.label = tr("Over budget");
        content.figure = tr("%1 %2").arg(keyOf(broken->figure), broken->measured);
        content.ink = &Theme::trouble;
        content = aboutCounter(figures.table.find(broken->counter), content);
    } else if (std::ranges::count(figures.budgets, BudgetResult::State::Unknown, &BudgetResult::state) != 0) {
        content.detail = tr("some budgets cannot be checked");
    } else if (figures.headline.hasBudgets || !figures.budgets.empty()) {
        content.detail = tr("all within budget");
    } else {
        content.figure = countText({});
        content.detail = figures.table.rows.empty() ? QString() : tr("no budget is set");
    }
    m_misses->setContent(content);
}

} // namespace cyclesight

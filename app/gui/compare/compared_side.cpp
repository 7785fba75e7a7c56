#include "gui/compare/compared_side.h"

#include "charts/plots/figure_painting.h"
#include "gui/widgets/look.h"
#include "text/trend_text.h"

namespace cyclesight {

/// Labelled figures in two rows.
class FigureStrip : public QWidget {
public:
    using Entries = std::vector<std::pair<QString, QString>>;

    FigureStrip() { setFixedHeight(2 * entryHeight + 10); }

    void setEntries(Entries entries)
    {
        m_entries = std::move(entries);
        QStringList spoken;
        for (const auto &[label, figure] : m_entries) {
            spoken.append(label + ' ' + figure);
        }
        setAccessibleName(spoken.join(", "));
        update();
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        const int perRow = static_cast<int>(m_entries.size() + 1) / 2;
        for (int index = 0; index < std::ssize(m_entries); ++index) {
            const auto &[label, figure] = m_entries[index];
            const int cellWidth = (width() - 2 * margin) / perRow;
            const QPoint corner(margin + index % perRow * cellWidth, 6 + index / perRow * entryHeight);
            painter.setFont(interfaceFont(12));
            painter.setPen(currentTheme().dimText);
            painter.drawText(QRect(corner, QSize(cellWidth, 16)), Qt::AlignVCenter, label);
            painter.setFont(interfaceFont(15, QFont::Medium));
            painter.setPen(currentTheme().text);
            drawFigure(painter, QRectF(corner + QPoint(0, 16), QSizeF(figureWidth(painter.font(), figure), 22)),
                       figure);
        }
    }

private:
    static constexpr int entryHeight = 44;
    static constexpr int margin = 10;
    Entries m_entries;
};

ComparedSide::ComparedSide(ViewState &state, const QString &name, const QString &purpose)
    : m_picker(new CounterBox(state, name + "Counter", purpose)), m_verdict(plainLabel(tr("faster"), "good")),
      m_figures(new FigureStrip), m_history(linkedChart(state, name + "History"))
{
    m_picker->setPlaceholderText(tr("Choose a counter"));
    m_figures->setObjectName(name + "Figures");
    m_verdict->setContentsMargins(0, 0, 8, 0);
    addLeadingControl(m_picker);
    addControl(m_verdict);
    body()->addWidget(m_figures);
    body()->addWidget(m_history, 1);
    connect(m_picker, &CounterBox::picked, this, &ComparedSide::counterPicked);
}

void ComparedSide::showCounter(const Table &table, CounterId counter, TimeUnit unit, bool faster)
{
    m_picker->showCounter(table, counter);
    m_verdict->setVisible(faster);
    const CounterRow *found = table.find(counter);
    const CounterRow row = found != nullptr ? *found : CounterRow();
    const auto duration = [&](const Figure<Cycles> &figure) { return durationText(figure, table.rate, unit); };
    m_figures->setEntries({{tr("Mean"), duration(row.mean)},
                           {tr("Min"), duration(row.min)},
                           {tr("p50"), duration(row.p50)},
                           {tr("p99"), duration(row.p99)},
                           {tr("Max"), duration(row.max)},
                           {tr("Calls"), countText(row.calls)},
                           {tr("Share"), shareText(row.share)},
                           {tr("Total"), duration(row.total)},
                           {tr("Deviation"), duration(row.deviation)},
                           {tr("Stability"), stabilityText(row.stability)}});
}

} // namespace cyclesight

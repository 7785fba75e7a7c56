#include "gui/compare/change_table.h"

#include "charts/painting/labels.h"
#include "gui/table/table_delegate.h"
#include "text/comparison_text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace cyclesight {
namespace {

constexpr int intervalTextWidth = 132;

std::vector<TableColumn> changeColumns(const RunComparison &comparison)
{
    std::vector<TableColumn> columns;
    for (const QString &heading : changeHeadings(comparison)) {
        columns.push_back({.heading = heading, .width = 88});
    }
    const auto longest = std::ranges::max_element(comparison.counters, {},
                                                  [](const CounterChange &change) { return change.name.size(); });
    columns[ChangeColumn::Name].width = TableDelegate::nameColumnWidth(
        longest != comparison.counters.end() ? QString::fromStdString(longest->name) : QString());
    columns[ChangeColumn::Result].kind = TableColumn::Kind::Rating;
    columns[ChangeColumn::Confidence].width = intervalTextWidth + 2 * TableDelegate::cellPadding;
    columns[ChangeColumn::Confidence].extraWidth = 330;
    if (columns.size() > ChangeColumn::Misses) {
        columns[ChangeColumn::Misses].width = 132;
    }
    return columns;
}

ThemeColour colourOfVerdict(Verdict verdict)
{
    constexpr std::array inks{&Theme::trouble, &Theme::good,   &Theme::caution,
                              &Theme::dimText, &Theme::accent, &Theme::accent};
    return inks.at(indexOf(verdict));
}

void drawVerdict(QPainter &painter, const QRectF &room, Verdict verdict)
{
    const QColor colour = currentTheme().*colourOfVerdict(verdict);
    const QRectF pill(room.left(), room.center().y() - 9, room.width(), 18);
    painter.setPen(Qt::NoPen);
    painter.setBrush(currentTheme().tinted(colour, verdict == Verdict::Same ? 0.1 : 0.16));
    painter.drawRoundedRect(pill, 4, 4);
    painter.setPen(colour);
    painter.setFont(interfaceFont(12, QFont::DemiBold));
    painter.drawText(pill, Qt::AlignCenter, verdictText(verdict));
}

class ChangeRows : public TableRows {
public:
    ChangeRows(std::shared_ptr<const RunComparison> comparison, TimeUnit unit)
        : m_comparison(std::move(comparison)), m_changes(m_comparison->counters), m_unit(unit),
          m_minimumEffect(m_comparison->minimumEffect), m_axisHalfWidth(std::max(3 * m_minimumEffect, 0.01))
    {
        for (const CounterChange &change : m_changes) {
            if (change.judgement.interval) {
                m_axisHalfWidth =
                    std::max(m_axisHalfWidth, 1.25 * std::abs(std::log(change.judgement.ratio.value_or(1))));
            }
        }
    }

    std::vector<std::size_t> children(std::size_t) const override { return firstNodes(m_changes.size()); }
    std::uint64_t key(std::size_t node) const override { return std::hash<std::string>()(m_changes[node].name); }
    TableRowInfo info(std::size_t node) const override { return {.counter = m_changes[node].counter}; }
    QString text(std::size_t node, int) const override { return QString::fromStdString(m_changes[node].name); }
    QString description(std::size_t node) const override
    {
        return reasonText(m_changes[node].judgement, m_minimumEffect);
    }

    double number(std::size_t node, int column) const override
    {
        const CounterChange &change = m_changes[node];
        switch (column) {
        case ChangeColumn::Result:
            return -static_cast<double>(node);
        case ChangeColumn::Before:
            return change.before ? numberOf(change.before->mean) : unknown;
        case ChangeColumn::After:
            return change.after ? numberOf(change.after->mean) : unknown;
        case ChangeColumn::Confidence:
            return change.judgement.interval ? change.judgement.interval->low : unknown;
        case ChangeColumn::Median:
            return numberOf(change.changes.p50);
        case ChangeColumn::P99:
            return numberOf(change.changes.p99);
        case ChangeColumn::Max:
            return numberOf(change.changes.max);
        case ChangeColumn::Misses:
            return change.deadline ? -static_cast<double>(indexOf(*change.deadline)) : unknown;
        case ChangeColumn::Share:
            return numberOf(change.changes.share);
        default:
            return numberOf(change.changes.mean);
        }
    }

    TableCell cell(std::size_t node, int column) const override
    {
        if (std::exchange(m_formattedNode, node) != node) {
            m_formattedCells = changeCells(m_changes[node], m_comparison->rate, m_unit);
        }
        const Judgement &judgement = m_changes[node].judgement;
        TableCell made{m_formattedCells.value(column)};
        if (column == ChangeColumn::Result) {
            made.drawing = [&judgement](QPainter &painter, const QRectF &room) {
                drawVerdict(painter, room, judgement.verdict);
            };
        } else if (column == ChangeColumn::Confidence) {
            made.colour = &Theme::dimText;
            made.drawing = [this, &judgement, figure = made.text](QPainter &painter, const QRectF &room) {
                drawFigure(painter, room, figure);
                const double taken = std::max<double>(intervalTextWidth, figureWidth(painter.font(), figure) + 8);
                painter.setClipRect(room.adjusted(0, 0, -taken, 0));
                drawInterval(painter, room.adjusted(12, 0, -intervalTextWidth - 4, 0), judgement);
            };
        } else if (column == ChangeColumn::Mean && judgement.verdict <= Verdict::Faster) {
            made.colour = colourOfVerdict(judgement.verdict);
            made.strong = true;
        } else if (const std::optional<DeadlineVerdict> deadline = m_changes[node].deadline;
                   column == ChangeColumn::Misses && deadline) {
            made.colour =
                std::array{&Theme::trouble, &Theme::good, &Theme::caution, &Theme::dimText}.at(indexOf(*deadline));
            made.strong = *deadline <= DeadlineVerdict::Better;
        } else if (column != ChangeColumn::Name && made.text == u"–") {
            made.colour = &Theme::dimText;
        }
        return made;
    }

    QString toolTip(std::size_t node, int column) const override
    {
        const bool ofVerdict = column == ChangeColumn::Result || column == ChangeColumn::Confidence;
        return ofVerdict ? description(node) : TableRows::toolTip(node, column);
    }

private:
    void drawInterval(QPainter &painter, const QRectF &room, const Judgement &judgement) const
    {
        if (room.width() < 40) {
            return;
        }
        const Theme &theme = currentTheme();
        const auto xOf = [&](double ratio) {
            return room.center().x() + std::clamp(std::log(ratio) / m_axisHalfWidth, -1.0, 1.0) * room.width() / 2;
        };
        const QRectF same(QPointF(std::round(xOf(1 - m_minimumEffect)), room.top()),
                          QPointF(std::round(xOf(1 + m_minimumEffect)), room.bottom()));
        painter.fillRect(same, theme.tinted(theme.text, 0.08));
        painter.fillRect(QRectF(std::floor(xOf(1)), room.top(), 1, room.height()), theme.tinted(theme.text, 0.25));
        if (judgement.interval) {
            const double y = room.center().y();
            const QColor colour = theme.*colourOfVerdict(judgement.verdict);
            painter.setPen(QPen(colour, 2, Qt::SolidLine, Qt::RoundCap));
            painter.drawLine(QLineF(xOf(judgement.interval->low), y, xOf(judgement.interval->high), y));
            painter.setBrush(colour);
            painter.drawEllipse(QPointF(xOf(judgement.ratio.value_or(1)), y), 2.5, 2.5);
        }
    }

    std::shared_ptr<const RunComparison> m_comparison;
    const std::vector<CounterChange> &m_changes;
    TimeUnit m_unit;
    double m_minimumEffect;
    double m_axisHalfWidth;                     ///< Half the width of the intervals' axis, as the logarithm of a ratio.
    mutable std::size_t m_formattedNode = root; ///< A row is formatted as a whole, but painted cell by cell.
    mutable QStringList m_formattedCells;
};

} // namespace

ChangeTable::ChangeTable() : TableView("changes", tr("Changes of each counter"), changeColumns({})) {}

void ChangeTable::showComparison(std::shared_ptr<const RunComparison> comparison, TimeUnit unit)
{
    m_comparison = std::move(comparison);
    tableModel().setColumns(changeColumns(*m_comparison));
    tableModel().setRows(std::make_shared<const ChangeRows>(m_comparison, unit));
    if (!selectedRow().isValid() && tableModel().rowCount() > 0) {
        reveal({tableModel().keyAt(tableModel().index(0, 0))});
    }
}

const CounterChange *ChangeTable::selectedChange() const
{
    return selectedRow().isValid() ? &m_comparison->counters[tableModel().nodeAt(selectedRow())] : nullptr;
}

} // namespace cyclesight

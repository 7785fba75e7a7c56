#include "gui/compare/change_table.h"

#include "charts/plots/figure_painting.h"
#include "gui/widgets/figure_row_painting.h"
#include "gui/widgets/look.h"
#include "gui/widgets/plain_text.h"
#include "text/change_text.h"

#include <QHeaderView>
#include <QScopedValueRollback>

namespace cyclesight {
namespace {

constexpr int changeRowHeight = 26;
constexpr int changeCellPadding = 8;
constexpr int intervalTextWidth = 132;

QColor inkOfVerdict(Verdict verdict)
{
    constexpr std::array inks{&Theme::trouble, &Theme::good,   &Theme::caution,
                              &Theme::dimText, &Theme::accent, &Theme::accent};
    return currentTheme().*inks.at(indexOf(verdict));
}

void drawVerdict(QPainter &painter, const QRectF &room, Verdict verdict)
{
    const QRectF pill(room.left(), room.center().y() - 9, room.width(), 18);
    painter.setPen(Qt::NoPen);
    painter.setBrush(currentTheme().tinted(inkOfVerdict(verdict), verdict == Verdict::Same ? 0.1 : 0.16));
    painter.drawRoundedRect(pill, 4, 4);
    painter.setPen(inkOfVerdict(verdict));
    painter.setFont(interfaceFont(12, QFont::DemiBold));
    painter.drawText(pill, Qt::AlignCenter, verdictText(verdict));
}

void keepOrderOf(const std::vector<CounterChange> &shown, std::vector<CounterChange> &changes)
{
    std::map<std::string, std::size_t> places;
    for (const CounterChange &change : shown) {
        places.emplace(change.name, places.size());
    }
    std::ranges::stable_sort(changes, {}, [&places](const CounterChange &change) {
        const auto place = places.find(change.name);
        return place != places.end() ? place->second : places.size();
    });
}

} // namespace

ChangeTable::ChangeTable()
{
    setObjectName("changes");
    setAccessibleName(tr("Changes of each counter"));
    m_model.setHorizontalHeaderLabels(changeHeadings());
    for (int column = ChangeColumn::Before; column < ChangeColumn::Count; ++column) {
        m_model.horizontalHeaderItem(column)->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
    }
    setModel(&m_model);
    setUniformRowHeights(true);
    setRootIsDecorated(false);
    setEditTriggers(NoEditTriggers);
    header()->setStretchLastSection(false);
    header()->setSectionsMovable(false);
    header()->setSectionResizeMode(QHeaderView::Fixed);
}

void ChangeTable::showComparison(const RunComparison &comparison, TimeUnit unit)
{
    const QScopedValueRollback updating(m_updating, true);
    const std::string selected = selectedChange() != nullptr ? selectedChange()->name : "";
    std::vector<CounterChange> changes = comparison.counters;
    if (viewport()->underMouse()) {
        keepOrderOf(m_changes, changes);
    }
    m_changes = std::move(changes);
    m_minimumEffect = comparison.minimumEffect;
    m_reach = std::max(3 * m_minimumEffect, 0.01);
    m_model.setRowCount(static_cast<int>(m_changes.size()));
    int selectedRow = 0;
    for (int row = 0; row < m_model.rowCount(); ++row) {
        const CounterChange &change = m_changes[row];
        const QStringList cells = changeCells(change, comparison.rate, unit);
        for (int column = 0; column < cells.size(); ++column) {
            m_model.setData(m_model.index(row, column), cells[column]);
        }
        const QString reason = plainToolTip(reasonText(change, m_minimumEffect));
        m_model.item(row, ChangeColumn::Ruling)->setToolTip(reason);
        m_model.item(row, ChangeColumn::Name)->setAccessibleDescription(reasonText(change, m_minimumEffect));
        m_model.item(row, ChangeColumn::Confidence)->setToolTip(reason);
        m_model.item(row, ChangeColumn::Name)->setToolTip(plainToolTip(cells[ChangeColumn::Name]));
        m_model.item(row, ChangeColumn::Name)->setSizeHint({0, changeRowHeight});
        if (change.judgement.interval) {
            m_reach = std::max(m_reach, 1.25 * std::abs(std::log(change.judgement.ratio.value_or(1))));
        }
        selectedRow = change.name == selected ? row : selectedRow;
    }
    if (currentIndex().row() != selectedRow) {
        setCurrentIndex(m_model.index(selectedRow, 0));
    }
    fitColumns();
    viewport()->update();
}

const CounterChange *ChangeTable::selectedChange() const
{
    const auto row = static_cast<std::size_t>(currentIndex().row());
    return row < m_changes.size() ? &m_changes[row] : nullptr;
}

void ChangeTable::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QTreeView::currentChanged(current, previous);
    if (!m_updating) {
        emit changePicked();
    }
}

void ChangeTable::resizeEvent(QResizeEvent *event)
{
    QTreeView::resizeEvent(event);
    fitColumns();
}

void ChangeTable::fitColumns()
{
    constexpr int figureColumnWidth = 88;
    int room = viewport()->width();
    for (int column = ChangeColumn::Ruling; column < ChangeColumn::Count; ++column) {
        if (column != ChangeColumn::Confidence) {
            setColumnWidth(column, figureColumnWidth);
            room -= figureColumnWidth;
        }
    }
    int nameWidth = 150;
    for (const CounterChange &change : m_changes) {
        nameWidth = std::max(nameWidth, fontMetrics().horizontalAdvance(QString::fromStdString(change.name)) + 48);
    }
    // Names come first; the intervals' picture takes what is left.
    const int intervalWidth = std::clamp(room - nameWidth, intervalTextWidth + 2 * changeCellPadding, 480);
    setColumnWidth(ChangeColumn::Confidence, intervalWidth);
    setColumnWidth(ChangeColumn::Name, std::max(room - intervalWidth, 150));
}

void ChangeTable::drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const Theme &theme = currentTheme();
    if (index.row() == currentIndex().row()) {
        painter->fillRect(0, option.rect.top(), viewport()->width(), option.rect.height(),
                          theme.tinted(theme.accent, 0.14));
        if (hasFocus()) {
            painter->fillRect(0, option.rect.top(), 2, option.rect.height(), theme.accent);
        }
    }
    for (int column = 0; column < ChangeColumn::Count; ++column) {
        const QModelIndex cell = index.siblingAtColumn(column);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        drawCell(*painter, visualRect(cell).adjusted(changeCellPadding, 0, -changeCellPadding, 0), cell);
        painter->restore();
    }
}

void ChangeTable::drawCell(QPainter &painter, const QRectF &room, const QModelIndex &index) const
{
    const Theme &theme = currentTheme();
    const CounterChange &change = m_changes.at(index.row());
    const Verdict verdict = change.judgement.verdict;
    const QString text = index.data().toString();
    const bool standsOut = index.column() == ChangeColumn::Mean && verdict <= Verdict::Faster;
    painter.setFont(interfaceFont(13, standsOut ? QFont::DemiBold : QFont::Normal));
    if (index.column() == ChangeColumn::Name) {
        painter.setPen(theme.text);
        paintNameCell(painter, room, {text, change.counter});
    } else if (index.column() == ChangeColumn::Ruling) {
        drawVerdict(painter, room, verdict);
    } else {
        const bool isInterval = index.column() == ChangeColumn::Confidence;
        painter.setPen(standsOut ? inkOfVerdict(verdict) : isInterval || text == u"–" ? theme.dimText : theme.text);
        drawFigure(painter, room, text);
        if (isInterval) {
            const double textWidth = std::max<double>(intervalTextWidth, figureWidth(painter.font(), text) + 8);
            painter.setClipRect(room.adjusted(0, 0, -textWidth, 0));
            drawInterval(painter, room.adjusted(12, 0, -intervalTextWidth - 4, 0), change.judgement);
        }
    }
}

void ChangeTable::drawInterval(QPainter &painter, const QRectF &room, const Judgement &judgement) const
{
    if (room.width() < 40) {
        return;
    }
    const Theme &theme = currentTheme();
    const auto xOf = [&](double ratio) {
        return room.center().x() + std::clamp(std::log(ratio) / m_reach, -1.0, 1.0) * room.width() / 2;
    };
    const QRectF same(QPointF(std::round(xOf(1 - m_minimumEffect)), room.top()),
                      QPointF(std::round(xOf(1 + m_minimumEffect)), room.bottom()));
    painter.fillRect(same, theme.tinted(theme.text, 0.08));
    painter.fillRect(QRectF(std::floor(xOf(1)), room.top(), 1, room.height()), theme.tinted(theme.text, 0.25));
    if (judgement.interval) {
        const double y = room.center().y();
        const QColor ink = inkOfVerdict(judgement.verdict);
        painter.setPen(QPen(ink, 2, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QLineF(xOf(judgement.interval->low), y, xOf(judgement.interval->high), y));
        painter.setBrush(ink);
        painter.drawEllipse(QPointF(xOf(judgement.ratio.value_or(1)), y), 2.5, 2.5);
    }
}

} // namespace cyclesight

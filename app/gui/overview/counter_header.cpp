#include "gui/overview/counter_header.h"

#include "charts/plots/figure_painting.h"
#include "gui/overview/counter_cells.h"
#include "gui/overview/counter_delegate.h"
#include "gui/widgets/look.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QSettings>

namespace cyclesight {

namespace {

using Columns = CounterModel;

constexpr int narrowestName = 130;
constexpr int widestClaimedName = 320;
constexpr int maxExtraBarLength = 120;

constexpr std::array columnsByUse{Columns::Share,  Columns::Calls,  Columns::Mean,       Columns::Max, Columns::Min,
                                  Columns::Recent, Columns::Misses, Columns::Steadiness, Columns::P99, Columns::Total,
                                  Columns::Self,   Columns::P50,    Columns::Budget,     Columns::Net};

} // namespace

CounterHeader::CounterHeader(const ViewState &state) : QHeaderView(Qt::Horizontal), m_state(state)
{
    setSectionResizeMode(Fixed);
    connect(&state, &ViewState::sessionReplaced, this, [this] {
        m_measuredRows = 0;
        m_nameWidth = 0;
    });
}

void CounterHeader::paintSection(QPainter *painter, const QRect &rect, int column) const
{
    const Theme &theme = currentTheme();
    const bool sorted = column == sortIndicatorSection();
    const int alignment = model()->headerData(column, Qt::Horizontal, Qt::TextAlignmentRole).toInt();
    QString title = model()->headerData(column, Qt::Horizontal).toString();
    if (sorted) {
        const QString arrow = sortIndicatorOrder() == Qt::AscendingOrder ? "↑" : "↓";
        title = (alignment & Qt::AlignRight) != 0 ? arrow + ' ' + title : title + ' ' + arrow;
    }
    painter->fillRect(rect, theme.panel);
    painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, theme.border);
    painter->setFont(interfaceFont(12, sorted ? QFont::Medium : QFont::Normal));
    painter->setPen(sorted ? theme.text : theme.dimText);
    const int padding = CounterDelegate::cellPadding;
    painter->drawText(rect.adjusted(padding, 0, -padding, 0), alignment | Qt::TextDontClip, title);
}

int CounterHeader::widthWanted(int column) const
{
    const auto figure = [](const QString &sample) {
        return static_cast<int>(figureWidth(interfaceFont(), sample)) + 2 * CounterDelegate::cellPadding;
    };
    const bool sums = column == Columns::Total || column == Columns::Net || column == Columns::Self;
    switch (column) {
    case Columns::Share:
        return 124;
    case Columns::Calls:
        return std::max(figure(countText({m_state.figures()->table.calls})), figure("000,000"));
    case Columns::Misses:
        return std::max(figure(countText(m_state.figures()->table.misses)), 60);
    case Columns::Steadiness:
        return 76;
    case Columns::Recent:
        return 104;
    default:
        if (m_state.unit() == TimeUnit::Cycles || !m_state.figures()->table.rate.secondsKnown) {
            return figure(sums ? "000,000,000,000 cy" : "00,000,000 cy");
        }
        return figure("~0.00 ms") - 2;
    }
}

void CounterHeader::fitColumns(int tableWidth)
{
    m_room = tableWidth;
    const std::vector<CounterRow> &rows = m_state.figures()->table.rows;
    for (; m_measuredRows < rows.size(); ++m_measuredRows) {
        const QString name = QString::fromStdString(rows[m_measuredRows].name);
        const int width = QFontMetrics(interfaceFont()).horizontalAdvance(name);
        m_nameWidth = std::max(m_nameWidth, width + CounterDelegate::nameExtras);
    }
    const bool budgets = m_state.figures()->headline.hasBudgets;
    const int nameWidth = std::clamp(m_nameWidth, narrowestName, widestClaimedName);
    int room = tableWidth - nameWidth;
    bool full = false;
    for (const int column : columnsByUse) {
        const int width = widthWanted(column);
        const bool useless = (column == Columns::Misses || column == Columns::Budget) && !budgets;
        full = full || (!useless && width > room);
        const bool shown = m_chosenColumns.isEmpty() ? !useless && !full : m_chosenColumns.contains(column);
        setSectionHidden(column, !shown);
        if (shown) {
            room -= width;
        }
        if (shown && column != Columns::Share) {
            resizeSection(column, width);
        }
    }
    // Spare room makes the bars longer; the names have theirs already.
    const int longerBars = isSectionHidden(Columns::Share) ? 0 : std::clamp(room, 0, maxExtraBarLength);
    resizeSection(Columns::Share, widthWanted(Columns::Share) + longerBars);
    room -= longerBars;
    resizeSection(Columns::Name, std::max(nameWidth + room, narrowestName));
}

void CounterHeader::contextMenuEvent(QContextMenuEvent *event)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    fillColumnMenu(*menu);
    menu->popup(event->globalPos());
}

void CounterHeader::fillColumnMenu(QMenu &menu)
{
    QAction *fit = menu.addAction(tr("As many as fit"), this, [this] {
        m_chosenColumns.clear();
        fitColumns(m_room);
    });
    fit->setCheckable(true);
    fit->setChecked(m_chosenColumns.isEmpty());
    menu.addSeparator();
    for (int column = Columns::Share; column < Columns::columns; ++column) {
        QAction *toggle = menu.addAction(columnHeading(column).title, this, [this, column] {
            m_chosenColumns.clear();
            for (int other = 0; other < Columns::columns; ++other) {
                if (isSectionHidden(other) == (other == column)) {
                    m_chosenColumns.append(other);
                }
            }
            fitColumns(m_room);
        });
        toggle->setCheckable(true);
        toggle->setChecked(!isSectionHidden(column));
    }
}

void CounterHeader::saveSettings(QSettings &settings) const
{
    settings.setValue("sortColumn", sortIndicatorSection());
    settings.setValue("sortAscending", sortIndicatorOrder() == Qt::AscendingOrder);
    settings.setValue("columns", QVariantList(m_chosenColumns.begin(), m_chosenColumns.end()));
}

void CounterHeader::restoreSettings(const QSettings &settings)
{
    const int column = std::clamp(settings.value("sortColumn", Columns::Share).toInt(), 0, Columns::columns - 1);
    setSortIndicator(column, settings.value("sortAscending").toBool() ? Qt::AscendingOrder : Qt::DescendingOrder);
    m_chosenColumns.clear();
    for (const QString &chosen : settings.value("columns").toStringList()) {
        m_chosenColumns.append(chosen.toInt());
    }
}

} // namespace cyclesight

#include "gui/overview/counter_delegate.h"

#include "charts/plots/figure_painting.h"
#include "gui/widgets/figure_row_painting.h"
#include "gui/widgets/look.h"

namespace cyclesight {

namespace {

constexpr int shareFigureWidth = 54;
constexpr int trendFigureWidth = 52;

// Without a least height, the noise of a steady counter would fill the cell and look like trouble.
constexpr double minSparklineSpread = 0.3;

void paintSparkline(QPainter &painter, const QRectF &room, const std::vector<Cycles> &means, const QColor &colour)
{
    if (means.size() < 2 || room.width() <= 0) {
        return;
    }
    const auto [lowest, highest] = std::ranges::minmax(means);
    const double spread = std::max({highest.count - lowest.count, highest.count * minSparklineSpread, 1.0});
    const double middle = (lowest.count + highest.count) / 2;
    const double step = room.width() / static_cast<double>(means.size() - 1);
    QPolygonF line;
    for (const Cycles mean : means) {
        line.append({room.left() + step * static_cast<double>(line.size()),
                     room.center().y() - (mean.count - middle) / spread * room.height()});
    }
    // A hairline takes Qt's fast path; two of them give it body.
    painter.setPen(QPen(colour, 0));
    painter.drawPolyline(line);
    painter.drawPolyline(line.translated(0, 0.5));
}

bool isOverBudget(const Figures &figures, const CounterRow *row, int column)
{
    constexpr std::array columns{CounterModel::Max, CounterModel::Mean, CounterModel::P99, CounterModel::Share};
    return row != nullptr && std::ranges::any_of(figures.budgets, [&](const BudgetResult &budget) {
               return budget.counter == row->id && budget.state == BudgetResult::State::Broken &&
                      columns.at(indexOf(budget.figure)) == column;
           });
}

QColor inkOfCell(const CounterRow *row, int column, const Theme &theme)
{
    if (row == nullptr) {
        // A module's cell of misses is empty unless there are some.
        return column == CounterModel::Misses ? theme.trouble : theme.text;
    }
    if (column == CounterModel::Misses) {
        return row->misses.orZero() > 0 ? theme.trouble : theme.dimText;
    }
    if (column == CounterModel::Steadiness) {
        return row->stability == Stability::Poor ? theme.caution : theme.dimText;
    }
    if (column == CounterModel::Recent) {
        return row->trend.direction == Trend::Direction::Rising ? theme.caution : theme.dimText;
    }
    return row->enabled && row->calls.orZero() > 0 ? theme.text : theme.dimText;
}

} // namespace

CounterDelegate::CounterDelegate(const CounterModel &model, const QSortFilterProxyModel &sorted, QObject *parent)
    : QStyledItemDelegate(parent), m_model(model), m_sorted(sorted), m_font(interfaceFont()),
      m_strongFont(interfaceFont(13, QFont::DemiBold)), m_tagFont(interfaceFont(11, QFont::Medium)),
      m_bottleneckSign(themedIcon("bottleneck", &Theme::caution))
{
}

QSize CounterDelegate::sizeHint(const QStyleOptionViewItem &, const QModelIndex &) const
{
    return {0, rowHeight};
}

void CounterDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const QModelIndex source = m_sorted.mapToSource(index);
    const CounterRow *row = m_model.counterAt(source);
    const Theme &theme = currentTheme();
    const QRect room = option.rect.adjusted(cellPadding, 0, -cellPadding, 0);
    const bool overBudget = isOverBudget(m_model.figures(), row, index.column());
    const QString text = (overBudget ? "! " : "") + source.data().toString();
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setFont(row != nullptr ? m_font : m_strongFont);
    painter->setPen(inkOfCell(row, index.column(), theme));
    if (overBudget) {
        painter->setPen(Qt::NoPen);
        painter->setBrush(theme.tinted(theme.trouble, 0.14));
        painter->drawRoundedRect(option.rect.adjusted(2, 2, -2, -2), 4, 4);
        painter->setPen(theme.trouble);
    }
    switch (index.column()) {
    case CounterModel::Name:
        paintName(*painter, room, source);
        break;
    case CounterModel::Share:
        paintShare(*painter, room, source);
        break;
    case CounterModel::Steadiness:
        painter->drawText(room, Qt::AlignVCenter, text);
        break;
    case CounterModel::Recent:
        painter->setFont(m_tagFont);
        drawFigure(*painter, room, text);
        if (row != nullptr) {
            const QRectF plot = room.adjusted(0, 5, text.isEmpty() ? 0 : -trendFigureWidth, -5);
            paintSparkline(*painter, plot, row->sparkline, theme.counterColour(row->id));
        }
        break;
    default:
        drawFigure(*painter, room, text);
    }
    painter->restore();
}

void CounterDelegate::paintName(QPainter &painter, QRect room, const QModelIndex &source) const
{
    NameCell cell{.name = source.data().toString(),
                  .sign = m_model.isBottleneckAt(source) ? m_bottleneckSign : QIcon()};
    if (const CounterRow *row = m_model.counterAt(source)) {
        cell.swatch = row->id;
        cell.tag = !row->enabled ? tr("off") : row->openSince ? tr("open") : QString();
        cell.tagInk = row->enabled ? &Theme::caution : &Theme::dimText;
    }
    paintNameCell(painter, room, cell);
}

void CounterDelegate::paintShare(QPainter &painter, const QRect &room, const QModelIndex &source) const
{
    const Theme &theme = currentTheme();
    const CounterRow *row = m_model.counterAt(source);
    const bool overBudget = isOverBudget(m_model.figures(), row, CounterModel::Share);
    if (m_model.isBottleneckAt(source) && !overBudget) {
        painter.setPen(theme.caution);
        painter.setFont(m_strongFont);
    }
    drawFigure(painter, room, (overBudget ? "! " : "") + source.data().toString());

    const Figure<double> &share = row != nullptr ? row->share : m_model.moduleAt(source)->share;
    if (!share.value) {
        return;
    }
    // The bars are to the scale of the largest, so that they differ even on a board that is mostly idle.
    const Figures &figures = m_model.figures();
    const CounterRow *largest = figures.table.find(figures.headline.largest.value_or(noCounter));
    const double whole = largest != nullptr ? largest->share.orZero() : 0;
    paintShareBar(painter, room.adjusted(0, 0, -shareFigureWidth, 0), whole > 0 ? *share.value / whole : 0,
                  row != nullptr ? row->id : noCounter);
}

} // namespace cyclesight

#include "gui/overview/counter_delegate.h"

#include "charts/figure_painting.h"
#include "gui/widgets/look.h"

namespace cyclesight {

namespace {

constexpr int shareFigureWidth = 54;
constexpr int trendFigureWidth = 52;

// Without a least height, the noise of a steady counter would fill the cell and look like trouble.
constexpr double leastSparklineSpread = 0.3;

void paintSparkline(QPainter &painter, const QRectF &room, const std::vector<Cycles> &means, const QColor &colour)
{
    if (means.size() < 2 || room.width() <= 0) {
        return;
    }
    const auto [lowest, highest] = std::ranges::minmax(means);
    const double spread = std::max({highest.count - lowest.count, highest.count * leastSparklineSpread, 1.0});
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
    const Theme &theme = currentTheme();
    const CounterRow *row = m_model.counterAt(source);
    QString tag;
    if (row != nullptr) {
        drawSwatch(painter, QPointF(room.left() + 5, QRectF(room).center().y()), theme.counterColour(row->id));
        room.adjust(18, 0, 0, 0);
        tag = !row->enabled ? tr("off") : row->openSince ? tr("open") : QString();
    }
    const bool bottleneck = m_model.isBottleneckAt(source);
    const int tagWidth = tag.isEmpty() ? 0 : QFontMetrics(m_tagFont).horizontalAdvance(tag) + 10;
    const int nameRoom = room.width() - (bottleneck ? 20 : 0) - (tag.isEmpty() ? 0 : tagWidth + 6);
    const QString name = painter.fontMetrics().elidedText(source.data().toString(), Qt::ElideMiddle, nameRoom);
    painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine, name);
    room.adjust(painter.fontMetrics().horizontalAdvance(name) + 6, 0, 0, 0);
    if (bottleneck) {
        m_bottleneckSign.paint(&painter, room.left(), room.center().y() - 6, 14, 14);
        room.adjust(20, 0, 0, 0);
    }
    if (!tag.isEmpty()) {
        const QRect pill(room.left(), room.center().y() - 7, tagWidth, 16);
        const QColor ink = row->enabled ? theme.caution : theme.dimText;
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme.tinted(ink, 0.2));
        painter.drawRoundedRect(pill, 4, 4);
        painter.setPen(ink);
        painter.setFont(m_tagFont);
        painter.drawText(pill, Qt::AlignCenter, tag);
    }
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
    QRectF bar(room.left(), QRectF(room).center().y() - 3, room.width() - shareFigureWidth, 6);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.tinted(theme.text, 0.08));
    painter.drawRoundedRect(bar, 3, 3);
    if (whole > 0 && *share.value > 0) {
        bar.setWidth(std::max(bar.width() * std::min(*share.value / whole, 1.0), 2.0));
        painter.setBrush(theme.counterColour(row != nullptr ? row->id : noCounter));
        painter.drawRoundedRect(bar, 3, 3);
    }
}

} // namespace cyclesight

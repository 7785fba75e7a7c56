#include "gui/overview/counter_model.h"

#include "charts/painting/labels.h"
#include "gui/table/table_delegate.h"
#include "text/budget_text.h"
#include "text/trend_text.h"

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>

namespace cyclesight {

namespace {

std::vector<TableColumn> counterColumns(const Figures &figures, TimeUnit unit)
{
    const auto widthOf = TableDelegate::figureColumnWidth;
    const Table &table = figures.table;
    const bool inCycles = unit == TimeUnit::Cycles || !table.rate.secondsKnown;
    const int time = inCycles ? widthOf("00,000,000 cy") : widthOf("~0.00 ms") - 2;
    const int sum = inCycles ? widthOf("000,000,000,000 cy") : time;
    const int calls = std::max(widthOf(countText({table.calls})), widthOf("000,000"));
    const int misses = std::max(widthOf(countText(table.misses)), 60);
    const auto longest =
        std::ranges::max_element(table.rows, {}, [](const CounterRow &row) { return row.name.size(); });
    const QString longestName = longest != table.rows.end() ? QString::fromStdString(longest->name) : QString();
    const bool noBudgets = !figures.headline.hasBudgets;
    const bool noShares = table.calls != 0 && std::ranges::none_of(table.rows, [](const CounterRow &row) {
                              return row.share.value.has_value();
                          });
    // Estimated periods are shown only if the user chooses their columns.
    const bool noPeriods =
        std::ranges::none_of(table.rows, [](const CounterRow &row) { return row.periodicity.allowed.has_value(); });
    constexpr auto figure = TableColumn::Kind::Figure;
    constexpr auto rating = TableColumn::Kind::Rating;
    return {
        {CounterModel::tr("Counter"), CounterModel::tr("A named piece of code"),
         TableDelegate::nameColumnWidth(longestName)},
        {CounterModel::tr("Share"), CounterModel::tr("Self time divided by the time observed"), 124, figure, 1, 120,
         noShares},
        {CounterModel::tr("Calls"), CounterModel::tr("Spans that ended"), calls, figure, 2},
        {CounterModel::tr("Mean"), CounterModel::tr("Mean elapsed time per call"), time, figure, 3},
        {CounterModel::tr("Min"), CounterModel::tr("The shortest call"), time, figure, noPeriods ? 7 : 9},
        {CounterModel::tr("Max"), CounterModel::tr("The longest call"), time, figure, 4},
        {CounterModel::tr("p50"), CounterModel::tr("Half of the calls took no longer"), time, figure, 12},
        {CounterModel::tr("p99"), CounterModel::tr("99 % of the calls took no longer"), time, figure, 5},
        {CounterModel::tr("Total"), CounterModel::tr("Elapsed time of all calls"), sum, figure, 10},
        {CounterModel::tr("Net"), CounterModel::tr("Total, minus the time in which interrupts and other tasks ran"),
         sum, figure, 14},
        {CounterModel::tr("Self"), CounterModel::tr("Net, minus the time in counters nested inside"), sum, figure, 11},
        {CounterModel::tr("Budget"), CounterModel::tr("The longest that a call should take"), time, figure, 13, 0,
         noBudgets},
        {CounterModel::tr("Misses"), CounterModel::tr("Calls that took longer than the budget, or started late"),
         misses, figure, 6, 0, noBudgets},
        {CounterModel::tr("Stability"),
         CounterModel::tr("Standard deviation divided by the mean: excellent under 5 %, good under 10 %, fair under 20 "
                          "%, else poor"),
         76, rating, 9},
        {CounterModel::tr("Trend"), CounterModel::tr("The mean over time, and by how much it rose or fell"), 104,
         rating, 8},
        {CounterModel::tr("Period"),
         CounterModel::tr("The mean time from start to start, of a counter that starts regularly"), time, figure, 9, 0,
         noPeriods},
        {CounterModel::tr("Max period"), CounterModel::tr("The longest time from start to start"), std::max(time, 88),
         figure, 15, 0, noPeriods},
        {CounterModel::tr("Jitter"), CounterModel::tr("The standard deviation of the period"), time, figure, 7, 0,
         noPeriods}};
}

std::optional<Figure<Cycles>> durationInColumn(const CounterRow &row, int column)
{
    switch (column) {
    case CounterModel::Mean:
        return row.mean;
    case CounterModel::Min:
        return row.min;
    case CounterModel::Max:
        return row.max;
    case CounterModel::P50:
        return row.p50;
    case CounterModel::P99:
        return row.p99;
    case CounterModel::Total:
        return row.total;
    case CounterModel::Net:
        return row.net;
    case CounterModel::Self:
        return row.self;
    case CounterModel::Budget:
        return Figure<Cycles>{row.budget};
    case CounterModel::Period:
        return row.periodicity.regular ? row.periodicity.period : Figure<Cycles>{};
    case CounterModel::LongestPeriod:
        return row.periodicity.regular ? row.periodicity.longest : Figure<Cycles>{};
    case CounterModel::Jitter:
        return row.periodicity.regular ? row.periodicity.jitter : Figure<Cycles>{};
    default:
        return std::nullopt;
    }
}

void paintSparkline(QPainter &painter, const QRectF &room, const std::vector<Cycles> &means, const QColor &colour)
{
    // Without a minimum spread, the noise of a steady counter would fill the cell and look like trouble.
    constexpr double minSpread = 0.3;
    if (means.size() < 2 || room.width() <= 0) {
        return;
    }
    const auto [lowest, highest] = std::ranges::minmax(means);
    const double spread = std::max({highest.count - lowest.count, highest.count * minSpread, 1.0});
    const double middle = (lowest.count + highest.count) / 2;
    const double step = room.width() / static_cast<double>(means.size() - 1);
    QPolygonF line;
    for (const Cycles mean : means) {
        line.append({room.left() + step * static_cast<double>(line.size()),
                     room.center().y() - (mean.count - middle) / spread * room.height()});
    }
    // Qt draws a hairline fastest. Two of them look like one thicker line.
    painter.setPen(QPen(colour, 0));
    painter.drawPolyline(line);
    painter.drawPolyline(line.translated(0, 0.5));
}

TableCell trendCell(const CounterRow &row, const CounterColours &colours)
{
    const QString text = trendText(row.trend);
    return {.text = text,
            .colour = row.trend.direction == Trend::Direction::Rising ? &Theme::caution : &Theme::dimText,
            .drawing = [&row, text, colours](QPainter &painter, const QRectF &room) {
                constexpr int textWidth = 52;
                painter.setFont(interfaceFont(11, QFont::Medium));
                drawFigure(painter, room, text);
                paintSparkline(painter, room.adjusted(0, 5, text.isEmpty() ? 0 : -textWidth, -5), row.sparkline,
                               currentTheme().with(colours).counterColour(row.id));
            }};
}

/// The first nodes are the table's rows. The modules follow them.
class CounterRows : public TableRows {
public:
    CounterRows(std::shared_ptr<const Figures> figures, TimeUnit unit, double bottleneckShare, bool grouped)
        : m_figures(std::move(figures)), m_table(m_figures->table), m_unit(unit), m_bottleneckShare(bottleneckShare),
          m_grouped(grouped)
    {
        constexpr std::array columns{CounterModel::Max,   CounterModel::Mean,          CounterModel::P99,
                                     CounterModel::Share, CounterModel::LongestPeriod, CounterModel::Jitter};
        for (const BudgetResult &budget : m_figures->budgets) {
            if (budget.subject == BudgetSubject::Counter && budget.state == BudgetResult::State::Broken) {
                m_overBudget.emplace(budget.counter, columns.at(indexOf(budget.figure)));
            }
        }
        if (grouped) {
            groupRows();
        } else {
            m_topLevel = firstNodes(m_table.rows.size());
        }
    }

    std::vector<std::size_t> children(std::size_t node) const override
    {
        return node == root ? m_topLevel : m_rowsOfModule[node - m_table.rows.size()];
    }

    bool hasChildren(std::size_t node) const override { return isModule(node); }

    std::uint64_t key(std::size_t node) const override
    {
        constexpr std::uint64_t firstModuleKey = std::uint64_t{1} << 32;
        return isModule(node) ? firstModuleKey + node - m_table.rows.size() : indexOf(m_table.rows[node].id);
    }

    TableRowInfo info(std::size_t node) const override
    {
        if (isModule(node)) {
            return {.startsOpen = true};
        }
        const CounterRow &row = m_table.rows[node];
        return {.counter = row.id, .moment = row.maxAt, .highlighted = isBottleneck(row, m_bottleneckShare)};
    }

    QString text(std::size_t node, int) const override
    {
        return QString::fromStdString(isModule(node) ? moduleAt(node).name : m_table.rows[node].name);
    }

    double number(std::size_t node, int column) const override
    {
        return isModule(node) ? moduleNumber(moduleAt(node), column) : counterNumber(m_table.rows[node], column);
    }

    TableCell cell(std::size_t node, int column) const override
    {
        TableCell made = isModule(node) ? moduleCell(moduleAt(node), column) : counterCell(m_table.rows[node], column);
        made.strong = made.strong || isModule(node);
        made.overBudget = m_overBudget.contains({info(node).counter, column});
        return made;
    }

    QString toolTip(std::size_t node, int column) const override
    {
        return isModule(node) ? TableRows::toolTip(node, column) : explanation(m_table.rows[node], column);
    }

    QString description(std::size_t node) const override
    {
        return info(node).highlighted ? CounterModel::tr("Bottleneck") : QString();
    }

private:
    bool isModule(std::size_t node) const { return node >= m_table.rows.size(); }
    const ModuleRow &moduleAt(std::size_t node) const { return m_figures->modules[node - m_table.rows.size()]; }
    QString timeText(const Figure<Cycles> &time) const { return durationText(time, m_table.rate, m_unit); }

    void groupRows()
    {
        std::unordered_map<std::string, std::size_t> modules;
        for (const ModuleRow &module : m_figures->modules) {
            modules.emplace(module.name, modules.size());
        }
        m_rowsOfModule.resize(modules.size());
        for (std::size_t row = 0; row < m_table.rows.size(); ++row) {
            const std::string name = moduleOf(m_table.rows[row].name);
            if (name.empty()) {
                m_topLevel.push_back(row);
                continue;
            }
            const std::size_t module = modules.at(name);
            if (m_rowsOfModule[module].empty()) {
                m_topLevel.push_back(m_table.rows.size() + module);
            }
            m_rowsOfModule[module].push_back(row);
        }
    }

    static double moduleNumber(const ModuleRow &module, int column)
    {
        switch (column) {
        case CounterModel::Share:
            return numberOf(module.share);
        case CounterModel::Calls:
            return numberOf(module.calls);
        case CounterModel::Self:
            return numberOf(module.self);
        case CounterModel::Misses:
            return numberOf(module.misses);
        default:
            return unknown;
        }
    }

    static double counterNumber(const CounterRow &row, int column)
    {
        switch (column) {
        case CounterModel::Share:
            return numberOf(row.share);
        case CounterModel::Calls:
            return numberOf(row.calls);
        case CounterModel::Misses:
            return numberOf(row.misses);
        case CounterModel::StabilityRating:
            return numberOf(row.variation);
        case CounterModel::TrendLine: {
            const Trend::Direction direction = row.trend.direction;
            return direction == Trend::Direction::Rising || direction == Trend::Direction::Falling ? row.trend.change
                                                                                                   : 0;
        }
        default:
            return numberOf(durationInColumn(row, column).value_or(Figure<Cycles>{}));
        }
    }

    /// The bars are to the scale of the largest share, so that they differ even on a board that is mostly idle.
    TableCell shareCell(const Figure<double> &share, ThemeColour colour) const
    {
        const CounterRow *largest = m_table.find(m_figures->headline.largest.value_or(noCounter));
        const double whole = largest != nullptr ? largest->share.orZero() : 0;
        TableCell made{shareText(share), colour};
        if (share.value) {
            made.bar = whole > 0 ? *share.value / whole : 0;
        }
        return made;
    }

    TableCell moduleCell(const ModuleRow &module, int column) const
    {
        switch (column) {
        case CounterModel::Name:
            return {QString::fromStdString(module.name)};
        case CounterModel::Share:
            return shareCell(module.share, &Theme::text);
        case CounterModel::Calls:
            return {countText(module.calls)};
        case CounterModel::Self:
            return {timeText(module.self)};
        case CounterModel::Misses:
            return {module.misses.orZero() > 0 ? countText(module.misses) : QString(), &Theme::trouble};
        default:
            return {};
        }
    }

    TableCell nameCell(const CounterRow &row, ThemeColour colour) const
    {
        const std::size_t moduleLength = m_grouped ? moduleOf(row.name).size() : 0;
        return {.text = QString::fromStdString(row.name.substr(moduleLength > 0 ? moduleLength + 1 : 0)),
                .colour = colour,
                .sign = isBottleneck(row, m_bottleneckShare) ? themedIcon("bottleneck", &Theme::caution) : QIcon(),
                .tag = !row.enabled    ? CounterModel::tr("off")
                       : row.openSince ? CounterModel::tr("open")
                                       : QString(),
                .tagColour = row.enabled ? &Theme::caution : &Theme::dimText};
    }

    TableCell counterCell(const CounterRow &row, int column) const
    {
        // The figures follow once the row has been in view for a moment.
        if (!row.detailed && CounterModel::needsDetail(column)) {
            return {};
        }
        const ThemeColour colour = row.enabled && row.mean.value ? &Theme::text : &Theme::dimText;
        const bool missed = row.misses.orZero() > 0;
        switch (column) {
        case CounterModel::Name:
            return nameCell(row, colour);
        case CounterModel::Share: {
            const bool bottleneck = isBottleneck(row, m_bottleneckShare);
            TableCell made = shareCell(row.share, bottleneck ? &Theme::caution : colour);
            made.strong = bottleneck;
            return made;
        }
        case CounterModel::Calls:
            return {countText(row.calls), colour};
        case CounterModel::Misses:
            return {row.budget || row.periodicity.allowed || missed ? countText(row.misses) : QString(),
                    missed ? &Theme::trouble : &Theme::dimText};
        case CounterModel::Budget:
            return {row.budget ? timeText({row.budget}) : QString(), colour};
        case CounterModel::StabilityRating:
            return {stabilityText(row.stability), row.stability == Stability::Poor ? &Theme::caution : &Theme::dimText};
        case CounterModel::TrendLine:
            return trendCell(row, m_figures->colours);
        default:
            return {timeText(durationInColumn(row, column).value_or(Figure<Cycles>{})), colour};
        }
    }

    /// One fact per line; empty where the cell says all.
    QString explanation(const CounterRow &row, int column) const
    {
        const ClockRate &rate = m_table.rate;
        QStringList lines;
        if (column == CounterModel::Name) {
            lines.append(QString::fromStdString(row.name));
            lines.append(counterRemarks(row));
        } else if (column == CounterModel::Calls) {
            lines.append(CounterModel::tr("Single spans received: %1").arg(countText({row.spansReceived})));
        } else if (column == CounterModel::Share && row.self.value) {
            lines.append(CounterModel::tr("Self time: %1").arg(timeText(row.self)));
        } else if (column == CounterModel::Misses && row.budget) {
            lines.append(CounterModel::tr("Budget: %1").arg(timeText({row.budget})));
        } else if (column == CounterModel::StabilityRating && row.variation.value) {
            lines.append(CounterModel::tr("Deviation: %1, which is %2 of the mean")
                             .arg(timeText(row.deviation), shareText(row.variation)));
        } else if (const std::optional<Figure<Cycles>> duration = durationInColumn(row, column)) {
            if (duration->value && rate.cyclesKnown && rate.secondsKnown) {
                lines.append(durationText(*duration, rate, TimeUnit::Time) + " = " +
                             durationText(*duration, rate, TimeUnit::Cycles));
            }
            if (column == CounterModel::P50 || column == CounterModel::P99) {
                const QString bounds =
                    boundsText(column == CounterModel::P50 ? row.p50Bounds : row.p99Bounds, rate, m_unit);
                if (!bounds.isEmpty()) {
                    lines.append(CounterModel::tr("The true value is %1.").arg(bounds));
                }
            }
            if (column == CounterModel::Max && row.maxAt) {
                lines.append(CounterModel::tr("At %1. Double-click to go there.").arg(momentText(*row.maxAt)));
            }
        }
        return lines.join('\n');
    }

    std::shared_ptr<const Figures> m_figures;
    const Table &m_table;
    TimeUnit m_unit;
    double m_bottleneckShare;
    bool m_grouped;
    std::vector<std::size_t> m_topLevel;
    std::vector<std::vector<std::size_t>> m_rowsOfModule;
    std::set<std::pair<CounterId, int>> m_overBudget; ///< Counters and columns.
};

} // namespace

CounterModel::CounterModel() : TableModel(counterColumns({}, TimeUnit::Time)) {}

void CounterModel::setFigures(std::shared_ptr<const Figures> figures, TimeUnit unit, double bottleneckShare)
{
    m_figures = std::move(figures);
    m_unit = unit;
    m_bottleneckShare = bottleneckShare;
    showFigures();
}

void CounterModel::setGrouped(bool grouped)
{
    m_grouped = grouped;
    showFigures();
}

void CounterModel::showFigures()
{
    setColumns(counterColumns(*m_figures, m_unit));
    setRows(std::make_shared<const CounterRows>(m_figures, m_unit, m_bottleneckShare, m_grouped));
}

const CounterRow *CounterModel::counterAt(const QModelIndex &index) const
{
    return m_figures->table.find(infoAt(index).counter);
}

bool CounterModel::needsDetail(int column)
{
    return column == P50 || column == P99 || column == StabilityRating || column == TrendLine;
}

QStringList counterRemarks(const CounterRow &row)
{
    QStringList remarks;
    if (!row.enabled) {
        remarks.append(QObject::tr("Disabled on the board."));
    }
    if (row.openSince) {
        remarks.append(QObject::tr("A span has been open since %1.").arg(momentText(*row.openSince)));
    }
    if (row.doubt != Doubt::None) {
        remarks.append(doubtText(QString::fromStdString(row.name), row.doubt));
    }
    if (row.events) {
        QString counts = QObject::tr("DWT events per call: CPI %1, exception %2, sleep %3, load/store %4, folded %5.");
        for (const double mean : *row.events) {
            counts = counts.arg(mean, 0, 'f', 1);
        }
        remarks.append(counts);
    }
    return remarks;
}

} // namespace cyclesight

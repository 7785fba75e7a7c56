#include "charts/describe/counter_charts.h"
#include "charts/describe/headline_figures.h"
#include "charts/describe/named_charts.h"
#include "charts/plots/chart_export.h"
#include "sample_session.h"
#include "support/suite.h"

using namespace cyclesight;

class DescribeTest : public QObject {
    Q_OBJECT

    Session m_session;

    template <typename Chart>
    Chart described(const QString &name, const ChartOptions &options = {}, const Scope &scope = {}) const
    {
        const ChartKind kind = chartNamed(name).value_or(ChartKind::History);
        return std::get<Chart>(describeChart(kind, m_session, scope, 1200, options).content);
    }

private slots:
    void initTestCase() { m_session = test::sampleSession({"filter", "pid", "crc"}); }

    void rowsThatNoPictureCouldShowAreOnlyCounted()
    {
        Table table;
        for (std::uint32_t index = 0; index < 10'000; ++index) {
            table.rows.push_back({.id = static_cast<CounterId>(index),
                                  .name = std::to_string(index),
                                  .mean = {Cycles{std::floor(index / 2.0)}}});
        }
        const auto bars = std::get<BarChart>(describeBars(table).content);
        const auto ranges = std::get<RangeChart>(describeRange(table).content);
        QCOMPARE(bars.rows.size(), 450U);
        QCOMPARE(bars.moreRows, 9550U);
        QCOMPARE(ranges.rows.size() + ranges.moreRows, 10'000U);
        QCOMPARE(bars.rows[0].counterLabel.name + ' ' + bars.rows[1].counterLabel.name, "9998 9999");
        QVERIFY(chartSvg(describeBars(table), lightTheme(), {400, 200}).contains("+9993 more"));
    }

    void historyKeepsTheSpikeAndTheBudget()
    {
        const auto chart = described<TimeChart>("history");
        QCOMPARE(chart.series.size(), 3U);
        QCOMPARE(chart.series[0].counterLabel.name, "filter");
        QCOMPARE(chart.series[0].budget.value_or(0), 4e-3);
        const auto spike = std::ranges::max(chart.series[0].points, {}, &TimeChart::Point::max);
        QCOMPARE(spike.max, 6e-3);
        QVERIFY(std::abs(spike.at.count() - 2.006) < 0.1);
        QVERIFY(chart.logScale);
        QVERIFY(!described<TimeChart>("history", {.logScale = false}).logScale);
    }

    void pieMarksTheBottleneckAndTheRemainder()
    {
        const auto chart = described<PieChart>("pie");
        QCOMPARE(chart.slices[0].figure, "30 %");
        QVERIFY(chart.slices[0].highlighted && !chart.slices[1].highlighted);
        QCOMPARE(chart.slices.back().counterLabel.name, "unmeasured");
        QCOMPARE(chart.slices.back().figure, "60 %");
        QVERIFY(described<PieChart>("pie", {.bottleneckShare = 0.05}).slices[1].highlighted);
    }

    void barsFollowTheUnit()
    {
        QCOMPARE(described<BarChart>("bars").rows[1].figure, "1.00 ms");
        const auto chart = described<BarChart>("bars", {.unit = TimeUnit::Cycles});
        QCOMPARE(chart.quantity, Quantity::CycleCount);
        QCOMPARE(chart.rows[1].value, 100000);
        QCOMPARE(chart.rows[1].figure, "100,000 cy");
    }

    void rangeFollowsTheScope()
    {
        QCOMPARE(described<RangeChart>("range").rows[0].max, 6e-3);
        QCOMPARE(described<RangeChart>("range", {}, {TimeRange{Seconds(0), Seconds(1)}}).rows[0].max, 3.1e-3);
    }

    void histogramIsOfTheLargestCounter()
    {
        const auto chart = described<HistogramChart>("histogram");
        QCOMPARE(chart.series.size(), 1U);
        QCOMPARE(chart.series[0].counterLabel.name, "filter");
        QVERIFY(chart.edges.front() <= 2.9e-3 && chart.edges.back() >= 6e-3);
        QCOMPARE(chart.series[0].marks.size(), 2U);
    }

    void historiesSideBySideShareTheirAxes()
    {
        const std::array counters{CounterId{0}, CounterId{1}};
        const auto charts = describeHistories(m_session, makeHistory(m_session, counters, m_session.extent(), 100));
        QCOMPARE(charts.size(), 2U);
        for (const ChartDescription &chart : charts) {
            QVERIFY(std::get<TimeChart>(chart.content).minValueRange == (ValueRange{1e-3, 6e-3}));
        }
    }

    void aCrowdedHistoryKeepsTheSelectedCounter()
    {
        const Table table = makeTable(m_session);
        QCOMPARE(historyCounters(table, noCounter, 2), (std::vector{CounterId{0}, CounterId{1}}));
        QCOMPARE(historyCounters(table, CounterId{2}, 2), (std::vector{CounterId{0}, CounterId{2}}));
    }

    void anEmptySessionGetsPlaceholders()
    {
        for (int kind = 0; kind < chartNames().size(); ++kind) {
            const ChartDescription chart = describeChart(static_cast<ChartKind>(kind), Session(), {}, 800);
            QVERIFY(chart.isEmpty() && !chart.placeholder.isEmpty());
        }
    }

    void theHeadlineTellsOfAnyBrokenBudget()
    {
        Table table = makeTable(m_session, {TimeRange{Seconds(0), Seconds(1)}});
        QCOMPARE(describeHeadline(table, {}, {}).back().detail, "all within budget");

        CounterBudget budget{.name = table.rows.at(1).name};
        budget[BudgetFigure::Mean] = Limit{900, Limit::Unit::Microseconds};
        const HeadlineFigure broken = describeHeadline(table, checkBudgets({{budget}}, table), {}).back();
        QCOMPARE(broken.figure, "mean 1.00 ms");
        QCOMPARE(broken.rating, HeadlineFigure::Rating::Trouble);

        table.misses = {1, true};
        table.rows.front().misses = table.misses;
        QCOMPARE(describeHeadline(table, {}, {}).back().figure, "~1");
    }
};

CYCLESIGHT_SUITE(DescribeTest);
#include "describe_test.moc"

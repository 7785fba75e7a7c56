#include "gui/widgets/note_list.h"
#include "page_steps.h"
#include "support/rtos_board.h"
#include "support/suite.h"

namespace cyclesight::test {

/// What the window shows of an RTOS.
class RtosPagesTest : public QObject {
    Q_OBJECT

    std::unique_ptr<IsolatedHome> m_home;

    /// `control` waits for the lock at 0.2, 0.4 and 0.6 s, and longest the second time.
    QString inversions(const RtosBoard::Options &options) const
    {
        RtosBoard rtos(options);
        for (const std::uint64_t ticks : {600, 700, 650}) {
            rtos.runSteadily(99);
            rtos.run(rtos.inversion(ticks));
        }
        rtos.run({.inStep = [&] { perf_queue_send(rtos.samples, 3, false); }});
        rtos.runSteadily(99);
        rtos.finish(m_home->file("rtos.cys").toStdString());
        return m_home->file("rtos.cys");
    }

private slots:
    void init() { m_home = std::make_unique<IsolatedHome>(); }

    void systemHasStatesLocksAndQueues()
    {
        WindowDriver driver(inversions({}));
        driver.openTab("System");
        EVENTUALLY_EQUAL(
            rowsOf(driver.find<TableView>("taskStates"), {0, 1, 7, 8}).mid(0, 2),
            QStringList({"control | 5 | 1,024 B | blocked on a notification", "comms | 3 | 1,024 B | in a delay"}));
        QCOMPARE(rowsOf(driver.find<TableView>("locks"), {0, 3, 4, 5}), QStringList{"cal_lock | 3 | 700 µs | 840 µs"});
        QCOMPARE(rowsOf(driver.find<TableView>("queues"), {0, 2}), QStringList{"samples | 3 of 4"});
    }

    void repeatsOfACauseAreOneWorstMoment()
    {
        WindowDriver driver(inversions({}));
        driver.openTab("Timeline");
        const auto &list = driver.find<NoteList>("worstMoments");
        EVENTUALLY_EQUAL(list.notes().size(), 1U);
        QCOMPARE(list.notes()[0].title, "Priority inversion, over budget");
        QVERIFY(list.notes()[0].detail.startsWith("Seen 3 times. At worst, step took 790"));
    }

    void aSetPeriodHasColumnsAndAChart()
    {
        WindowDriver driver(inversions({.setsPeriod = true}));
        EVENTUALLY_EQUAL(driver.cell("step", CounterModel::Period), "2.00 ms");
        QVERIFY(!driver.table().isColumnHidden(CounterModel::Jitter));
        driver.click("showPeriod");
        const auto &chart = driver.find<ChartWidget>("history");
        EVENTUALLY_EQUAL(seriesOf(chart), QStringList{"step"});
        const TimeChart::Series &series = std::get<TimeChart>(chart.description().content).series.front();
        QCOMPARE(series.points.at(1).value, 0.002);
        QCOMPARE(series.budget.value_or(0), 0.0021);
    }

    void withoutMarkersTheTasksAreShownAndAFindingLeadsToTheTimeline()
    {
        WindowDriver driver(inversions({.markers = false}));
        EVENTUALLY_EQUAL(rowsOf(driver.find<TableView>("overviewTasks"), {0, 2}).value(0), "control | 5.0 %");
        QVERIFY(!driver.shows("counters"));
        const auto &pie = std::get<PieChart>(driver.find<ChartWidget>("breakdown").description().content);
        QCOMPARE(pie.slices.at(0).counterLabel.name + ' ' + pie.slices.at(0).figure, "control 5.0 %");

        auto &findings = driver.find<NoteList>("findings");
        EVENTUALLY(!findings.notes().empty());
        QCOMPARE(findings.notes()[0].title, "Priority inversion on cal_lock, 3 times");
        QTest::mouseClick(findings.viewport(), Qt::LeftButton, {}, findings.visualItemRect(findings.item(0)).center());
        EVENTUALLY(driver.shows("worstMoments"));
        const TimeRange view = driver.state().viewedRange();
        QVERIFY(view.contains(Seconds(0.40004)) && view.contains(Seconds(0.40074)) && view.length() < Seconds(0.003));
    }
};

CYCLESIGHT_SUITE(RtosPagesTest);

} // namespace cyclesight::test

#include "rtos_pages_test.moc"

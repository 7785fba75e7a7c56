#include "gui/widgets/note_list.h"
#include "page_steps.h"
#include "support/record_script.h"
#include "support/simulated_kernel.h"
#include "support/suite.h"
#include "synthetic_session.h"

#include <QAbstractItemModelTester>

namespace cyclesight::test {

/// The Stages and System pages.
class SystemPagesTest : public QObject {
    Q_OBJECT

    IsolatedHome m_files;
    std::unique_ptr<IsolatedHome> m_home;
    const QString m_kernel = m_files.file("kernel.cys");

    /// "boot" takes 1 + 3 ms at the start, and "a&b" 5 + 2 ms after one second and after two.
    QString twoSequences() const
    {
        RecordScript script;
        const auto run = [&](const std::string &name, record::Ticks first, record::Ticks second) {
            script.key(name, CounterKind::Sequence);
            script.key(name + "/first", CounterKind::Stage);
            script.key(name + "/<i>second", CounterKind::Stage);
            script.call(name, 0, [&] {
                script.call(name + "/first", first);
                script.call(name + "/<i>second", second);
            });
            script.wait(1'000'000);
            script.report();
        };
        run("boot", 1000, 3000);
        run("a&b", 5000, 2000);
        run("a&b", 5000, 2000);
        SessionBuilder builder(m_home->file("stages.cys").toStdString(), "script");
        builder.add(script.take());
        builder.finish();
        return m_home->file("stages.cys");
    }

    static void followFinding(WindowDriver &driver, const QString &title)
    {
        auto &findings = driver.find<NoteList>("findings");
        const auto row = [&] {
            return std::ranges::find(findings.notes(), title, &Note::title) - findings.notes().begin();
        };
        EVENTUALLY(row() < std::ssize(findings.notes()));
        QListWidgetItem *item = findings.item(static_cast<int>(row()));
        findings.scrollToItem(item);
        QTest::mouseClick(findings.viewport(), Qt::LeftButton, {}, findings.visualItemRect(item).center());
    }

private slots:
    void initTestCase()
    {
        SimulatedKernel({.length = Seconds(40), .cores = 2, .shareOfSpansSent = 0.1}).session(m_kernel.toStdString());
    }
    void init() { m_home = std::make_unique<IsolatedHome>(); }

    void eachSequenceHasItsTableAndWaterfall()
    {
        WindowDriver driver(twoSequences());
        driver.openTab("Stages");
        auto &table = driver.find<TableView>("stageTable");
        const QAbstractItemModelTester tester(table.model());
        EVENTUALLY_EQUAL(rowsOf(table, {0, 1, 2}),
                         QStringList({"first | 1.00 ms | 1.00 ms", "<i>second | 4.00 ms | 3.00 ms"}));
        const ChartDescription &waterfall = driver.find<ChartWidget>("waterfall").description();
        QCOMPARE(waterfall.caption, "1 run of 4.00 ms, slowest stage <i>second (75 %)");
        driver.pick("sequence", "a&b");
        EVENTUALLY_EQUAL(rowsOf(table, {1}), QStringList({"5.00 ms", "7.00 ms"}));
        QVERIFY(std::get<WaterfallChart>(waterfall.content).rows.at(0).slowest);

        auto &runs = driver.find<ChartWidget>("stageRuns");
        EVENTUALLY_EQUAL(seriesOf(runs), QStringList({"first", "<i>second"}));
        dragAcross(runs, 0.1, 0.3);
        EVENTUALLY_EQUAL(waterfall.caption, "no run in this time range");
        QCOMPARE(rowsOf(table), QStringList());
    }

    void aStageSelectedElsewhereChoosesItsSequence()
    {
        WindowDriver driver(twoSequences());
        driver.find("stageTable");
        driver.openTab("Overview");
        EVENTUALLY(driver.rowNames().contains("a&b/first"));
        QTest::mouseClick(driver.table().viewport(), Qt::LeftButton, {}, driver.cellCentre("a&b/first"));
        driver.openTab("Stages");
        EVENTUALLY_EQUAL(driver.find<ChartWidget>("waterfall").description().title, "a&b");
        auto &table = driver.find<TableView>("stageTable");
        QCOMPARE(table.selectionModel()->selectedRows().size(), 1);
        clickRow(table, "first", true);
        QVERIFY(!driver.shows("stageTable"));
        QVERIFY(driver.state().viewedRange().contains(Seconds(1.009)));
    }

    void theSystemPageShowsLoadCoresHeapAndValues()
    {
        WindowDriver driver(m_kernel);
        driver.openTab("System");
        auto &load = driver.find<ChartWidget>("load");
        EVENTUALLY(seriesOf(load).contains("network") && seriesOf(load).contains("uart_irq"));
        EVENTUALLY(rowsOf(driver.find<TableView>("contexts"), {0, 2}).contains("network | 96 B"));
        QStringList strips;
        for (int index = 0; index < 5; ++index) {
            strips.append(driver.find<ChartWidget>(QString("strip%1").arg(index)).description().title);
        }
        QCOMPARE(strips, QStringList({"core 0", "core 1", "Heap in use", "motor/speed_rpm", "temperature"}));
        driver.click("byCounter");
        EVENTUALLY(seriesOf(load).contains("dot"));

        auto &values = driver.find<TableView>("values");
        const QAbstractItemModelTester valuesTester(values.model());
        const QAbstractItemModelTester contextsTester(driver.find<TableView>("contexts").model());
        QVERIFY(rowsOf(values, {2}).last().startsWith("-4.4"));
        dragAcross(load, 0.76, 0.99);
        EVENTUALLY(rowsOf(values, {2}).last().startsWith("5."));
        clickRow(values, "temperature");
        EVENTUALLY(!driver.find("strip4").visibleRegion().isEmpty());
    }

    void aFileOfSequencesOpensOnThem()
    {
        WindowDriver driver(twoSequences());
        EVENTUALLY_EQUAL(rowsOf(driver.find<TableView>("stageTable")), QStringList({"first", "<i>second"}));
        // One run has no history.
        QVERIFY(!driver.shows("stageRuns"));
    }

    void aFindingAboutAStackOrTheHeapLeadsThere()
    {
        WindowDriver driver(m_kernel);
        followFinding(driver, "network is nearly out of stack");
        auto &contexts = driver.find<TableView>("contexts");
        EVENTUALLY(contexts.selectionModel()->selectedRows().size() == 1 && currentNameOf(contexts) == "network");
        driver.openTab("Overview");
        followFinding(driver, "Heap use keeps rising");
        auto &heap = driver.find<ChartWidget>("strip2");
        EVENTUALLY(std::get<TimeChart>(heap.description().content).marker && !heap.visibleRegion().isEmpty());
    }

    void emptyPagesSayWhatWouldFillThem()
    {
        writeMotorSession(m_home->file("motor.cys"));
        WindowDriver driver(m_home->file("motor.cys"));
        driver.openTab("Stages");
        const ChartDescription &waterfall = driver.find<ChartWidget>("waterfall").description();
        QVERIFY(waterfall.isEmpty() && waterfall.placeholder.contains("PERF_STAGE"));
        driver.openTab("System");
        EVENTUALLY(seriesOf(driver.find<ChartWidget>("load")).contains("motor/fir"));
        driver.settle();
        QVERIFY(driver.shows("values") && !driver.shows("strips") && !driver.shows("locks"));
    }
};

CYCLESIGHT_SUITE(SystemPagesTest);

} // namespace cyclesight::test

#include "system_pages_test.moc"

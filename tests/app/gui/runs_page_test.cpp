#include "charts/widgets/chart_widget.h"
#include "gui/synthetic_session.h"
#include "gui/window_driver.h"
#include "support/record_script.h"
#include "support/suite.h"
#include "writers/output/output_file.h"

#include <QAbstractItemModelTester>
#include <QInputDialog>
#include <QSpinBox>

namespace cyclesight::test {

class RunsPageTest : public QObject {
    Q_OBJECT

    std::unique_ptr<IsolatedHome> m_home;

    QString writeRun(const QString &name, record::Ticks firCycles)
    {
        SyntheticSession run({{"motor/fir", firCycles, 3000}, {awkwardName, 50'000, 500}}, m_home->file(name));
        run.run(std::chrono::seconds(4));
        run.finish();
        return m_home->file(name);
    }

    static void openRuns(WindowDriver &driver)
    {
        driver.table();
        driver.openTab("Compare");
        driver.click("compareRuns");
    }

    static void openBaseline(WindowDriver &driver, const QString &file)
    {
        openRuns(driver);
        driver.click("openBaseline");
        driver.answerFileDialog(file);
    }

private slots:
    void init() { m_home = std::make_unique<IsolatedHome>(); }

    void judgesTheSessionAgainstAFile()
    {
        WindowDriver driver(writeRun("new.cys", 330'000));
        openBaseline(driver, writeRun("old.cys", 300'000));
        EVENTUALLY_EQUAL(driver.label("runsTally"), "1 slower, 1 same");
        QVERIFY(driver.label("runsConclusion").startsWith("Slower: motor/fir takes "));

        const ChartDescription &times = driver.find<ChartWidget>("changedTimes").description();
        EVENTUALLY_EQUAL(times.title, "motor/fir");
        const auto &series = std::get<HistogramChart>(times.content).series;
        QCOMPARE(series.size(), 2U);
        const CounterId before = series[0].counterLabel.counter;
        const CounterId after = series[1].counterLabel.counter;
        QVERIFY(isOutline(before) && !isOutline(after));
        QCOMPARE(CounterColours().slotOf(before), CounterColours().slotOf(after));
        const auto &flame = std::get<FlameChart>(driver.find<ChartWidget>("changedCalls").description().content);
        QCOMPARE(
            std::ranges::count_if(
                flame.frames, [](const auto &frame) { return frame.tint && frame.tint->colour == &Theme::trouble; }),
            1);
        const QAbstractItemModelTester tester(driver.find<TableView>("changes").model());
        QTest::keyClick(&driver.find("changes"), Qt::Key_Down);
        EVENTUALLY_EQUAL(times.title, awkwardName);

        driver.useMenu("export", {"Comparison as HTML"});
        driver.answerFileDialog(m_home->file("report.html"));
        driver.waitForFiles();
        QVERIFY(readText(m_home->file("report.html")).contains("Slower: motor/fir"));

        driver.click("swapRuns");
        EVENTUALLY_EQUAL(driver.label("runsTally"), "1 faster, 1 same");
        driver.find<QDoubleSpinBox>("minimumEffect").setValue(15);
        EVENTUALLY_EQUAL(driver.label("runsTally"), "2 same");
    }

    void aPinnedRunIsNamedAsAPersonWould()
    {
        WindowDriver driver(writeRun("new.cys", 330'000));
        openRuns(driver);
        driver.click("pinBaseline");
        const auto &before = driver.find<QAbstractButton>("runsBefore");
        EVENTUALLY_EQUAL(before.text(), "new.cys");
        driver.state().selectRange(TimeRange{Seconds(1), Seconds(3)});
        driver.useMenu("runsAfter", {"Pin the selected range"});
        EVENTUALLY_EQUAL(driver.find<QAbstractButton>("runsAfter").text(), "new.cys from 0:01.0 (2.00 s)");

        driver.useMenu("runsBefore", {"Rename"});
        auto *dialog = driver.window().findChild<QInputDialog *>();
        dialog->setTextValue("without DMA");
        dialog->accept();
        QCOMPARE(before.text(), "without DMA");

        driver.useMenu("runsBefore", {"Remove"});
        driver.window().workspace().openInput("demo");
        EVENTUALLY(!driver.cell("control/fir", CounterModel::Mean).isEmpty());
        openRuns(driver);
        driver.useMenu("runsBefore", {"Pin this session"});
        EVENTUALLY(before.text().contains(QRegularExpression(R"(^Run at \d\d:\d\d:\d\d \([\d.]+ m?s\)$)")));
    }

    void aCancelledExportLeavesTheOldReport()
    {
        WindowDriver driver(writeRun("new.cys", 330'000));
        openBaseline(driver, writeRun("old.cys", 300'000));
        EVENTUALLY_EQUAL(driver.label("runsTally"), "1 slower, 1 same");
        const QString report = m_home->file("report.html");
        {
            const StalledQueries stalled;
            driver.useMenu("export", {"Comparison as HTML"});
            driver.answerFileDialog(report);
            writeOutputFile(report.toStdString(), "the old report");
            QCOMPARE(driver.label("workInProgress"), "Writing report.html");
            driver.click("cancelWork");
        }
        EVENTUALLY_EQUAL(driver.label("announcement"), "Cancelled: report.html was not written");
        QCOMPARE(readText(report), "the old report");
    }

    void severalFilesBringTheirSpread()
    {
        const QString first = writeRun("a.cys", 280'000);
        const QString second = writeRun("b.cys", 340'000);
        WindowDriver driver(writeRun("new.cys", 330'000));
        openRuns(driver);
        driver.useMenu("runsBefore", {"Open files"});
        driver.answerFileDialog(first);
        EVENTUALLY_EQUAL(driver.label("runsTally"), "1 slower, 1 same");
        driver.useMenu("runsBefore", {"Add files"});
        driver.answerFileDialog(second);
        EVENTUALLY_EQUAL(driver.label("runsTally"), "1 unsure, 1 same");
    }

    void judgesOneRangeAgainstAnother()
    {
        SyntheticSession run({{"motor/fir", 300'000, 3000}}, m_home->file("run.cys"));
        run.run(std::chrono::seconds(4));
        run.counters().front().cycles = 150'000;
        run.run(std::chrono::seconds(4));
        run.finish();
        WindowDriver driver(m_home->file("run.cys"));
        openRuns(driver);
        driver.state().selectRange(TimeRange{Seconds(0), Seconds(3.9)});
        driver.click("pinBaseline");
        EVENTUALLY_EQUAL(driver.label("runsTally"), "1 same");
        driver.state().selectRange(TimeRange{Seconds(4.2), Seconds(8)});
        EVENTUALLY_EQUAL(driver.label("runsTally"), "1 faster");
    }

    void judgesTheLastBootAgainstTheOneBefore()
    {
        SessionBuilder builder(m_home->file("flashed.cys").toStdString(), "board");
        for (const record::Ticks ticks : {9000, 3000, 2000}) {
            RecordScript script;
            for (int call = 1; call <= 400; ++call) {
                script.call("fir", ticks + call % 7);
                script.wait(1000);
                if (call % 20 == 0) {
                    script.report();
                }
            }
            builder.add(script.take());
        }
        builder.finish();
        WindowDriver driver(m_home->file("flashed.cys"));
        openRuns(driver);
        driver.click("pinBootBefore");
        EVENTUALLY_EQUAL(driver.label("runsConclusion"), "Faster: fir takes 33.3 % less time.");
        QVERIFY(!driver.shows("runsWarnings"));
    }

    void aPinnedBaselineOutlastsItsSession()
    {
        const QString next = writeRun("new.cys", 200'000);
        WindowDriver driver(writeRun("old.cys", 300'000));
        openRuns(driver);
        driver.click("pinBaseline");
        EVENTUALLY(driver.label("runsConclusion").startsWith("Now open the run after"));
        driver.press(QKeySequence::Open);
        driver.answerFileDialog(next);
        openRuns(driver);
        EVENTUALLY_EQUAL(driver.label("runsTally"), "1 faster, 1 same");
    }
};

CYCLESIGHT_SUITE(RunsPageTest);

} // namespace cyclesight::test

#include "runs_page_test.moc"

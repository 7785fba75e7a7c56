#include "charts/widgets/chart_widget.h"
#include "gui/widgets/note_list.h"
#include "page_steps.h"
#include "platform/paths.h"
#include "support/record_script.h"
#include "support/suite.h"
#include "synthetic_session.h"
#include "window_driver.h"
#include "writers/output/output_file.h"

#include <QAccessible>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QTabBar>

namespace cyclesight::test {

using namespace std::chrono_literals;

class OverviewPageTest : public QObject {
    Q_OBJECT

    IsolatedHome m_files;
    std::unique_ptr<IsolatedHome> m_home;
    const QString m_motor = m_files.file("motor.cys");

    static const TimeChart &historyOf(WindowDriver &driver)
    {
        return std::get<TimeChart>(driver.find<ChartWidget>("history").description().content);
    }

private slots:
    void initTestCase() { writeMotorSession(m_motor); }
    void init() { m_home = std::make_unique<IsolatedHome>(); }

    void theCardsGiveTheAnswer()
    {
        WindowDriver driver(m_motor);
        EVENTUALLY_EQUAL(driver.find("largestCard").accessibleName(), "Bottleneck 30 % motor/fir");
        QCOMPARE(driver.find("loadCard").accessibleName(), "CPU 49 % in measured code");
        QCOMPARE(driver.find("worstCard").accessibleName(), "Longest span 3.00 ms motor/fir");
        QCOMPARE(driver.find("missesCard").accessibleName(), "Budget misses 10 motor/pid");
        QCOMPARE(driver.label("exactness"), "figures exact");
    }

    void aFaultOfTheClockBetweenCallsIsNotCalledExact()
    {
        RecordScript script;
        script.call("work", 100);
        script.add(record::Health{.lateTicks = 1});
        script.report();
        saveSession(sessionOf(script), toPath(m_files.file("late.cys")));
        WindowDriver driver(m_files.file("late.cys"));
        EVENTUALLY_EQUAL(driver.label("exactness"), "some figures estimated");
    }

    void aDraggedRangeHoldsForTableAndExport()
    {
        WindowDriver driver(m_motor);
        EVENTUALLY_EQUAL(historyOf(driver).series.size(), 5U);
        dragAcross(driver.find<ChartWidget>("history"), 0.1, 0.4);
        EVENTUALLY_EQUAL(driver.cell("motor/pid", CounterModel::Max), "500 µs");
        const QString calls = driver.cell("motor/pid", CounterModel::Calls);
        QVERIFY2(std::abs(calls.toInt() - 600) < 20, qPrintable(calls));

        driver.useMenu("export", {"Table as CSV"});
        driver.answerFileDialog(m_home->file("part"));
        EVENTUALLY(readText(m_home->file("part.csv")).contains(R"("motor/pid",)" + calls + ','));

        driver.click("clearRange");
        EVENTUALLY_EQUAL(driver.cell("motor/pid", CounterModel::Calls), "2,000");
        QVERIFY(!driver.shows("rangeChip"));
    }

    void theHistoryZoomsAndTakesALogScale()
    {
        WindowDriver driver(m_motor);
        EVENTUALLY_EQUAL(historyOf(driver).range, (TimeRange{0s, 20s}));
        driver.find("history").setFocus();
        driver.press(Qt::Key_Plus);
        EVENTUALLY(historyOf(driver).range.length() < 19s);
        driver.click("resetView");
        EVENTUALLY_EQUAL(historyOf(driver).range, (TimeRange{0s, 20s}));
        driver.pick("timeWindow", "Last 5 s");
        EVENTUALLY_EQUAL(historyOf(driver).range, (TimeRange{15s, 20s}));

        const bool before = historyOf(driver).logScale;
        driver.click("logScale");
        EVENTUALLY_EQUAL(historyOf(driver).logScale, !before);
    }

    void aFindingLeadsToItsMoment()
    {
        WindowDriver driver(m_motor);
        auto &findings = driver.find<NoteList>("findings");
        EVENTUALLY(findings.count() >= 2);
        QVERIFY(findings.notes().front().title.contains("motor/pid"));
        QTest::mouseClick(findings.viewport(), Qt::LeftButton, {}, findings.visualItemRect(findings.item(0)).center());
        QCOMPARE(driver.state().selectedCounter(), driver.state().session().findCounter("motor/pid"));
        EVENTUALLY(driver.label("explanation").startsWith("motor/pid took 2.00 ms, usually 500 µs"));
        QVERIFY(driver.state().viewedRange().length() < 5ms);
        QVERIFY(driver.state().viewedRange().contains(12.004s));
    }

    void eachChartShowsAndCanBeCopied()
    {
        WindowDriver driver(m_motor);
        const ChartDescription &breakdown = driver.find<ChartWidget>("breakdown").description();
        EVENTUALLY(std::holds_alternative<PieChart>(breakdown.content) && !breakdown.isEmpty());
        driver.click("showBars");
        EVENTUALLY(std::holds_alternative<BarChart>(breakdown.content));
        driver.click("showRange");
        EVENTUALLY(std::holds_alternative<RangeChart>(breakdown.content));

        QTest::mouseClick(driver.table().viewport(), Qt::LeftButton, {}, driver.cellCentre("quick"));
        const ChartDescription &distribution = driver.find<ChartWidget>("distribution").description();
        EVENTUALLY(!distribution.isEmpty() &&
                   std::get<HistogramChart>(distribution.content).series.at(0).counterLabel.name == "quick");

        QGuiApplication::clipboard()->clear();
        driver.useMenu("export", {"Copy chart", breakdown.title});
        QVERIFY(!QGuiApplication::clipboard()->image().isNull());
    }

    void whatTheProbeSaysOfItselfIsShown()
    {
        const QString file = m_home->file("troubled.cys");
        SyntheticSession board({{.name = "hung", .cycles = 100}}, file);
        board.add(record::DeviceInfo{.clockHz = 100'000'000, .costPerSpan = 50'000});
        board.run(3s);
        board.add(record::Fault{.kind = record::FaultKind::StopWithoutStart, .count = 3, .name = "<b>late"});
        board.add(record::EventCounts{.calls = 300, .sums = {600, 0, 0, 1500, 0}});
        board.add(record::OpenSpan{.start = 1000});
        board.add(record::Health{.pollTime = 90'000'000});
        board.finish();

        WindowDriver driver(file);
        EVENTUALLY(driver.banner().contains("<b>late"));
        for (const QLabel *label : driver.find("banner").findChildren<QLabel *>()) {
            QCOMPARE(label->textFormat(), Qt::PlainText);
        }
        QVERIFY(driver.label("counterRemarks").contains("open since 0:00.000"));
        QVERIFY(driver.label("counterRemarks").contains("CPI 2.0, exception 0.0, sleep 0.0, load/store 5.0"));
        QVERIFY2(driver.label("probeCost").contains("5.0 % CPU"), qPrintable(driver.label("probeCost")));
        QVERIFY2(driver.label("probeCost").endsWith("+ ~30 % idle polling"), qPrintable(driver.label("probeCost")));
        driver.click("dismissBanner");
        QVERIFY(!driver.shows("banner"));
        QVERIFY(driver.shows("notes"));
    }

    void withoutSharesTheMeansStandInForThePie()
    {
        writeOutputFile(toPath(m_home->file("console.log")),
                        "crc: 500 events, 41000us elapsed, 82.00us avg, min 70us max 190us 9.000us rms\n");
        WindowDriver driver(m_home->file("console.log"));
        EVENTUALLY(!driver.find<ChartWidget>("breakdown").description().isEmpty());
        QVERIFY(driver.find<QAbstractButton>("showBars").isChecked());
        QVERIFY(driver.table().isColumnHidden(CounterModel::Share));
        QVERIFY(!driver.shows("loadCard") && driver.shows("worstCard"));
        driver.window().workspace().openFile(m_motor);
        EVENTUALLY(driver.find<QAbstractButton>("showPie").isChecked());
        EVENTUALLY(!driver.cell("quick", CounterModel::P99).isEmpty());
        QVERIFY(!driver.table().isColumnHidden(CounterModel::P99));
    }

    void everyPageFitsAndEveryControlHasAName()
    {
        WindowDriver driver(m_motor);
        driver.find("counters");
        emit driver.state().events().failed("A banner\nof two lines");
        const auto &tabs = driver.find<QTabBar>("tabs");
        for (int index = 0; index < tabs.count(); ++index) {
            driver.press(QKeySequence(QString("Ctrl+%1").arg(index + 1)));
            QCOMPARE(tabs.currentIndex(), index);
            const QSize least = driver.window().minimumSizeHint();
            QVERIFY2(least.width() <= 1280 && least.height() <= 680, qPrintable(QString::number(least.height())));
            for (QWidget *widget : driver.window().findChildren<QWidget *>()) {
                if (widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) != 0 && !widget->focusProxy()) {
                    const QString name = QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name);
                    QVERIFY2(!name.isEmpty(), qPrintable(widget->metaObject()->className() + widget->objectName()));
                }
            }
        }
    }
};

CYCLESIGHT_SUITE(OverviewPageTest);

} // namespace cyclesight::test

#include "overview_page_test.moc"

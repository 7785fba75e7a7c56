#include "page_steps.h"
#include "support/simulated_kernel.h"
#include "support/suite.h"
#include "writers/figures/folded_stacks.h"

#include <QAbstractItemModelTester>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>

namespace cyclesight::test {

class FlamePageTest : public QObject {
    Q_OBJECT

    IsolatedHome m_files;
    std::unique_ptr<IsolatedHome> m_home;
    const QString m_kernel = m_files.file("kernel.cys");

    static ChartWidget &graphOf(WindowDriver &driver) { return driver.find<ChartWidget>("flameGraph"); }
    static TableView &treeOf(WindowDriver &driver) { return driver.find<TableView>("callTree"); }

    /// Those that are not faded, in the order of painting.
    static QStringList framesOf(WindowDriver &driver)
    {
        QStringList names;
        for (const FlameChart::Frame &frame : std::get<FlameChart>(graphOf(driver).description().content).frames) {
            if (!frame.faded) {
                names.append(frame.counterLabel.name);
            }
        }
        return names;
    }

    static bool clickFrame(WindowDriver &driver, const QString &name)
    {
        ChartWidget &graph = graphOf(driver);
        for (int y = 0; y < graph.height(); y += 8) {
            for (int x = 0; x < graph.width(); x += 8) {
                if (graph.readoutAt({x, y}).startsWith(name + '\n')) {
                    QTest::mouseClick(&graph, Qt::LeftButton, {}, {x, y});
                    driver.settle();
                    return true;
                }
            }
        }
        return false;
    }

private slots:
    void initTestCase() { SimulatedKernel({}).session(m_kernel.toStdString()); }
    void init() { m_home = std::make_unique<IsolatedHome>(); }

    void aClickZoomsAndFindsTheRow()
    {
        WindowDriver driver(m_kernel);
        driver.openTab("Flame graph");
        EVENTUALLY(framesOf(driver).contains("motor/fir"));
        QVERIFY(!driver.shows("flameZoomOut"));
        QVERIFY(clickFrame(driver, "motor/fir"));
        QCOMPARE(framesOf(driver), QStringList({"motor/fir", "dot"}));
        QCOMPARE(currentNameOf(treeOf(driver)), "motor/fir");
        QCOMPARE(driver.state().selectedCounter(), driver.state().session().findCounter("motor/fir"));
        QVERIFY(clickFrame(driver, "control"));
        QCOMPARE(framesOf(driver).first(), "control");
        driver.click("flameZoomOut");
        driver.settle();
        QCOMPARE(framesOf(driver).first(), "all measured");
        clickRow(treeOf(driver), "read_sensors", true);
        driver.settle();
        QCOMPARE(framesOf(driver), QStringList({"read_sensors", "crc"}));
    }

    void theKeysWalkAndZoom()
    {
        WindowDriver driver(m_kernel);
        driver.openTab("Flame graph");
        EVENTUALLY(framesOf(driver).contains("loop"));
        graphOf(driver).setFocus();
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Down, Qt::Key_Right, Qt::Key_Return}) {
            driver.press(key);
            driver.settle();
        }
        QCOMPARE(framesOf(driver), QStringList({"motor/fir", "dot"}));
        driver.press(Qt::Key_Backspace);
        driver.settle();
        QCOMPARE(framesOf(driver).first(), "loop");
        driver.press(Qt::Key_Escape);
        driver.settle();
        QCOMPARE(framesOf(driver).first(), "all measured");
    }

    void aSearchLeavesTheWayToItsMatches()
    {
        WindowDriver driver(m_kernel);
        driver.openTab("Flame graph");
        EVENTUALLY(framesOf(driver).contains("loop"));
        const QAbstractItemModelTester tester(treeOf(driver).model());
        driver.type("flameSearch", " MOTOR/");
        driver.settle();
        QCOMPARE(framesOf(driver), QStringList({"motor/fir", "motor/pid"}));
        QCOMPARE(rowsOf(treeOf(driver)), QStringList({"control", ".loop", "..motor/fir", "..motor/pid"}));
        QVERIFY(graphOf(driver).description().caption.startsWith("2 matches: "));
        driver.type("flameSearch", "nothing");
        driver.settle();
        QCOMPARE(rowsOf(treeOf(driver)), QStringList());
    }

    void aSearchDoesNotRunOnTheGuiThread()
    {
        WindowDriver driver(m_kernel);
        driver.openTab("Flame graph");
        EVENTUALLY(framesOf(driver).contains("loop"));
        driver.settle();
        {
            const StalledQueries stalled;
            driver.type("flameSearch", "motor/");
            QVERIFY(framesOf(driver).contains("loop"));
            QVERIFY(!rowsOf(treeOf(driver)).filter("read_sensors").isEmpty());
        }
        EVENTUALLY_EQUAL(framesOf(driver), QStringList({"motor/fir", "motor/pid"}));
    }

    void bottomUpNamesTheCallersAndIsRemembered()
    {
        {
            WindowDriver driver(m_kernel);
            driver.openTab("Flame graph");
            driver.click("bottomUp");
            EVENTUALLY_EQUAL(rowsOf(treeOf(driver)).value(0), "dot");
            clickRow(treeOf(driver), "crc");
            QTest::keyClick(&treeOf(driver), Qt::Key_Right);
            QCOMPARE(rowsOf(treeOf(driver)).filter("."), QStringList({".uart_irq", ".parse", ".read_sensors"}));
        }
        WindowDriver again(m_kernel);
        again.openTab("Flame graph");
        EVENTUALLY_EQUAL(rowsOf(treeOf(again)).value(0), "dot");
    }

    void aDraggedRangeHoldsForTheTreeAndTheExports()
    {
        WindowDriver driver(m_kernel);
        driver.openTab("Flame graph");
        auto &load = driver.find<ChartWidget>("flameLoad");
        EVENTUALLY(!load.description().isEmpty());
        dragAcross(load, 0.3, 0.5);
        const Session session = driver.state().session();
        const Scope scope = driver.state().scope();
        QVERIFY(scope.range);
        const Table table = makeTable(session, scope);
        const Figure<std::uint64_t> calls = table.find(session.findCounter("dot").value())->calls;
        EVENTUALLY(rowsOf(treeOf(driver), {0, 4}).contains("...dot | " + countText(calls)));

        driver.useMenu("export", {"Folded stacks"});
        driver.answerFileDialog(m_home->file("part.folded"));
        EVENTUALLY_EQUAL(readText(m_home->file("part.folded")).toStdString(),
                         foldedStacks(makeCallTree(session, scope, table)));
        driver.useMenu("export", {"Trace for Perfetto"});
        driver.answerFileDialog(m_home->file("part.json"));
        EVENTUALLY(QFile::exists(m_home->file("part.json")));
        const QJsonArray events =
            QJsonDocument::fromJson(readText(m_home->file("part.json")).toUtf8())["traceEvents"].toArray();
        QCOMPARE(std::ranges::count_if(events.toVariantList(),
                                       [](const QVariant &event) { return event.toMap()["name"] == "dot"; }),
                 static_cast<std::ptrdiff_t>(calls.orZero()));
    }

    void saysWhenOnlySomeSpansArrived()
    {
        SimulatedKernel({.shareOfSpansSent = 0.25}).session(m_home->file("slow.cys").toStdString());
        WindowDriver driver(m_home->file("slow.cys"));
        driver.openTab("Flame graph");
        EVENTUALLY(std::get<FlameChart>(graphOf(driver).description().content).footnote.startsWith("Only 2"));
        QVERIFY(rowsOf(treeOf(driver), {2}).value(0).startsWith('~'));
    }

    void newDataKeepsZoomFoldsAndSelection()
    {
        WindowDriver driver(m_kernel);
        driver.openTab("Flame graph");
        EVENTUALLY(framesOf(driver).contains("loop"));
        const Session whole = driver.state().session();
        const QStringList finalCalls = rowsOf(treeOf(driver), {0, 4}).filter("loop");
        driver.state().setSession(whole.asOf(Seconds(2)));
        EVENTUALLY(rowsOf(treeOf(driver), {0, 4}).filter("loop") != finalCalls);
        QVERIFY(clickFrame(driver, "motor/fir"));
        QTest::keyClick(&treeOf(driver), Qt::Key_Left);
        driver.state().setSession(whole);
        EVENTUALLY_EQUAL(rowsOf(treeOf(driver), {0, 4}).filter("loop"), finalCalls);
        QCOMPARE(framesOf(driver), QStringList({"motor/fir", "dot"}));
        QCOMPARE(treeOf(driver).selectedRow().data().toString(), "motor/fir");
        QVERIFY(rowsOf(treeOf(driver)).filter("dot").isEmpty());
    }
};

CYCLESIGHT_SUITE(FlamePageTest);

} // namespace cyclesight::test

#include "flame_page_test.moc"

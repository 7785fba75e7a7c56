#include "charts/plots/squarify.h"
#include "charts/widgets/chart_widget.h"
#include "greedy_firmware.h"
#include "gui/help/advice_list.h"
#include "gui/help/manual_view.h"
#include "gui/window_driver.h"
#include "support/record_script.h"
#include "support/suite.h"

#include <QAbstractItemModelTester>
#include <QTreeView>

using namespace cyclesight;
using namespace cyclesight::test;

class SizePageTest : public QObject {
    Q_OBJECT

    static QString topRow(WindowDriver &driver, int column = 0)
    {
        return driver.find<QTreeView>("sizes").model()->index(0, column).data().toString();
    }

    QString recordSession(const QString &name)
    {
        std::mt19937 random(23);
        RecordScript script;
        script.runRandomly(random, 5000);
        SessionBuilder builder(m_folder.path(name).toStdString(), "script");
        builder.add(script.take());
        builder.finish();
        return m_folder.path(name);
    }

    ScratchFolder m_folder;
    QString m_greedy;
    QString m_frugal;

private slots:
    void initTestCase()
    {
        m_greedy = buildGreedyFirmware(m_folder, "greedy.elf", {"-g", "-u", "_printf_float"});
        m_frugal = buildGreedyFirmware(m_folder, "frugal.elf", {"-g", "-Os", "-DFRUGAL"});
    }

    void tilesFillTheirAreaInProportion()
    {
        const std::vector<double> weights{60, 60, 40, 30, 20, 20, 10};
        const QRectF area(10, 20, 60, 40);
        const std::vector<QRectF> tiles = squarify(weights, area);
        for (std::size_t index = 0; index < tiles.size(); ++index) {
            QCOMPARE(tiles[index].width() * tiles[index].height(), weights[index] * 10);
            QVERIFY(area.adjusted(-1e-9, -1e-9, 1e-9, 1e-9).contains(tiles[index]));
            QVERIFY(std::max(tiles[index].width(), tiles[index].height()) <
                    3 * std::min(tiles[index].width(), tiles[index].height()));
            for (const QRectF &other : std::span(tiles).first(index)) {
                QVERIFY(!other.adjusted(1e-9, 1e-9, -1e-9, -1e-9).intersects(tiles[index]));
            }
        }
    }

    void anElfFileOpensOnItsSizes()
    {
        const IsolatedHome home;
        WindowDriver driver(m_greedy);
        const QAbstractItemModelTester tester(driver.find<QTreeView>("sizes").model());
        EVENTUALLY_EQUAL(topRow(driver), "_dtoa_r");
        driver.settle();
        const auto &treemap = driver.find<ChartWidget>("treemap");
        QVERIFY(treemap.readoutAt(treemap.plotArea().topLeft().toPoint() + QPoint(20, 40)).contains("_dtoa_r"));

        driver.type("sizeFilter", "square<int>");
        EVENTUALLY_EQUAL(topRow(driver), "shapes::Square<int>::area(int)");
        driver.type("flashCapacity", "1 KiB");
        QVERIFY(driver.label("flashFill").contains("too much"));
        driver.type("flashCapacity", "1 MiB");
        QVERIFY(driver.label("flashFill").contains("free"));
    }

    void whatCouldNotBeReadLeadsToItsCure()
    {
        const IsolatedHome home;
        WindowDriver driver(buildGreedyFirmware(m_folder, "stripped.elf", {"-s"}));
        EVENTUALLY(driver.find<AdviceList>("sizeWarnings").text().contains("The file is stripped"));
        driver.click("showCure");
        QCOMPARE(driver.find<ManualView>("manual").page(), "troubleshooting.md");
    }

    void twoBuildsAreComparedAndOneIsAttached()
    {
        const IsolatedHome home;
        const QString session = recordSession("run.cys");
        {
            WindowDriver driver(session);
            driver.openTab("Size");
            driver.click("openFirstBuild");
            driver.answerFileDialog(m_frugal);
            driver.click("compareBuild");
            driver.answerFileDialog(m_greedy);
            EVENTUALLY(driver.label("builds").startsWith("frugal.elf against greedy.elf: Flash shrank by"));
            EVENTUALLY_EQUAL(topRow(driver), "_dtoa_r");
            QVERIFY(topRow(driver, 3).startsWith("−"));
            driver.click("attachBuild");
            EVENTUALLY(!driver.shows("attachBuild"));
        }
        WindowDriver driver(session);
        driver.openTab("Size");
        EVENTUALLY_EQUAL(driver.label("builds"), "frugal.elf");
    }

    void aSelectedRangeIsSavedAsASession()
    {
        const IsolatedHome home;
        WindowDriver driver(recordSession("long.cys"));
        EVENTUALLY(driver.state().figures()->table.calls != 0);
        const TimeRange range{Seconds(1), Seconds(2)};
        driver.state().selectRange(range);
        driver.useMenu("export", {"Selected range"});
        driver.answerFileDialog(home.file("part.cys"));
        EVENTUALLY(QFile::exists(home.file("part.cys")));
        QCOMPARE(makeTable(openSession(home.file("part.cys").toStdString())).calls,
                 makeTable(driver.state().session(), {range}).calls);
    }
};

CYCLESIGHT_SUITE(SizePageTest);
#include "size_page_test.moc"

#include "support/suite.h"
#include "synthetic_session.h"
#include "window_driver.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QRegularExpression>
#include <QTextDocumentFragment>

namespace cyclesight::test {

using namespace std::chrono_literals;

class CounterTableTest : public QObject {
    Q_OBJECT

    IsolatedHome m_files;
    std::unique_ptr<IsolatedHome> m_home;
    const QString m_motor = m_files.file("motor.cys");
    const QStringList m_byShare{"motor/fir", "bubble", "motor/pid", "quick", awkwardName};

    static void clickHeader(WindowDriver &driver, int column)
    {
        const QHeaderView *header = driver.table().header();
        const QPoint middle(header->sectionViewportPosition(column) + header->sectionSize(column) / 2, 8);
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, middle);
    }

    static void movePointerTo(WindowDriver &driver, const QWidget &widget)
    {
        QTest::mouseMove(driver.window().windowHandle(), widget.mapTo(&driver.window(), widget.rect().center()));
    }

private slots:
    void initTestCase() { writeMotorSession(m_motor); }
    void init() { m_home = std::make_unique<IsolatedHome>(); }

    void showsTheFiguresLargestShareFirst()
    {
        WindowDriver driver(m_motor);
        EVENTUALLY_EQUAL(driver.rowNames(), m_byShare);
        QCOMPARE(driver.cell("motor/fir", CounterModel::Share), "30 %");
        QCOMPARE(driver.cell("motor/fir", CounterModel::Calls), "2,000");
        QCOMPARE(driver.cell("motor/fir", CounterModel::StabilityRating), "excellent");
        QCOMPARE(driver.cell("motor/pid", CounterModel::Max), "2.00 ms");
        QCOMPARE(driver.cell("motor/pid", CounterModel::Misses), "10");

        driver.pick("unit", "Cycles");
        EVENTUALLY_EQUAL(driver.cell("motor/pid", CounterModel::Max), "200,000 cy");
    }

    void sortsByAClickOnATitle()
    {
        WindowDriver driver(m_motor);
        EVENTUALLY_EQUAL(driver.rowNames(), m_byShare);
        clickHeader(driver, CounterModel::Max);
        QCOMPARE(driver.rowNames(), (QStringList{"motor/fir", "motor/pid", "bubble", "quick", awkwardName}));
        clickHeader(driver, CounterModel::Name);
        QCOMPARE(driver.rowNames(), (QStringList{"bubble", "motor/fir", "motor/pid", awkwardName, "quick"}));
    }

    void filtersAndGroups()
    {
        WindowDriver driver(m_motor);
        const QAbstractItemModelTester tester(driver.table().model());
        EVENTUALLY_EQUAL(driver.rowNames(), m_byShare);
        driver.type("filter", "MOTOR");
        QCOMPARE(driver.rowNames(), (QStringList{"motor/fir", "motor/pid"}));
        driver.click("groupByModule");
        QCOMPARE(driver.rowNames(), (QStringList{"motor", "fir", "pid"}));
        QCOMPARE(driver.cell("motor", CounterModel::Calls), "4,000");
        driver.type("filter", "<int>");
        QCOMPARE(driver.rowNames(), QStringList{awkwardName});
        driver.press(Qt::Key_Escape);
        QCOMPARE(driver.rowNames(), (QStringList{"motor", "fir", "pid", "bubble", "quick", awkwardName}));
    }

    void rowsKeepTheirOrderUnderThePointer()
    {
        WindowDriver driver(m_motor);
        SyntheticSession board({{.name = "first", .cycles = 2000}, {.name = "second", .cycles = 1000}});
        board.run(1s);
        EVENTUALLY_EQUAL(driver.rowNames(), m_byShare);
        driver.state().replaceSession(board.snapshot());
        EVENTUALLY_EQUAL(driver.rowNames(), (QStringList{"first", "second"}));

        movePointerTo(driver, *driver.table().viewport());
        board.counters()[1].cycles = 9000;
        board.run(1s);
        driver.state().setSession(board.snapshot());
        EVENTUALLY_EQUAL(driver.cell("second", CounterModel::Mean), "50.0 µs");
        QCOMPARE(driver.rowNames(), (QStringList{"first", "second"}));

        movePointerTo(driver, driver.find("tabs"));
        EVENTUALLY_EQUAL(driver.rowNames(), (QStringList{"second", "first"}));
    }

    void theSelectionIsTheViewStates()
    {
        WindowDriver driver(m_motor);
        QTest::mouseClick(driver.table().viewport(), Qt::LeftButton, {}, driver.cellCentre("bubble"));
        QCOMPARE(driver.state().selectedCounter(), driver.state().session().findCounter("bubble"));
        driver.press(Qt::Key_Down);
        QCOMPARE(driver.state().selectedCounter(), driver.state().session().findCounter("motor/pid"));

        driver.type("filter", "quick");
        QCOMPARE(driver.state().selectedCounter(), driver.state().session().findCounter("motor/pid"));
        driver.type("filter", {});
        driver.click("largestCard");
        EVENTUALLY_EQUAL(driver.table().currentIndex().data().toString(), "motor/fir");
    }

    void theThresholdDecidesWhatIsABottleneck()
    {
        WindowDriver driver(m_motor);
        const auto bottlenecks = [&] {
            const QAbstractItemModel &model = *driver.table().model();
            return model.match(model.index(0, 0), Qt::AccessibleDescriptionRole, "Bottleneck", -1).size();
        };
        EVENTUALLY_EQUAL(bottlenecks(), 1);
        driver.type("threshold", "8");
        EVENTUALLY_EQUAL(bottlenecks(), 2);
        driver.type("threshold", "40");
        EVENTUALLY_EQUAL(bottlenecks(), 0);
        QVERIFY(driver.find("largestCard").accessibleName().startsWith("Largest share 30 %"));
    }

    void aNameStaysTextInItsTooltip()
    {
        WindowDriver driver(m_motor);
        const QString tip = driver.table().indexAt(driver.cellCentre(awkwardName)).data(Qt::ToolTipRole).toString();
        QVERIFY(Qt::mightBeRichText(tip));
        QCOMPARE(QTextDocumentFragment::fromHtml(tip).toPlainText(), awkwardName);
    }

    void aPercentilesTooltipGivesItsBounds()
    {
        const QString file = m_home->file("noisy.cys");
        SyntheticSession board({{.name = "noisy", .cycles = 30'000, .noise = 20'000}}, file);
        board.run(3s);
        board.finish();
        WindowDriver driver(file);
        const QModelIndex cell = driver.table().indexAt(driver.cellCentre("noisy")).siblingAtColumn(CounterModel::P99);
        const QString tip = QTextDocumentFragment::fromHtml(cell.data(Qt::ToolTipRole).toString()).toPlainText();
        QVERIFY2(tip.contains(QRegularExpression("The true value is between 49[0-9] µs and (49[0-9]|500) µs")),
                 qPrintable(tip));
    }

    void ofManyCountersOnlyThoseInViewGetTheirDetails()
    {
        constexpr int count = 600;
        SyntheticSession board({}, m_home->file("many.cys"));
        for (record::Ticks index = 0; index < count; ++index) {
            board.counters().push_back({.name = "c" + std::to_string(index), .cycles = 1000 - index});
        }
        board.run(300ms);
        board.finish();
        WindowDriver driver(m_home->file("many.cys"));
        const auto detailed = [&] {
            return std::ranges::count_if(driver.state().figures()->table.rows, &CounterRow::detailed);
        };
        EVENTUALLY_EQUAL(driver.cell("c0", CounterModel::P50), "10.0 µs");
        QCOMPARE(driver.cell("c500", CounterModel::P50), "");
        driver.cellCentre("c500");
        EVENTUALLY_EQUAL(driver.cell("c500", CounterModel::P50), "5.00 µs");
        QVERIFY(detailed() < count / 3);

        QVERIFY(!driver.table().isColumnHidden(CounterModel::StabilityRating));
        QGuiApplication::clipboard()->clear();
        driver.useMenuKey("counters", {"Copy table"});
        EVENTUALLY_EQUAL(QGuiApplication::clipboard()->text().count("excellent"), count);

        driver.state().selectRange(TimeRange{0ms, 200ms});
        EVENTUALLY(detailed() < count / 3);
        driver.useMenuKey("counters", {"Sort by", "Stability"});
        EVENTUALLY_EQUAL(detailed(), count);
    }

    void theModelStaysSoundAsCountersComeAndGo_data()
    {
        QTest::addColumn<bool>("grouped");
        QTest::newRow("flat") << false;
        QTest::newRow("grouped") << true;
    }

    void theModelStaysSoundAsCountersComeAndGo()
    {
        QFETCH(bool, grouped);
        CounterModel model;
        const QAbstractItemModelTester tester(&model);
        model.setGrouped(grouped);
        SyntheticSession board({});
        std::vector<Session> snapshots;
        const auto show = [&](const Session &session) {
            model.setFigures(std::make_shared<Figures>(makeFigures(session, {})), TimeUnit::Time, 0.2);
        };
        for (const char *name : {"a/one", "plain", "b/one", "a/two", "a/deep/three", "/", "b/"}) {
            board.counters().push_back({.name = name, .cycles = 100});
            board.run(100ms);
            snapshots.push_back(board.snapshot());
            show(snapshots.back());
            const CounterRow *added = model.counterAt(model.indexOfCounter(*snapshots.back().findCounter(name)));
            QVERIFY(added != nullptr);
            QCOMPARE(added->name, name);
        }
        QCOMPARE(model.rowCount(), grouped ? 5 : 7);
        show(snapshots[1]);
        QCOMPARE(model.rowCount(), 2);
    }
};

CYCLESIGHT_SUITE(CounterTableTest);

} // namespace cyclesight::test

#include "counter_table_test.moc"

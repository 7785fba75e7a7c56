#include "sources/serial/remembered_settings.h"
#include "support/suite.h"
#include "wired_board.h"

#include <QComboBox>

#include <termios.h>

namespace cyclesight::test {

using namespace std::chrono_literals;

/// What the window does to a port and to the board behind it.
class WindowBoardTest : public QObject {
    Q_OBJECT

    std::unique_ptr<IsolatedHome> m_home;

    static CounterRow rowOf(WindowDriver &driver, const std::string &name)
    {
        const Figures &figures = *driver.state().figures();
        const CounterRow *row = figures.table.find(figures.session.findCounter(name).value_or(noCounter));
        return row != nullptr ? *row : CounterRow();
    }

private slots:
    void init() { m_home = std::make_unique<IsolatedHome>(); }

    void theRightPortTakesThePlaceOfASilentOne()
    {
        const PseudoTerminal silent;
        WiredBoard board;
        WindowDriver driver(silent.path());
        EVENTUALLY(driver.banner().startsWith("No bytes arrive"));
        QCOMPARE(driver.label("activity"), "○ Waiting for the board");
        board.connectFrom(driver);
        EVENTUALLY(rowOf(driver, "quick").calls.orZero() > 0);
        EVENTUALLY_EQUAL(driver.label("activity"), "● Live");

        auto &ports = driver.find<QComboBox>("port");
        QTest::keyClick(&ports, Qt::Key_Down);
        QCOMPARE(ports.currentText(), "demo");
        driver.waitForFiles();
        QVERIFY(driver.window().workspace().source().name != "demo");
        ports.showPopup();
        QAbstractItemView &list = *ports.view();
        QTest::mousePress(list.viewport(), Qt::LeftButton, {}, list.visualRect(list.model()->index(0, 0)).center());
        driver.waitForFiles();
        QCOMPARE(driver.window().workspace().source().name, "demo");
    }

    void setsAndRemovesABudget()
    {
        WiredBoard board;
        WindowDriver driver;
        board.connectFrom(driver);
        driver.find("board");
        driver.useRowMenu("quick", "Set budget");
        driver.type("budget", "0,8");
        driver.press(Qt::Key_Return);
        QVERIFY(driver.shows("budget"));
        driver.type("budget", "800");
        driver.press(Qt::Key_Return);
        EVENTUALLY_EQUAL(driver.cell("quick", CounterModel::Budget), "800 µs");
        EVENTUALLY(rowOf(driver, "quick").misses.orZero() > 0);
        EVENTUALLY_EQUAL(driver.state().session().stateOf(rowOf(driver, "quick").id).budget.count, 80'000);
        QCOMPARE(rowOf(driver, "bubble").misses.orZero(), 0U);

        driver.useMenu("board", {"Set budget"});
        driver.click("removeBudget");
        EVENTUALLY(!rowOf(driver, "quick").budget);
    }

    void judgesTheLiveBoardAgainstAPinnedBaseline()
    {
        WiredBoard board;
        WindowDriver driver;
        board.connectFrom(driver);
        EVENTUALLY(rowOf(driver, "quick").calls.orZero() > 100);
        driver.openTab("Compare");
        driver.click("compareRuns");
        driver.click("pinBaseline");
        EVENTUALLY_EQUAL(driver.label("runsTally"), "3 same");
        const CounterId quick = rowOf(driver, "quick").id;
        emit driver.state().events().commandRequested({BoardCommand::Kind::Disable, quick});
        EVENTUALLY(!rowOf(driver, "quick").enabled);
        const std::uint64_t calls = rowOf(driver, "bubble").calls.orZero();
        EVENTUALLY(rowOf(driver, "bubble").calls.orZero() > calls + 50);
        // The side that follows the board starts where the last pin ends.
        driver.useMenu("runsBefore", {"Pin"});
        EVENTUALLY_EQUAL(driver.label("runsTally"), "2 same, 1 removed");
    }

    void disablesEnablesAndResets()
    {
        WiredBoard board;
        WindowDriver driver;
        board.connectFrom(driver);
        driver.find("board");
        driver.useRowMenu("quick", "Disable");
        EVENTUALLY(!rowOf(driver, "quick").enabled);
        const std::uint64_t stoppedAt = rowOf(driver, "quick").calls.orZero();
        EVENTUALLY(rowOf(driver, "bubble").calls.orZero() > stoppedAt + 100);
        QCOMPARE(rowOf(driver, "quick").calls.orZero(), stoppedAt);
        driver.useRowMenu("quick", "Enable");
        EVENTUALLY(rowOf(driver, "quick").calls.orZero() > stoppedAt);

        driver.useMenu("board", {"Reset all"});
        EVENTUALLY_EQUAL(driver.state().session().status().board->resets, 1U);
        const auto calls = static_cast<std::uint64_t>(board.halt());
        EVENTUALLY_EQUAL(rowOf(driver, "bubble").calls.orZero(), calls);
    }

    void changesTheBaudRateOfAnOpenPortAndRemembersIt()
    {
        PseudoTerminal cable;
        WindowDriver driver;
        driver.type("baud", "9600");
        driver.type("port", cable.path());
        driver.click("connect");
        EVENTUALLY_EQUAL(cable.speed(), unsigned{B9600});
        driver.waitForFiles();
        driver.type("baud", "57600");
        driver.press(Qt::Key_Return);
        EVENTUALLY_EQUAL(cable.speed(), unsigned{B57600});
        driver.useMenu("lines", {"Assert DTR"});
        QCOMPARE(rememberedSettings(cable.path()), (SerialSettings{.baud = 57600, .dtr = false}));
    }

    void explainsAnUnpluggedBoard()
    {
        WiredBoard board;
        WindowDriver driver;
        board.connectFrom(driver);
        EVENTUALLY(rowOf(driver, "quick").calls.orZero() > 0);
        board.halt();
        board.cable().unplug();
        EVENTUALLY(driver.label("activity").contains("Waiting"));
        QVERIFY(!driver.banner().isEmpty());
        QVERIFY(rowOf(driver, "quick").calls.orZero() > 0);
        board.cable().plug();
        EVENTUALLY(driver.label("activity").contains("Live"));
    }
};

CYCLESIGHT_SUITE(WindowBoardTest);

} // namespace cyclesight::test

#include "window_board_test.moc"

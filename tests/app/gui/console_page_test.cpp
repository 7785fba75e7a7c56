#include "gui/console/console_view.h"
#include "support/suite.h"
#include "synthetic_session.h"
#include "window_driver.h"

#include <QClipboard>
#include <QGuiApplication>

namespace cyclesight::test {

using namespace std::chrono_literals;

class ConsolePageTest : public QObject {
    Q_OBJECT

    IsolatedHome m_home;
    const QString m_motor = m_home.file("motor.cys");

    static std::string lastLineOf(const ConsoleView &view)
    {
        return view.linesOnScreen().empty() ? std::string() : view.linesOnScreen().back().text;
    }

private slots:
    void initTestCase() { writeMotorSession(m_motor); }

    void aSearchKeepsTheMatchesAndALineLeadsToItsMoment()
    {
        WindowDriver driver(m_motor);
        driver.openTab("Console");
        auto &view = driver.find<ConsoleView>("consoleLines");
        EVENTUALLY_EQUAL(view.rowCount(), 20);
        driver.press(QKeySequence::Find);
        QVERIFY(driver.find("consoleSearch").hasFocus());
        driver.type("consoleSearch", "TICK 1");
        EVENTUALLY_EQUAL(view.rowCount(), 11);

        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, {200, 4});
        driver.press(Qt::SHIFT | Qt::Key_Down);
        driver.press(QKeySequence::Copy);
        driver.settle();
        QCOMPARE(QGuiApplication::clipboard()->text(), "0:01.100\ttick 1\n0:10.100\ttick 10\n");
        driver.press(Qt::Key_Return);
        driver.settle();
        QVERIFY(!view.isVisible());
        QVERIFY(driver.state().viewedRange().contains(10.1s));
        QVERIFY(driver.state().viewedRange().length() < 5s);
    }

    void aFloodIsFollowedAScreenfulAtATime()
    {
        WindowDriver driver(m_motor);
        driver.openTab("Console");
        SyntheticSession board({{.name = "work", .cycles = 100}});
        int printed = 0;
        const auto flood = [&] {
            for (const int end = printed + 30000; printed < end; ++printed) {
                board.add(record::Text{"line " + std::to_string(printed) + "\n"});
            }
            board.run(100ms);
            driver.state().setSession(board.snapshot());
        };
        auto &view = driver.find<ConsoleView>("consoleLines");
        flood();
        EVENTUALLY_EQUAL(lastLineOf(view), "line 29999");
        QVERIFY(view.linesOnScreen().size() < 50);

        view.setFocus();
        driver.press(Qt::Key_Home);
        flood();
        EVENTUALLY_EQUAL(view.rowCount(), 60000);
        driver.settle();
        QCOMPARE(view.linesOnScreen().front().text, "line 0");

        driver.click("followConsole");
        driver.type("consoleSearch", "9999");
        EVENTUALLY_EQUAL(view.rowCount(), 6);
        flood();
        EVENTUALLY_EQUAL(view.rowCount(), 9);
        driver.settle();
        QCOMPARE(lastLineOf(view), "line 89999");
    }
};

CYCLESIGHT_SUITE(ConsolePageTest);

} // namespace cyclesight::test

#include "console_page_test.moc"

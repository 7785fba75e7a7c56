#include "charts/widgets/chart_widget.h"
#include "support/suite.h"
#include "synthetic_session.h"
#include "window_driver.h"

#include <QApplication>
#include <QTabBar>

namespace cyclesight::test {

class KeyboardTest : public QObject {
    Q_OBJECT

    IsolatedHome m_files;
    std::unique_ptr<IsolatedHome> m_home;
    const QString m_motor = m_files.file("motor.cys");

private slots:
    void initTestCase() { writeMotorSession(m_motor); }
    void init() { m_home = std::make_unique<IsolatedHome>(); }

    void tabReachesEveryControlOfEveryPage()
    {
        WindowDriver driver(m_motor);
        EVENTUALLY_EQUAL(driver.cell("quick", CounterModel::Calls), "2,000");
        for (int page = 0; page < driver.find<QTabBar>("tabs").count(); ++page) {
            driver.press(QKeySequence(QString("Ctrl+%1").arg(page + 1)));
            QSet<const QWidget *> reached;
            for (int step = 0; step < 100; ++step) {
                driver.press(Qt::Key_Tab);
                reached.insert(QApplication::focusWidget());
            }
            for (const QWidget *widget : driver.window().findChildren<QWidget *>()) {
                if (widget->isVisible() && widget->isEnabled() && (widget->focusPolicy() & Qt::TabFocus) != 0 &&
                    widget->focusProxy() == nullptr) {
                    QVERIFY2(reached.contains(widget),
                             qPrintable(widget->metaObject()->className() + widget->objectName()));
                }
            }
        }
    }

    void theMenuKeySortsTheTableAndChoosesItsColumns()
    {
        WindowDriver driver(m_motor);
        EVENTUALLY_EQUAL(driver.rowNames().value(0), "motor/fir");
        driver.useMenuKey("counters", {"Sort by", "Counter"});
        QCOMPARE(driver.rowNames().front(), "bubble");
        driver.useMenuKey("counters", {"Sort by", "Counter"});
        QCOMPARE(driver.rowNames().front(), "quick");
        QVERIFY(!driver.table().isColumnHidden(CounterModel::Calls));
        driver.useMenuKey("counters", {"Columns", "Calls"});
        QVERIFY(driver.table().isColumnHidden(CounterModel::Calls));
    }

    void arrowsReadAChartAndSpaceGoesToItsPeak()
    {
        WindowDriver driver(m_motor);
        auto &history = driver.find<ChartWidget>("history");
        EVENTUALLY(!history.description().isEmpty());
        for (const QString name : {"motor/fir", "motor/pid"}) {
            QTest::keyClick(&history, Qt::Key_Down);
            EVENTUALLY(driver.state().session().findCounter(name.toStdString()) == history.description().selected);
        }
        QVERIFY2(history.accessibleDescription().contains("2.00 ms"), qPrintable(history.accessibleDescription()));
        QTest::keyClick(&history, Qt::Key_Space);
        EVENTUALLY(driver.label("explanation").startsWith("motor/pid took 2.00 ms"));
    }
};

CYCLESIGHT_SUITE(KeyboardTest);

} // namespace cyclesight::test

#include "keyboard_test.moc"

#include "page_steps.h"
#include "support/suite.h"

namespace cyclesight::test {

class LateAttachTest : public QObject {
    Q_OBJECT

    IsolatedHome m_home;

    /// The host misses the boot, of 1 + 3 ms, and the first 100 of 130 loops.
    QString attachedLate() const
    {
        RecordScript script;
        script.key("boot", CounterKind::Sequence);
        script.key("boot/clocks", CounterKind::Stage);
        script.key("boot/sensors", CounterKind::Stage);
        script.call("boot", 0, [&] {
            script.call("boot/clocks", 1000);
            script.call("boot/sensors", 3000);
        });
        for (int loop = 1; loop <= 130; ++loop) {
            script.call("loop", 100'000);
            if (loop == 100) {
                script.lose();
                script.setDeviceInfo();
            }
            script.report();
        }
        return saveScript(script, m_home.file("late.cys"));
    }

private slots:
    void stagesOfferWhatTheBoardKept()
    {
        WindowDriver driver(attachedLate());
        EVENTUALLY_EQUAL(driver.cell("loop", CounterModel::Calls), "30");
        driver.openTab("Stages");
        driver.click("countSinceBoot");
        EVENTUALLY_EQUAL(rowsOf(driver.find<TableView>("stageTable"), {0, 2}),
                         QStringList({"clocks | 1.00 ms", "sensors | 3.00 ms"}));
        QVERIFY(!driver.shows("lateAttachHint"));
        driver.openTab("Overview");
        EVENTUALLY_EQUAL(driver.cell("loop", CounterModel::Calls), "130");

        driver.click("clearSinceBoot");
        EVENTUALLY_EQUAL(driver.cell("loop", CounterModel::Calls), "30");
        driver.useMenu("menu", {"Count since boot"});
        EVENTUALLY_EQUAL(driver.cell("loop", CounterModel::Calls), "130");
    }

    void theCommandLineAsksForItToo()
    {
        WindowDriver driver;
        driver.window().start({.input = attachedLate(), .sinceBoot = true});
        EVENTUALLY_EQUAL(driver.cell("loop", CounterModel::Calls), "130");
        QVERIFY(driver.shows("sinceBootChip"));
    }
};

CYCLESIGHT_SUITE(LateAttachTest);

} // namespace cyclesight::test

#include "late_attach_test.moc"

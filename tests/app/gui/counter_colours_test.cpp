#include "charts/widgets/widget_theme.h"
#include "page_steps.h"
#include "support/suite.h"

#include <QSet>

namespace cyclesight::test {

class CounterColoursTest : public QObject {
    Q_OBJECT

    std::unique_ptr<IsolatedHome> m_home;

    /// Fourteen steps of a boot come first, and so have the first ids. Later names of the loop take longer.
    static RecordScript firmware(const QStringList &loop)
    {
        RecordScript script;
        for (int step = 0; step < 14; ++step) {
            script.call("init" + std::to_string(step), 5000);
        }
        for (int round = 0; round < 40; ++round) {
            record::Ticks ticks = 100;
            for (const QString &name : loop) {
                script.call(name.toStdString(), ticks += 100);
            }
            script.report();
        }
        return script;
    }

    QString saved(const QString &name, const QStringList &loop) const
    {
        RecordScript script = firmware(loop);
        return saveScript(script, m_home->file(name));
    }

    static std::uint8_t slotOf(const CounterColours &colours, const Session &session, const QString &name)
    {
        return colours.slotOf(session.findCounter(name.toStdString()).value_or(noCounter));
    }

    /// The colour of the swatch that is painted before the name. Invalid while there is no such row.
    static QColor swatchOf(TableView &table, const QString &name)
    {
        const auto row = static_cast<int>(rowsOf(table).indexOf(name));
        if (row < 0) {
            return {};
        }
        const QModelIndex index = table.model()->index(row, 0);
        table.scrollTo(index);
        const QRect cell = table.visualRect(index);
        return table.viewport()->grab().toImage().pixelColor(cell.left() + 12, cell.center().y());
    }

private slots:
    void init() { m_home = std::make_unique<IsolatedHome>(); }

    void theClearColoursGoToWhatRecurs()
    {
        WindowDriver driver(saved("run.cys", {"fir", "pid", "crc"}));
        EVENTUALLY_EQUAL(driver.cell("fir", CounterModel::Calls), "40");
        QSet<QRgb> clear;
        for (const char *name : {"fir", "pid", "crc"}) {
            clear.insert(swatchOf(driver.table(), name).rgb());
        }
        QCOMPARE(clear.size(), 3);
        for (std::uint32_t slot = 0; slot < colourSlots::clearestHues; ++slot) {
            clear.remove(currentTheme().counterColour(standInCounter(slot)).rgb());
        }
        QVERIFY(clear.isEmpty());
        for (int step = 0; step < 14; ++step) {
            const QColor muted = swatchOf(driver.table(), QString("init%1").arg(step));
            QVERIFY2(muted.isValid() && muted.hsvSaturationF() < 0.5, qPrintable(muted.name()));
        }
    }

    void aNewBuildKeepsTheColoursInWindowComparisonAndReport()
    {
        const QString after = saved("after.cys", {"added", "crc", "pid", "more", "fir"});
        WindowDriver driver(saved("before.cys", {"fir", "pid", "crc"}));
        EVENTUALLY_EQUAL(driver.cell("fir", CounterModel::Calls), "40");
        const auto swatches = [](TableView &table) {
            return QList{swatchOf(table, "fir"), swatchOf(table, "pid"), swatchOf(table, "crc")};
        };
        const QList<QColor> before = swatches(driver.table());

        // The comparison's ids are those of after.cys, which is not the open session.
        driver.openTab("Compare");
        driver.click("compareRuns");
        driver.useMenu("runsAfter", {"Open files"});
        driver.answerFileDialog(after);
        EVENTUALLY_EQUAL(swatches(driver.find<TableView>("changes")), before);

        driver.window().workspace().openFile(after);
        EVENTUALLY_EQUAL(driver.cell("added", CounterModel::Calls), "40");
        QCOMPARE(swatches(driver.table()), before);
        QVERIFY(!before.contains(swatchOf(driver.table(), "added")));

        driver.useMenu("export", {"HTML report"});
        driver.answerFileDialog(m_home->file("report.html"));
        driver.waitForFiles();
        const QRegularExpression swatchAndName(before.front().name() + "[^>]*>(<[^>]*>)*fir<");
        QVERIFY(readText(m_home->file("report.html")).contains(swatchAndName));
    }

    void separateReportsAgreeWhateverTheOrderAndTheTimes()
    {
        const QStringList names{"fir", "pid", "crc", "log", "adc", "usb"};
        RecordScript one = firmware(names);
        RecordScript other = firmware({names.rbegin(), names.rend()});
        const Session first = sessionOf(one);
        const Session second = sessionOf(other);
        for (const QString &name : names + QStringList{"init0", "init13"}) {
            QCOMPARE(slotOf(CounterColours().forSession(first), first, name),
                     slotOf(CounterColours().forSession(second), second, name));
        }
    }

    void smallCountersDoNotChangeTheColoursOfLargeOnes()
    {
        const QStringList large{"fir", "pid", "crc", "log"};
        RecordScript few = firmware(large);
        RecordScript many = firmware(large);
        for (int call = 0; call < 40; ++call) {
            many.call("small" + std::to_string(call % 20), 10);
        }
        many.report();
        const Session first = sessionOf(few);
        const Session second = sessionOf(many);
        for (const QString &name : large) {
            QCOMPARE(slotOf(CounterColours().forSession(first), first, name),
                     slotOf(CounterColours().forSession(second), second, name));
        }
    }

    void aFewCountersGetHuesThatAreNotAlike()
    {
        const QStringList names{"motor/loop", "telemetry/json", "adc"};
        RecordScript script = firmware(names);
        const Session session = sessionOf(script);
        for (const QString &name : names) {
            QVERIFY(slotOf(CounterColours().forSession(session), session, name) < colourSlots::mostDistinctHues);
        }
    }

    void ofManyCountersTheBusiestAreClear()
    {
        QStringList names;
        for (int index = 0; index < 50; ++index) {
            names.append(QString("job%1").arg(index));
        }
        RecordScript script = firmware(names);
        const Session session = sessionOf(script);
        const CounterColours colours = CounterColours().forSession(session);
        QSet<int> hues;
        for (const QString &name : names.last(12)) {
            QVERIFY(slotOf(colours, session, name) < colourSlots::hues);
            hues.insert(slotOf(colours, session, name));
        }
        QCOMPARE(hues.size(), 12);
        QVERIFY(colours.forSession(session) == colours);
    }

    void aBootAloneIsNotMutedUntilSomethingRecurs()
    {
        RecordScript boot = firmware({});
        RecordScript whole = firmware({"loop"});
        const Session early = sessionOf(boot);
        const Session later = sessionOf(whole);
        const CounterColours first = CounterColours().forSession(early);
        QVERIFY(slotOf(first, early, "init0") < colourSlots::hues);
        QVERIFY(slotOf(first.forSession(later), later, "init0") >= colourSlots::firstMuted);
        QVERIFY(slotOf(first.forSession(later), later, "loop") < colourSlots::clearestHues);
    }
};

CYCLESIGHT_SUITE(CounterColoursTest);

} // namespace cyclesight::test

#include "counter_colours_test.moc"

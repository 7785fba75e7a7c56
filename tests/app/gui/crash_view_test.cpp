#include "gui/timeline/inspector/property_list.h"
#include "gui/timeline/timeline_view.h"
#include "page_steps.h"
#include "support/suite.h"

namespace cyclesight::test {

class CrashViewTest : public QObject {
    Q_OBJECT

    IsolatedHome m_home;

    /// It crashes at 12 ms, inside `inner` inside `outer`. A stop without a start gives a warning too.
    QString crashed() const
    {
        RecordScript script;
        script.key("outer");
        script.key("inner");
        for (int step = 0; step < 10; ++step) {
            script.call("step", 1000);
        }
        script.add(record::Fault{.kind = record::FaultKind::StopWithoutStart, .count = 1, .name = "step"});
        script.wait(2000);
        script.report();
        script.add(record::Crash{.id = 1, .clockHz = 1'000'000, .at = script.now()});
        script.add(record::CrashSpan{.piece = 0, .open = true, .startedBefore = 1500, .name = "outer"});
        script.add(record::CrashSpan{.piece = 1, .open = true, .startedBefore = 400, .name = "inner"});
        for (std::uint8_t piece = 2; piece < 12; ++piece) {
            script.add(record::CrashSpan{
                .piece = piece, .startedBefore = record::Ticks{1000} * (piece + 1U), .elapsed = 1000, .name = "step"});
        }
        return saveScript(script, m_home.file("crash.cys"));
    }

private slots:
    void theBannerLeadsToTheOpenSpansAndTheLastMoments()
    {
        WindowDriver driver(crashed());
        EVENTUALLY(driver.banner().startsWith("The board crashed"));
        driver.click("showCrash");
        const auto &last = driver.find<PropertyList>("spanTimes");
        QVERIFY(last.properties().at(0).label.startsWith("inner"));
        QCOMPARE(last.properties().size() + driver.find<PropertyList>("spanFamily").properties().size(), 10U);
        driver.settle();
        QVERIFY(!driver.shows("counterPeriodicity") && !driver.shows("spanDistribution"));

        const auto &view = driver.find<TimelineView>("timeline");
        EVENTUALLY(view.frame().range == driver.state().viewedRange());
        QStringList open;
        for (const auto &row : view.frame().tracks.at(0).rows) {
            const MergedSpan &span = row.back().whole;
            QVERIFY(row.back().open);
            open.append(view.scene().nameOf(span.counter) + ' ' + view.scene().text(span.longest));
            QCOMPARE(span.end, view.frame().crashes.at(0));
        }
        QCOMPARE(open, QStringList({"outer 1.50 ms", "inner 400 µs"}));

        driver.click("dismissBanner");
        QVERIFY(driver.banner().startsWith("Stop without a start"));
    }
};

CYCLESIGHT_SUITE(CrashViewTest);

} // namespace cyclesight::test

#include "crash_view_test.moc"

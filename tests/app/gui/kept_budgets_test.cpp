#include "analysis/timeline/session_outline.h"
#include "gui/timeline/timeline_view.h"
#include "page_steps.h"
#include "support/suite.h"
#include "synthetic_session.h"

#include <QAbstractButton>
#include <QSettings>

namespace cyclesight::test {

/// Budgets that are set in the window: how long they last, and what the timeline makes of them.
class KeptBudgetsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<IsolatedHome> m_home;

    QString firmware(const QString &file, std::vector<SyntheticSession::Counter> counters) const
    {
        SyntheticSession session(std::move(counters), m_home->file(file));
        session.run(std::chrono::seconds(1));
        session.finish();
        return m_home->file(file);
    }

    static void setMax(WindowDriver &driver, const QString &counter, const QString &limit)
    {
        driver.useRowMenu(counter, "Set budget");
        driver.type("budget", limit);
        driver.press(Qt::Key_Return);
    }

    static std::vector<MergedSpan> redMarksOf(const TimelineFrame &frame)
    {
        std::vector<MergedSpan> marks;
        for (const TimelineBlock &block : frame.tracks.at(0).rows.at(0)) {
            std::ranges::copy_if(block.slices.empty() ? std::vector{block.whole} : block.slices,
                                 std::back_inserter(marks), &MergedSpan::missed);
        }
        return marks;
    }

private slots:
    void init() { m_home = std::make_unique<IsolatedHome>(); }

    void theyComeBackForTheSameFirmwareOnly()
    {
        const QString motor = firmware("motor.cys", {{"loop", 30'000}, {"fir", 20'000}, {"pid", 1000}});
        const QString rebuilt = firmware("new.cys", {{"pid", 900}, {"added", 10}, {"loop", 30'000}, {"fir", 20'000}});
        const QString radio = firmware("radio.cys", {{"loop", 30'000}, {"send", 1000}, {"receive", 1000}});
        {
            WindowDriver driver(motor);
            setMax(driver, "loop", "100 us");
            EVENTUALLY_EQUAL(driver.cell("loop", CounterModel::Misses), "100");
        }
        {
            WindowDriver driver(radio);
            EVENTUALLY_EQUAL(driver.cell("loop", CounterModel::Calls), "100");
            QVERIFY(driver.state().budgets().isEmpty());
            setMax(driver, "send", "1 us");
            driver.window().workspace().openFile(rebuilt);
            EVENTUALLY_EQUAL(driver.cell("loop", CounterModel::Misses), "100");
            QCOMPARE(driver.find<QAbstractButton>("budgets").text(), "Budgets (1)…");
            driver.useMenu("budgets", {"Remove all"});
        }
        WindowDriver driver(motor);
        EVENTUALLY_EQUAL(driver.cell("loop", CounterModel::Calls), "100");
        QVERIFY(driver.state().budgets().isEmpty());
        driver.window().workspace().openFile(radio);
        EVENTUALLY_EQUAL(driver.cell("send", CounterModel::Misses), "100");
    }

    void theSettingsOfRelease01StayInForce()
    {
        QSettings().setValue("view/cycles", true);
        QSettings().setValue("overview/breakdown", 3);
        const QString motor = firmware("motor.cys", {{"loop", 30'000}});
        for (const bool first : {true, false}) {
            WindowDriver driver(motor);
            if (first) {
                setMax(driver, "loop", "100 us");
            }
            EVENTUALLY_EQUAL(driver.cell("loop", CounterModel::Budget), "10,000 cy");
            QVERIFY(driver.find<QAbstractButton>("showRange").isChecked());
        }
    }

    void damagedSettingsAreReported()
    {
        QSettings().setValue("budgets/size", 1);
        QSettings().setValue("budgets/1/counters", "loop");
        QSettings().setValue("budgets/1/limits", "[counter.loop]\nmax = ");
        WindowDriver driver(firmware("motor.cys", {{"loop", 30'000}}));
        EVENTUALLY(driver.banner().startsWith("The budgets in the settings, line 2"));
        EVENTUALLY_EQUAL(driver.cell("loop", CounterModel::Calls), "100");
    }

    /// `pid` spikes at 40 s, beside the longer `fir`. The board's own budget for it is missed by every call.
    void theRedMarksFollowThemAtEveryZoom()
    {
        using namespace std::chrono_literals;
        SyntheticSession script({{"fir", 300'000}, {"pid", 50'000, 0, 1000}}, m_home->file("long.cys"));
        script.run(40s);
        script.counters()[1].cycles = 200'000;
        script.run(100ms);
        script.counters()[1].cycles = 50'000;
        script.run(300s);
        const Session session = script.finish();

        WindowDriver driver(m_home->file("long.cys"));
        setMax(driver, "pid", "1 ms");
        EVENTUALLY_EQUAL(driver.cell("pid", CounterModel::Budget), "1.00 ms");
        driver.openTab("Timeline");
        const auto &view = driver.find<TimelineView>("timeline");
        const auto onlyAtTheSpike = [](const std::vector<MergedSpan> &marks, Seconds slack) {
            return !marks.empty() && std::ranges::all_of(marks, [slack](const MergedSpan &mark) {
                return mark.end > 40s - slack && mark.start < 40.1s + slack;
            });
        };
        EVENTUALLY(!view.frame().tracks.empty() && onlyAtTheSpike(redMarksOf(view.frame()), 1s));
        driver.state().holdView({39.9s, 40.2s});
        EVENTUALLY(view.frame().range == driver.state().viewedRange());
        QCOMPARE(redMarksOf(view.frame()).size(), 10U);
        QVERIFY(onlyAtTheSpike(redMarksOf(view.frame()), 0s));

        // So few columns are made from the summaries.
        const ChosenBudgets budgets(session, driver.state().figures()->table);
        QVERIFY(onlyAtTheSpike(redMarksOf(makeTimelineFrame(session, session.extent(), 50, nullptr, budgets)), 10s));
        const std::vector<OutlineSpike> spikes = outlineSession(session, 100, budgets).spikes;
        QVERIFY(!spikes.empty());
        for (const OutlineSpike &spike : spikes) {
            QVERIFY(spike.missed && std::chrono::abs(spike.ends.middle() - 40s) < 5s);
        }
    }
};

CYCLESIGHT_SUITE(KeptBudgetsTest);

} // namespace cyclesight::test

#include "kept_budgets_test.moc"

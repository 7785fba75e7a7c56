#include "analysis/budgets/budgeted_table.h"
#include "analysis/compare/counter_comparison.h"
#include "analysis/findings/findings.h"
#include "analysis/stats/shares.h"
#include "support/record_script.h"
#include "support/suite.h"
#include "text/comparison_text.h"
#include "text/finding_text.h"
#include "text/warning_text.h"

#include <QRegularExpression>

using namespace cyclesight;
using namespace cyclesight::test;

class FindingsTest : public QObject {
    Q_OBJECT

    /// Twenty seconds of a 100 Hz loop; `step` gets the number of the turn.
    static void runLoop(RecordScript &script, const std::function<void(int)> &step)
    {
        for (int turn = 0; turn < 2000; ++turn) {
            const record::Ticks start = script.now();
            script.frame();
            step(turn);
            script.wait(start + 10'000 - script.now());
            if (turn % 25 == 24) {
                script.report();
            }
        }
    }

    static QStringList findingsOf(RecordScript &script)
    {
        const Session session = sessionOf(script);
        QStringList texts;
        for (const Finding &finding : makeFindings(session, makeTable(session), defaultBottleneckShare)) {
            texts << findingText(finding).title + " | " + findingText(finding).detail;
        }
        return texts;
    }

private slots:
    void aSteadyProgramRaisesNone()
    {
        std::mt19937 random(16);
        RecordScript script;
        runLoop(script, [&](int turn) { script.call("work", turn == 1900 ? 9000 : 500 + random() % 400); });
        QCOMPARE(findingsOf(script), QStringList());
    }

    void aBottleneckSaysWhatHalvingItGains()
    {
        RecordScript script;
        runLoop(script, [&](int) {
            script.call("fir %2", 4000);
            script.call("pid", 1000);
        });
        QCOMPARE(findingsOf(script),
                 QStringList{"fir %2 takes 40 % of the CPU | Halving it would save 2.00 ms per call, free 20 % of the "
                             "CPU and cut the measured work by 40 %."});
    }

    void missesComeFirst()
    {
        RecordScript script;
        script.setBudget("loop", 4000);
        runLoop(script, [&](int turn) { script.call("loop", turn % 700 == 5 ? 9000 : 3000); });
        QVERIFY(findingsOf(script).at(0).startsWith("loop missed its budget 3 times | Its longest call took 9.00 ms"));
    }

    void ofVeryManyCountersOnlyTheLargestAreListed()
    {
        RecordScript script;
        for (record::Ticks index = 0; index < 1000; ++index) {
            const std::string name = "job" + std::to_string(index);
            script.setBudget(name, 10);
            script.call(name, 20 + index);
        }
        script.report();
        const QStringList findings = findingsOf(script);
        QCOMPARE(findings.size(), maxFindingsPerKind + 1);
        QVERIFY(findings.front().startsWith("job999 missed its budget once"));
        QVERIFY(findings.back().startsWith("980 more like the finding above"));
    }

    void budgetsThatAreNotMetAreListedOncePerReason()
    {
        RecordScript script;
        runLoop(script, [&](int) { script.call("work", 1000); });
        const Limit limit{500, Limit::Unit::Microseconds};
        const Budgets budgets{{{"wrok", {limit, limit}}, {"work", {limit, limit}}}};
        const Session session = sessionOf(script);
        const auto [table, results] = makeBudgetedTable(session, {}, budgets);
        QStringList titles;
        for (const Finding &finding : makeFindings(session, table, defaultBottleneckShare, results)) {
            titles.append(findingText(finding).title);
        }
        QCOMPARE(titles, QStringList({"work is over its mean budget", "work missed its budget 2,000 times",
                                      "A budget of wrok cannot be checked"}));
    }

    void driftIsFoundInBothDirections()
    {
        std::mt19937 random(17);
        RecordScript script;
        runLoop(script, [&](int turn) {
            script.call("grows", 500 + turn / 10 + random() % 200);
            script.call("shrinks", 500 - turn / 10 + random() % 200);
        });
        const QStringList findings = findingsOf(script);
        QCOMPARE(findings.size(), 2);
        QVERIFY(findings[0].startsWith("grows is getting slower"));
        QVERIFY(findings[1].startsWith("shrinks is getting faster"));
    }

    void driftQuotesItsLineAndNotAColdStart()
    {
        RecordScript script;
        runLoop(script, [&](int turn) { script.call("grows", turn < 40 ? 9000 : 500 + turn / 10); });
        const QRegularExpressionMatch quoted =
            QRegularExpression("from about (\\d+) µs to about (\\d+) µs").match(findingsOf(script).at(0));
        QVERIFY(std::abs(quoted.captured(1).toInt() - 500) <= 10);
        QVERIFY(std::abs(quoted.captured(2).toInt() - 700) <= 10);
    }

    void stabilityFollowsTheVariation()
    {
        RecordScript script;
        runLoop(script, [&](int turn) {
            for (const int swing : {49, 51, 99, 101, 199, 201}) {
                script.call(std::to_string(swing),
                            static_cast<record::Ticks>(turn % 2 == 0 ? 1000 + swing : 1000 - swing));
            }
        });
        std::vector<Stability> grades;
        std::ranges::transform(makeTable(sessionOf(script)).rows, std::back_inserter(grades), &CounterRow::stability);
        using enum Stability;
        QCOMPARE(grades, (std::vector{Excellent, Good, Good, Fair, Fair, Poor}));
    }

    void aLeakAndALowStackAreTrouble()
    {
        RecordScript script;
        script.add(record::TaskState{script.key("net", CounterKind::Task), false, 48});
        script.add(record::TaskState{script.key("roomy", CounterKind::Task), false, 900});
        runLoop(script,
                [&](int turn) { script.add(record::Heap{4000 + static_cast<std::uint64_t>(turn + turn % 7 * 90)}); });
        const QStringList findings = findingsOf(script);
        QCOMPARE(findings.size(), 2);
        QVERIFY(findings[0].startsWith("net is nearly out of stack | At its deepest it had 48 bytes left"));
        QVERIFY(findings[1].startsWith("Heap use keeps rising"));
    }

    void heavyPreemptionIsMeasured()
    {
        RecordScript script;
        const record::Key key = script.key("render");
        script.wait(1'000'000);
        script.frame();
        script.add(record::Report{.key = key,
                                  .calls = 100,
                                  .sum = 10'000,
                                  .total = 10'000,
                                  .net = 6000,
                                  .self = 6000,
                                  .min = 90,
                                  .max = 110});
        QVERIFY(findingsOf(script).at(0).startsWith("render is preempted for 40 % of its time"));
    }

    void aCostlyProbeNamesItsBusiestCounter()
    {
        RecordScript script;
        script.add(record::DeviceInfo{.clockHz = 1'000'000, .costPerSpan = 80});
        runLoop(script, [&](int) {
            for (int call = 0; call < 10; ++call) {
                script.call("tiny", 90);
            }
        });
        QVERIFY(findingsOf(script).at(0).startsWith(
            "The probe takes ~8.0 % of the CPU | A start and stop cost 80.0 µs, and tiny"));
    }

    void anOpenSpanShowsUntilItEnds()
    {
        RecordScript script;
        SessionBuilder builder({}, "");
        script.call("wait", 3'000'000, [&] {
            script.report();
            script.add(record::OpenSpan{script.key("wait"), 0});
            builder.add(script.take());
            QCOMPARE(makeTable(builder.snapshot()).rows.at(0).openSince, Seconds(0));
            script.wait(10);
            script.sendsSpans = false;
        });
        script.report();
        builder.add(script.take());
        QCOMPARE(makeTable(builder.finish()).rows.at(0).openSince, std::nullopt);
    }

    void aStuckClockIsNeverShownAsNoTime()
    {
        RecordScript script;
        script.call("work", 0);
        script.setBudget("work", 100);
        script.report();
        script.add(record::Health{.clockStuck = true});
        const Session session = sessionOf(script);
        const Table table = makeTable(session);
        QCOMPARE(table.rows.at(0).calls, Figure<std::uint64_t>{1});
        QVERIFY(!table.rows[0].mean.value && !table.rows[0].total.value && !table.rows[0].max.value);
        QVERIFY(table.rows[0].budget && !table.rows[0].misses.value && !table.misses.value);
        QVERIFY(makeWarnings(session, table).at(0).is<warning::ClockStuck>());
        QVERIFY(allClearText(table, "All is well.").startsWith("The board's clock is stuck"));
    }

    void anAllClearNeedsProof()
    {
        RecordScript script;
        script.call("work", 50);
        script.setBudget("work", 100);
        script.report();
        Table table = makeTable(sessionOf(script));
        QCOMPARE(allClearText(table, "All is well."), "All is well.");
        table.rows.at(0).doubt = Doubt::ClockFault;
        QVERIFY(allClearText(table, "All is well.").startsWith("Nothing was found, but"));
    }

    void misuseIsReportedByName()
    {
        RecordScript script;
        script.add(record::Fault{record::FaultKind::StopWithoutStart, 2, "pid"});
        script.add(record::Fault{record::FaultKind::StopWithoutStart, 3, "fir"});
        const Session session = sessionOf(script);
        QVERIFY(warningText(makeWarnings(session, makeTable(session)).at(0))
                    .startsWith("Stop without a start (3×): pid, fir."));
    }

    void twoCountersAreComparedInWords()
    {
        RecordScript script;
        script.call("bubble", 3100);
        script.call("quick", 1000);
        script.call("heap", 1010);
        script.key("unused");
        script.report();
        const Table table = makeTable(sessionOf(script));
        const auto sentence = [&](std::uint32_t first, std::uint32_t second) {
            return counterComparisonText(compareCounters(table, CounterId{first}, CounterId{second}));
        };
        QCOMPARE(sentence(0, 1), "quick is 3.1× faster than bubble");
        QCOMPARE(sentence(1, 0), "quick is 3.1× faster than bubble");
        QCOMPARE(sentence(1, 2), "quick and heap take about the same time");
        QCOMPARE(sentence(0, 3), "unused has no calls to compare");
    }
};

CYCLESIGHT_SUITE(FindingsTest);
#include "findings_test.moc"

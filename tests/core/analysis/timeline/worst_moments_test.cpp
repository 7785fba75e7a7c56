#include "analysis/moments/worst_moments.h"
#include "analysis/timeline/session_outline.h"
#include "analysis/timeline/timeline_frame.h"
#include "store/read/stream.h"
#include "support/loop_board.h"
#include "support/record_script.h"
#include "support/suite.h"
#include "text/timeline_text.h"
#include "text/wall_clock.h"

using namespace cyclesight;
using namespace cyclesight::test;

using Cause = Explanation::Cause;

class WorstMomentsTest : public QObject {
    Q_OBJECT

    static QString sentences(const Session &session, const std::vector<WorstMoment> &moments)
    {
        QStringList all;
        for (const WorstMoment &moment : moments) {
            all.append(explanationText(session, moment.explanation));
        }
        return all.join('\n');
    }

    /// With the repeats in the list, in the order that it would have without groups.
    static std::vector<WorstMoment> ungrouped(const std::vector<WorstMoment> &groups)
    {
        std::vector<WorstMoment> moments;
        for (const WorstMoment &group : groups) {
            moments.push_back(group);
            std::ranges::copy(group.repeats, std::back_inserter(moments));
        }
        std::ranges::stable_sort(moments, std::greater(),
                                 [](const WorstMoment &moment) { return std::pair(moment.missed, moment.excess); });
        return moments;
    }

private slots:
    void namesTheCause_data()
    {
        QTest::addColumn<LoopBoard::Round>("round");
        QTest::addColumn<Cause>("cause");
        QTest::addColumn<QString>("sentence");
        QTest::addColumn<bool>("slowLink");
        for (const bool slow : {false, true}) {
            const auto row = [&](const char *name) -> QTestData & { return QTest::addRow("%s, slow %d", name, slow); };
            row("interrupt") << LoopBoard::Round{.interrupt = 893} << Cause::Preempted
                             << "loop took 958 µs, usually 65.0 µs: can_irq ran for 893 µs of it." << slow;
            row("task") << LoopBoard::Round{.otherTask = 700} << Cause::Preempted
                        << "loop took 765 µs, usually 65.0 µs: logger ran for 700 µs of it." << slow;
            row("child") << LoopBoard::Round{.interrupt = 30, .filterExtra = 600} << Cause::RanLong
                         << "loop took 695 µs, usually 65.0 µs: it ran long in filter, for 640 µs instead of 40.0 µs."
                         << slow;
            row("itself") << LoopBoard::Round{.ownExtra = 600} << Cause::RanLong
                          << "loop took 665 µs, usually 65.0 µs: it ran long in its own code." << slow;
        }
        QTest::newRow("overrun") << LoopBoard::Round{.ownExtra = 3935} << Cause::RanLong
                                 << "loop took 4.00 ms, usually 65.0 µs: it ran long in its own code." << false;
        QTest::newRow("within budget") << LoopBoard::Round{.interrupt = 300} << Cause::Preempted
                                       << "loop took 365 µs, usually 65.0 µs: can_irq ran for 300 µs of it." << false;
        QTest::newRow("blocked")
            << LoopBoard::Round{.flashWrite = 3935} << Cause::StartedLate
            << "loop started 3.00 ms late, usually every 1.00 ms: flash_write ran for 3.00 ms of the delay." << false;
        QTest::newRow("held up")
            << LoopBoard::Round{.unmeasured = 2935} << Cause::StartedLate
            << "loop started 2.00 ms late, usually every 1.00 ms: little measured code ran meanwhile." << false;
    }

    void namesTheCause()
    {
        QFETCH(const LoopBoard::Round, round);
        QFETCH(const bool, slowLink);
        LoopBoard board;
        if (slowLink) {
            board.board().limitLink(4000);
        }
        board.runSteadily(6000);
        board.run(round);
        board.runSteadily(6000);
        const Session session = board.finish();
        const std::vector<WorstMoment> moments = findWorstMoments(session, {});
        QTEST(sentences(session, moments), "sentence");
        QTEST(moments.at(0).explanation.cause, "cause");
    }

    void aSteadyLoopHasNoneEvenWhereSpansAreLost()
    {
        LoopBoard board;
        board.board().limitLink(4000);
        board.runSteadily(8000);
        board.board().reboot();
        board.runSteadily(8000);
        const Session session = board.finish();
        QCOMPARE(sentences(session, findWorstMoments(session, {})), QString());
    }

    void ranksMissesFirstAndKeepsToTheRange()
    {
        LoopBoard board;
        std::vector<Seconds> starts;
        for (const std::uint64_t extra : {300, 600, 800}) {
            board.runSteadily(1000);
            starts.push_back(board.run({.filterExtra = extra}));
        }
        board.runSteadily(1000);
        const Session session = board.finish();
        QCOMPARE(findWorstMoments(session, {}).size(), 2U);
        const std::vector<WorstMoment> moments = ungrouped(findWorstMoments(session, {}));
        QCOMPARE(moments.size(), 3U);
        QCOMPARE(moments[0].when.from, starts[2]);
        QCOMPARE(moments[1].when.from, starts[1]);
        QVERIFY(moments[1].missed && !moments[2].missed);
        QCOMPARE(wallClockText(session, moments[0].when.from, Qt::UTC), "22:00:03.002");

        const std::vector<WorstMoment> inRange = findWorstMoments(session, {TimeRange{Seconds(1.5), Seconds(2.5)}});
        QCOMPARE(inRange.size(), 1U);
        QCOMPARE(inRange[0].span, moments[1].span);
    }

    void aChosenBudgetReplacesTheBoards()
    {
        LoopBoard board;
        std::vector<Seconds> starts;
        for (const std::uint64_t extra : {10, 20, 30, 600}) {
            board.runSteadily(10'000);
            starts.push_back(board.run({.filterExtra = extra}));
        }
        board.runSteadily(10'000);
        const Session session = board.finish();
        const auto missesOver = [&](double ticks) {
            Table table = makeTable(session);
            std::ranges::find(table.rows, "loop", &CounterRow::name)->budget = Cycles{ticks};
            std::vector<Seconds> missed;
            for (const WorstMoment &moment : ungrouped(findWorstMoments(session, {}, {session, table}))) {
                if (moment.missed) {
                    missed.push_back(moment.when.from);
                }
            }
            return missed;
        };
        QCOMPARE(missesOver(500), (std::vector{starts[3]}));
        QCOMPARE(missesOver(75), (std::vector{starts[3], starts[2], starts[1]}));
        QCOMPARE(missesOver(700), std::vector<Seconds>());
    }

    void findsALateStartLongAgoByItsBlocker()
    {
        LoopBoard board;
        board.runSteadily(10'000);
        board.run({.flashWrite = 3935});
        board.runSteadily(100'000);
        const Session session = board.finish();
        QVERIFY(explanationText(session, findWorstMoments(session, {}).at(0).explanation)
                    .contains(": flash_write ran for "));
    }

    void listsAMissWhoseSpanNeverArrived()
    {
        RecordScript script;
        script.setBudget("loop", 500);
        for (int round = 0; round < 2000; ++round) {
            script.sendsSpans = round != 700 && round != 1510;
            script.call("loop", round == 700 ? 900 : round == 1510 ? 600 : round == 1520 ? 700 : 65);
            script.add(record::Frame{.missed = script.sendsSpans ? 0U : 1U, .sentAt = script.now()});
            if (round % 100 == 99) {
                script.report();
            }
        }
        const Session session = sessionOf(script);
        const std::vector<WorstMoment> moments = ungrouped(findWorstMoments(session, {}));
        QCOMPARE(sentences(session, moments),
                 "loop took 900 µs, usually 65.0 µs. Its span did not arrive, so its detail is missing.\n"
                 "loop took 700 µs, usually 65.0 µs: it ran long in its own code.\n"
                 "loop missed its budget. Its span did not arrive, so its detail is missing.");
        QVERIFY(moments[0].missed && !moments[0].span);
        QVERIFY(moments[0].when.contains(script.endOf(script.calls()[700])));

        const auto meant = momentMeantBy(session, moments[0].counter, moments[0].when.to, Seconds{});
        QCOMPARE(explanationText(session, meant.value().explanation), explanationText(session, moments[0].explanation));
    }

    void theLongestMissesEqualBruteForce()
    {
        for (const double shareSent : {1.0, 0.3}) {
            std::mt19937 random(11);
            RecordScript script;
            script.setBudget("loop", 3000);
            script.runRandomly(random, 120'000, shareSent);
            std::vector<double> truth;
            for (const RecordScript::Call &call : script.calls()) {
                if (call.name == "loop" && call.span.elapsed > 3000) {
                    truth.push_back(static_cast<double>(call.span.elapsed));
                }
            }
            std::ranges::sort(truth, std::greater());
            QVERIFY(truth.size() >= 5 && truth.size() <= 20);
            std::vector<double> listed;
            for (const WorstMoment &moment : ungrouped(findWorstMoments(sessionOf(script), {}))) {
                if (moment.missed) {
                    listed.push_back(moment.elapsed.orZero().count);
                }
            }
            QCOMPARE(listed, truth);
        }
    }

    void aTrimmedMomentIsStillDrawnAndExplained()
    {
        std::mt19937 random(9);
        LoopBoard board;
        board.builder().limitSize(SessionBuilder::smallestSizeLimit);
        board.runSteadily(3000);
        const Seconds start = board.run({.interrupt = 893});
        while (spansOf(board.builder().snapshot()).oldestKept().firstEnd < Seconds(30)) {
            for (int round = 0; round < 20'000; ++round) {
                // Noise fills the file sooner.
                board.board().span("noise" + std::to_string(random() % 64), 20'000 + random() % 10'000);
                board.board().advance(random() % 60'000);
                board.board().poll();
            }
            board.deliver();
            board.builder().commit();
        }
        const Session session = board.finish();
        const WorstMoment worst = findWorstMoments(session, {}).at(0);
        QCOMPARE(explanationText(session, worst.explanation),
                 "loop took 958 µs, usually 65.0 µs: can_irq ran for 893 µs of it.");

        const TimelineFrame frame = makeTimelineFrame(session, {start, start + Seconds(0.00099)}, 800);
        QVERIFY(!frame.trimmed.empty());
        QCOMPARE(frame.tracks.at(0).rows.at(0).at(0).preempted.size(), 1U);
        QCOMPARE(frame.tracks.at(0).rows.at(1).size(), 2U);
    }

    void oneSpikeInTwelveHoursIsInTheOutline()
    {
        LoopBoard board(100'000);
        board.runSteadily(20'000);
        const Seconds start = board.run({.interrupt = 893});
        board.runSteadily(412'000);
        const Session session = board.finish();
        QVERIFY(session.extent().to >= std::chrono::hours(12));

        const SessionOutline outline = outlineSession(session, 600);
        QCOMPARE(outline.spikes.size(), 1U);
        const OutlineSpike &spike = outline.spikes.front();
        QVERIFY(spike.missed && spike.height == 1);
        QCOMPARE(momentMeantBy(session, spike.counter, spike.ends.to, spike.ends.length()).value().when.from, start);
        QVERIFY(std::abs(outline.columns.at(100).load / 65e-5 - 1) < 0.02);

        const TimelineFrame frame = makeTimelineFrame(session, session.extent(), 800);
        const std::vector<MergedSpan> &slices = frame.tracks.at(0).rows.at(0).at(0).slices;
        QCOMPARE(std::ranges::count_if(slices, &MergedSpan::missed), 1);
    }
};

CYCLESIGHT_SUITE(WorstMomentsTest);
#include "worst_moments_test.moc"

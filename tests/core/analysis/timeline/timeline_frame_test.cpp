#include "analysis/timeline/timeline_frame.h"
#include "support/loop_board.h"
#include "support/record_script.h"
#include "support/suite.h"
#include "text/timeline_text.h"

using namespace cyclesight;
using namespace cyclesight::test;

class TimelineFrameTest : public QObject {
    Q_OBJECT

    static const TimelineTrack &trackNamed(const TimelineFrame &frame, const QString &name)
    {
        const auto nameOf = [&](const TimelineTrack &track) { return trackName(frame.session, track); };
        return frame.tracks.at(std::ranges::find(frame.tracks, name, nameOf) - frame.tracks.begin());
    }

private slots:
    void blocksCountEverySpanAtAnyZoom()
    {
        std::mt19937 random(2);
        RecordScript script;
        script.runRandomly(random, 120'000);
        const Session session = sessionOf(script);
        constexpr int columns = 500;
        for (int trial = 0; trial < 48; ++trial) {
            const Seconds length = session.extent().to * std::pow(0.5, trial / 2);
            const Seconds from = (session.extent().to - length) * std::uniform_real_distribution()(random);
            const TimelineFrame frame = makeTimelineFrame(session, {from, from + length}, columns);
            QCOMPARE(frame.tracks.at(0).rows.size(), 3U);
            for (std::size_t depth = 0; depth < 3; ++depth) {
                const std::vector<TimelineBlock> &row = frame.tracks[0].rows[depth];
                QVERIFY(row.size() <= 2 * columns);
                std::vector<MergedSpan> truth(row.size());
                for (const RecordScript::Call &call : script.calls()) {
                    const Seconds end = script.endOf(call);
                    if (call.span.depth != depth || call.span.elapsed == 0) {
                        continue;
                    }
                    const auto block =
                        std::ranges::lower_bound(row, end, {}, [](const auto &each) { return each.whole.end; });
                    if (block != row.end() && block->whole.start < end) {
                        MergedSpan &sum = truth[block - row.begin()];
                        sum.busy += {static_cast<double>(call.span.elapsed)};
                        sum.longest = std::max(sum.longest, Cycles{static_cast<double>(call.span.elapsed)});
                    } else {
                        QVERIFY(!frame.range.contains(end));
                    }
                }
                for (std::size_t index = 0; index < row.size(); ++index) {
                    QCOMPARE(row[index].whole.busy, truth[index].busy);
                    QCOMPARE(row[index].whole.longest, truth[index].longest);
                }
            }
        }
        QCOMPARE(makeTimelineFrame(session, session.extent(), columns).tracks[0].rows[0].at(0).whole.count, 120'000U);
    }

    void marksPreemptedTimeOnTheVictimsOnly()
    {
        LoopBoard board;
        board.runSteadily(10);
        const Seconds start = board.run({.interrupt = 300, .otherTask = 200});
        const TimelineFrame frame = makeTimelineFrame(board.finish(), {start, start + Seconds(0.0009)}, 900);
        const TimelineTrack &main = trackNamed(frame, "Main");
        const auto preemptors = [&](const TimelineBlock &block) {
            QStringList names;
            for (const MergedSpan &run : block.preempted) {
                names.append(frame.session.counter(run.counter).name.c_str());
            }
            return names;
        };
        QCOMPARE(preemptors(main.rows.at(0).at(0)), QStringList({"logger", "can_irq"}));
        QCOMPARE(preemptors(main.rows.at(1).at(0)), QStringList{"logger"});
        QCOMPARE(preemptors(main.rows.at(1).at(1)), QStringList{"can_irq"});
        QCOMPARE(preemptors(trackNamed(frame, "can_irq").rows.at(0).at(0)), QStringList());
    }

    void showsLossesRebootsAndOpenSpans()
    {
        LoopBoard board;
        board.board().limitLink(4000);
        board.runSteadily(2000);
        board.board().reboot();
        PERF_START("stuck");
        board.board().idle(3'000'000);
        const Session session = board.finish();
        const TimelineFrame frame = makeTimelineFrame(session, session.extent(), 900);
        QVERIFY(!trackNamed(frame, "Lost spans").rows.at(0).empty());
        QCOMPARE(frame.values.reboots.size(), 1U);
        const TimelineBlock &last = trackNamed(frame, "Main").rows.at(0).back();
        QVERIFY(last.open);
        QCOMPARE(last.whole.counter, session.findCounter("stuck"));
    }

    void valuesAndLinesShareTheRuler()
    {
        RecordScript script;
        script.add(record::Value{script.key("speed", CounterKind::Value), 0, 1200});
        for (record::Ticks line = 0; line < 20'000; ++line) {
            script.wait(1000);
            script.frame();
            script.add(record::Log{.at = script.now(), .text = "line " + std::to_string(line)});
        }
        const Session session = sessionOf(script);
        const TimelineFrame near = makeTimelineFrame(session, {Seconds(7.0005), Seconds(7.0025)}, 900);
        QCOMPARE(near.values.series.at(0).points.at(0).mean, Cycles{1200});
        QCOMPARE(near.lines.size(), 2U);
        QCOMPARE(near.lines[0].text, "line 7000");
        QCOMPARE(near.lines[0].when.from, Seconds(7.001));
        QCOMPARE(makeTimelineFrame(session, session.extent(), 900).lines.at(0).count, 20'000U);
    }
};

CYCLESIGHT_SUITE(TimelineFrameTest);
#include "timeline_frame_test.moc"

#include "analysis/moments/inspection.h"
#include "analysis/spans/span_search.h"
#include "analysis/stats/range_totals.h"
#include "support/loop_board.h"
#include "support/record_script.h"
#include "support/suite.h"
#include "text/timeline_text.h"

#include <perf_rtos.h>

using namespace cyclesight;
using namespace cyclesight::test;

class InspectionTest : public QObject {
    Q_OBJECT

    static Inspection inspectLongest(const Session &session, const char *name)
    {
        return inspectSpan(session, longestSpan(session, session.findCounter(name).value(), session.extent()).value());
    }

    static QStringList described(const Session &session, const std::vector<SpanPart> &parts)
    {
        QStringList texts;
        for (const SpanPart &part : parts) {
            texts.append(QString("%1 %2").arg(session.counter(part.counter).name.c_str()).arg(part.time.count));
        }
        return texts;
    }

private slots:
    void namesNestedInterruptsAndTasksOfItsOwnCore()
    {
        LoopBoard loop;
        ScriptedBoard &board = loop.board();
        const perf_task worker = perf_task_create("worker", false);
        const perf_task other = perf_task_create("other", false);
        perf_task_switch(worker);
        PERF_START("job");
        board.advance(20);
        PERF_ISR_ENTER("outer_irq");
        board.advance(10);
        PERF_ISR_ENTER("inner_irq");
        board.advance(10);
        PERF_ISR_EXIT();
        board.advance(15);
        PERF_ISR_EXIT();
        board.span("step", 5);
        perf_task_switch(other);
        board.span("other_job", 20);
        perf_task_switch(worker);
        board.switchToCore(1);
        PERF_ISR_ENTER("far_irq");
        board.advance(20);
        PERF_ISR_EXIT();
        board.switchToCore(0);
        PERF_STOP("job");
        const Session session = loop.finish();

        const Inspection job = inspectLongest(session, "job");
        QCOMPARE(job.span.elapsed, Cycles{100});
        QCOMPARE(job.net.value, Cycles{45});
        QCOMPARE(job.self.value, Cycles{40});
        QCOMPARE(described(session, job.breakdown.children), QStringList{"step 5"});
        QCOMPARE(described(session, job.breakdown.others), QStringList({"outer_irq 25", "other 20", "inner_irq 10"}));
        QCOMPARE(job.breakdown.missingOthers, Cycles{});
        QCOMPARE(inspectLongest(session, "step").breakdown.parent, job.span);
        QCOMPARE(described(session, inspectLongest(session, "outer_irq").breakdown.others),
                 QStringList{"inner_irq 10"});
        QVERIFY(inspectLongest(session, "inner_irq").breakdown.others.empty());
    }

    void aSequenceHasItsStagesAndNoSelfTime()
    {
        LoopBoard loop;
        for (const std::uint64_t erase : {100, 100, 100, 100, 900}) {
            PERF_SEQUENCE_START("boot");
            loop.board().advance(30);
            PERF_STAGE("clocks");
            loop.board().advance(erase);
            PERF_STAGE("erase");
            PERF_SEQUENCE_STOP();
            loop.board().idle(5000);
        }
        const Session session = loop.finish();
        const Inspection boot = inspectLongest(session, "boot");
        QCOMPARE(boot.self.value, std::nullopt);
        QCOMPARE(described(session, boot.breakdown.children), QStringList({"boot/erase 900", "boot/clocks 30"}));
        QVERIFY(explanationText(session, boot.explanation).contains("it ran long in boot/erase"));
    }

    void eachOfVeryManyCountersHasItsOwnUsualTime()
    {
        constexpr std::uint32_t counters = 2 * histogramBatch + 1;
        RecordScript script;
        for (std::uint32_t index = 0; index < counters; ++index) {
            script.key("job" + std::to_string(index));
        }
        script.report();
        for (std::uint32_t index = 0; index < counters; ++index) {
            for (const record::Ticks ticks : {1U, 10 + index % 199, 250U}) {
                script.call("job" + std::to_string(index), ticks);
            }
        }
        script.report();
        const Session session = sessionOf(script);
        const Explainer explainer(session);
        for (std::uint32_t index = 0; index < counters; ++index) {
            QCOMPARE(explainer.usualOf(CounterId{index}), Cycles{10.0 + index % 199});
        }
    }

    void aSpikeHasARankAndATypicalCall()
    {
        LoopBoard board;
        board.runSteadily(500);
        board.run({.interrupt = 893});
        board.runSteadily(499);
        const Inspection spike = inspectLongest(board.finish(), "loop");
        QCOMPARE(spike.rank.value, 0.999);
        const std::vector<Span> typicalCall = spike.typicalCall.value().spans;
        QCOMPARE(typicalCall.size(), 3U);
        QCOMPARE(typicalCall.front().elapsed, Cycles{65});
        QVERIFY(abs(typicalCall.front().start - spike.span.start) < Seconds(1e-9));
    }

    void lostSpansDoNotStretchThePeriod()
    {
        LoopBoard board;
        board.board().limitLink(5000);
        for (int second = 0; second < 10; ++second) {
            board.runSteadily(999);
            board.run({.interrupt = 800});
        }
        const Session session = board.finish();
        const Periodicity periodicity = periodicityOf(session, session.findCounter("loop").value());
        QVERIFY(periodicity.periods > 100 && periodicity.periods < 5000);
        QCOMPARE(periodicity.period, (Figure<Cycles>{Cycles{1000}, true}));
        QCOMPARE(periodicity.longest.value, Cycles{1000});
    }
};

CYCLESIGHT_SUITE(InspectionTest);
#include "inspection_test.moc"

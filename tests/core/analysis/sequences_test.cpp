#include "analysis/system/sequences.h"
#include "support/record_script.h"
#include "support/simulated_kernel.h"
#include "support/suite.h"
#include "text/system_text.h"

#include <numeric>

using namespace cyclesight;
using namespace cyclesight::test;

class SequencesTest : public QObject {
    Q_OBJECT

    static QStringList stageNames(const Sequence &sequence)
    {
        QStringList names;
        std::ranges::transform(sequence.stages, std::back_inserter(names), &QString::fromStdString, &StageRow::name);
        return names;
    }

    static std::vector<Sequence> sequencesOf(const Session &session, const Scope &scope = {})
    {
        return makeSequences(session, makeTable(session, scope));
    }

private slots:
    void equalsBruteForceOverWholeRuns()
    {
        const SimulatedKernel kernel({.length = Seconds(10)});
        std::vector<SimulatedKernel::Call> runs;
        std::ranges::copy_if(kernel.calls(), std::back_inserter(runs),
                             [](const auto &call) { return call.name == "upload"; });
        runs = {runs.begin() + 3, runs.begin() + 20};
        const TimeRange range{runs.front().start(), runs.back().end() + Seconds(0.001)};
        const Sequence sequence = sequencesOf(kernel.session(), {range}).at(0);
        QCOMPARE(sequence.runs, Figure<std::uint64_t>{17});
        // The first run skipped "erase", which therefore has the highest id.
        QCOMPARE(stageNames(sequence), QStringList({"open", "erase", "write", "verify"}));
        for (const StageRow &stage : sequence.stages) {
            std::vector<double> deltas;
            double sinceStart = 0;
            for (const SimulatedKernel::Call &call : kernel.calls()) {
                if (call.name == "upload/" + stage.name && range.contains(call.end())) {
                    const record::Span &run = runs.at(deltas.size()).span;
                    sinceStart += static_cast<double>(call.span.end - (run.end - run.elapsed));
                    deltas.push_back(static_cast<double>(call.span.elapsed));
                }
            }
            QCOMPARE(stage.sinceStart.orZero().count, sinceStart / 17);
            QCOMPARE(stage.delta.orZero().count, std::reduce(deltas.begin(), deltas.end()) / 17);
            QCOMPARE(stage.max.orZero().count, std::ranges::max(deltas));
            QCOMPARE(stage.slowest, stage.name == "erase");
            QVERIFY(!stage.sinceStart.estimated);
        }
    }

    void aSkippedStageMakesLaterTimesEstimates()
    {
        const Sequence sequence = sequencesOf(SimulatedKernel({}).session()).at(0);
        QVERIFY(!sequence.stages.at(0).sinceStart.estimated);
        QVERIFY(sequence.stages.at(1).delta.estimated);
        QVERIFY(!sequence.stages.at(2).delta.estimated);
        QVERIFY(sequence.stages.at(2).sinceStart.estimated);
    }

    void theOrderComesFromAnyRunThatArrivedOrIsInDoubt()
    {
        const Session some = SimulatedKernel({.length = Seconds(30), .shareOfSpansSent = 0.4}).session();
        QCOMPARE(stageNames(sequencesOf(some).at(0)), QStringList({"open", "erase", "write", "verify"}));
        const Sequence blind = sequencesOf(SimulatedKernel({.shareOfSpansSent = 0}).session()).at(0);
        QVERIFY(blind.stages.at(1).sinceStart.estimated);
    }

    void namesMayHoldSlashesAndARunMayBeUnfinished()
    {
        RecordScript script;
        script.key("net", CounterKind::Sequence);
        script.key("net/join", CounterKind::Sequence);
        for (const auto &[name, ticks] : {std::pair("net/join/scan 2.4/5 GHz", 3000), {"net/join/dhcp", 1000}}) {
            script.key(name, CounterKind::Stage);
            script.call(name, ticks);
        }
        script.report();
        const Session session = sessionOf(script);
        const std::vector<Sequence> sequences = sequencesOf(session);
        QCOMPARE(sequenceSummary(sequences.at(0), session.rate(), TimeUnit::Time), "no run in this time range");
        QCOMPARE(stageNames(sequences.at(1)), QStringList({"scan 2.4/5 GHz", "dhcp"}));
        QCOMPARE(sequenceSummary(sequences.at(1), session.rate(), TimeUnit::Time),
                 "unfinished after 4.00 ms, slowest stage scan 2.4/5 GHz (75 %)");
    }
};

CYCLESIGHT_SUITE(SequencesTest);
#include "sequences_test.moc"

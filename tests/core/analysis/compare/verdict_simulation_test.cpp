#include "analysis/compare/run_comparison.h"
#include "support/simulated_run.h"
#include "support/suite.h"

using namespace cyclesight;
using namespace cyclesight::test;

Q_DECLARE_METATYPE(NoiseModel)

/// How often the verdicts are right, through the real session builder. CYCLESIGHT_SEED tries other seeds.
class VerdictSimulationTest : public QObject {
    Q_OBJECT

    static constexpr int pairs = 200;

    struct Score {
        int alarms = 0; ///< Pairs with any faster or slower.
        int covered = 0;
        std::map<Verdict, int> verdicts; ///< Of the first counter.
    };

    Score score(const Simulation &before, double ratio, int runs = 1)
    {
        Simulation after = before;
        after.counters.front().meanTicks *= ratio;
        Score result;
        for (int pair = 0; pair < pairs; ++pair) {
            const RunComparison comparison = compareRuns(side(before, runs), side(after, runs));
            result.alarms += comparison.count(Verdict::Slower) + comparison.count(Verdict::Faster) != 0 ? 1 : 0;
            const Judgement &judgement = comparison.find(before.counters.front().name)->judgement;
            ++result.verdicts[judgement.verdict];
            const RatioInterval interval = judgement.interval.value_or(RatioInterval{0, 0});
            result.covered += interval.low <= ratio && ratio <= interval.high ? 1 : 0;
        }
        qInfo("of %d pairs: %d faster or slower, %d same, %d intervals hold the truth", pairs, result.alarms,
              result.verdicts[Verdict::Same], result.covered);
        return result;
    }

    Runs side(const Simulation &simulation, int runs)
    {
        Runs result;
        for (int run = 0; run < runs; ++run) {
            result.push_back(measureRun("run", simulation.run(m_random)));
        }
        return result;
    }

    static Simulation ofCounters(int count, const NoiseModel &noise)
    {
        Simulation simulation;
        for (int index = 0; index < count; ++index) {
            simulation.counters.push_back({"counter" + std::to_string(index), 5000, noise});
        }
        return simulation;
    }

    std::mt19937 m_random;

private slots:
    void init() { m_random.seed(qEnvironmentVariable("CYCLESIGHT_SEED", "1").toUInt()); }

    void likePairsRaiseFewAlarms_data()
    {
        QTest::addColumn<NoiseModel>("noise");
        QTest::addColumn<bool>("spans");
        const std::map<std::string, NoiseModel> models{
            {"short memory", {.jitter = 0.03, .correlated = 0.08, .memory = 0.99, .walk = 0.02}},
            {"long memory", {.jitter = 0.06, .correlated = 0.04, .memory = 0.998}},
            {"random walk", {.jitter = 0.03, .correlated = 0.03, .memory = 0.9, .walk = 0.06}},
            {"warming up", {.jitter = 0.03, .correlated = 0.03, .memory = 0.95, .slope = 0.06}},
            {"swinging", {.jitter = 0.03, .correlated = 0.05, .memory = 0.95, .swing = 0.04, .betweenRuns = 0.01}}};
        for (const auto &[name, noise] : models) {
            QTest::addRow("%s, spans", name.c_str()) << noise << true;
            QTest::addRow("%s, reports alone", name.c_str()) << noise << false;
        }
    }
    void likePairsRaiseFewAlarms()
    {
        QFETCH(NoiseModel, noise);
        QFETCH(bool, spans);
        Simulation simulation = ofCounters(1, noise);
        simulation.sendsSpans = spans;
        QVERIFY(score(simulation, 1).alarms <= pairs / 20);
    }

    void manyCountersRaiseNoMoreAlarms()
    {
        Simulation simulation = ofCounters(12, {.jitter = 0.03, .correlated = 0.05, .memory = 0.998});
        simulation.sendsSpans = false;
        QVERIFY(score(simulation, 1).alarms <= pairs / 20);
    }

    void independentNoiseHidesNothing_data()
    {
        QTest::addColumn<double>("ratio");
        QTest::addColumn<bool>("spans");
        QTest::addColumn<int>("counters");
        for (const double ratio : {1.05, 0.95, 1.0}) {
            QTest::addRow("%g, spans", ratio) << ratio << true << 1;
            QTest::addRow("%g, reports alone", ratio) << ratio << false << 1;
        }
        QTest::addRow("1.05, among 8 counters") << 1.05 << true << 8;
    }
    void independentNoiseHidesNothing()
    {
        QFETCH(double, ratio);
        QFETCH(bool, spans);
        QFETCH(int, counters);
        Simulation simulation = ofCounters(counters, {.jitter = 0.06});
        simulation.sendsSpans = spans;
        Score result = score(simulation, ratio);
        const Verdict right = ratio > 1 ? Verdict::Slower : ratio < 1 ? Verdict::Faster : Verdict::Same;
        QVERIFY(result.verdicts[right] >= pairs * 19 / 20);
        QVERIFY(result.covered >= pairs * 19 / 20);
    }

    void severalRunsAllowForTheirSpread()
    {
        Simulation simulation = ofCounters(1, {.jitter = 0.02, .betweenRuns = 0.025});
        simulation.sendsSpans = false;
        simulation.calls = 1000;
        // One run a side cannot see this kind of noise, which is what makes it a test of several.
        QVERIFY(score(simulation, 1).alarms > pairs / 4);
        QVERIFY(score(simulation, 1, 4).alarms <= pairs / 20);
        QVERIFY(score(simulation, 1.12, 4).verdicts[Verdict::Slower] >= pairs * 19 / 20);
    }
};

CYCLESIGHT_SUITE(VerdictSimulationTest);
#include "verdict_simulation_test.moc"

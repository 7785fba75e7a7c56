#include "analysis/findings/warnings.h"
#include "decoders/probe/frame_decoder.h"
#include "store/write/session_builder.h"
#include "support/scripted_board.h"
#include "support/suite.h"

#include <random>

using namespace cyclesight;
using namespace cyclesight::test;

/// The real probe, a link that loses bytes, the real decoder and the store, against the durations that were scripted.
class LossyLinkTest : public QObject {
    Q_OBJECT

    struct Rig {
        static constexpr std::uint32_t hertz = 48'000'000;

        ScriptedBoard board{hertz};
        FrameDecoder decoder;
        SessionBuilder builder{{}, "board"};

        void deliver()
        {
            Records records;
            decoder.feed(board.takeBytes(), records);
            builder.add(records);
        }
        Session finish()
        {
            board.flush();
            deliver();
            return builder.finish();
        }
    };

    static std::uint64_t percentileOf(std::vector<std::uint64_t> ticks, std::size_t percent)
    {
        std::ranges::sort(ticks);
        return ticks.at((ticks.size() * percent + 99) / 100 - 1);
    }

private slots:
    void percentilesLieWithinTheirBounds_data()
    {
        QTest::addColumn<unsigned>("bytesPerSecond");
        QTest::addColumn<double>("lossPerCall");
        QTest::newRow("a fast link") << 1'000'000U << 0.0;
        QTest::newRow("a slow link") << 960U << 0.0;
        QTest::newRow("a fast link that loses bytes") << 1'000'000U << 0.02;
        QTest::newRow("a slow link that loses bytes") << 2400U << 0.005;
    }

    void percentilesLieWithinTheirBounds()
    {
        QFETCH(unsigned, bytesPerSecond);
        QFETCH(double, lossPerCall);
        Rig rig;
        rig.board.limitLink(bytesPerSecond);
        std::mt19937 random(bytesPerSecond);
        std::lognormal_distribution<double> spread(0, 0.25);
        std::map<std::string, std::vector<std::uint64_t>> truth;
        constexpr int calls = 12'000;
        for (int call = 0; call < calls; ++call) {
            // Bursts of slow calls overflow the ring between two polls.
            const bool inBurst = call % 4000 >= 3850;
            const std::string name = call % 3 == 0 ? "adc" : "packet";
            const double usual = name == "adc" ? 400 : inBurst ? 30'000 : 5000;
            rig.board.span(name, truth[name].emplace_back(static_cast<std::uint64_t>(usual * spread(random))));
            if (!inBurst) {
                rig.board.idle(Rig::hertz / 1000);
            }
            if (call > 1000 && call < calls - 1000 && std::bernoulli_distribution(lossPerCall)(random)) {
                rig.board.takeBytes();
            }
            rig.deliver();
        }
        const Session session = rig.finish();
        QCOMPARE(session.status().link.framesMissed != 0, lossPerCall != 0);
        const Table table = makeTable(session);
        QCOMPARE(table.rows.size(), 2);
        for (const CounterRow &row : table.rows) {
            QCOMPARE(row.calls, Figure<std::uint64_t>{truth[row.name].size()});
            for (const auto &[percent, estimate, bounds] :
                 {std::tuple(50U, row.p50, row.p50Bounds), std::tuple(99U, row.p99, row.p99Bounds)}) {
                const Cycles exact{static_cast<double>(percentileOf(truth[row.name], percent))};
                QVERIFY(bounds.low.value <= exact && exact <= bounds.high.value);
                QVERIFY(bounds.high.orZero() <= bounds.low.orZero() * 2);
                QVERIFY(std::abs(estimate.orZero() / exact - 1) < 0.2);
            }
        }
    }

    void aSecondInitLosesNoCalls()
    {
        Rig rig;
        for (const std::uint32_t hertz : {12'000'000U, 48'000'000U, 24'000'000U}) {
            PERF_InitHz(hertz);
            for (int call = 0; call < 330; ++call) {
                rig.board.span("work", hertz / 10'000);
                rig.board.idle(hertz / 1000);
            }
        }
        const Session session = rig.finish();
        const Table table = makeTable(session);
        QCOMPARE(table.rows.at(0).calls, Figure<std::uint64_t>{990});
        QCOMPARE(table.rate.microseconds(table.rows.at(0).max.orZero()), 100.0);
        const std::vector<Warning> warnings = makeWarnings(session, table);
        QVERIFY(std::ranges::any_of(warnings, &Warning::is<warning::InitRepeated>));
        QVERIFY(std::ranges::none_of(warnings, &Warning::is<warning::Rebooted>));
    }

    void aSpanAcrossASecondInitIsDoubtful()
    {
        Rig rig;
        rig.board.span("before", 1000);
        PERF_Start("across");
        rig.board.idle(1000);
        PERF_InitHz(Rig::hertz);
        rig.board.idle(1000);
        PERF_Stop("across");
        const Session session = rig.finish();
        for (const CounterRow &row : makeTable(session).rows) {
            QCOMPARE(row.calls, Figure<std::uint64_t>{1});
            QCOMPARE(row.max.estimated, row.name == "across");
        }
    }

    void aLeakedStartSpoilsNoOtherCounter()
    {
        Rig rig;
        // The probe notices the leak once its stack of open spans is full.
        constexpr std::uint64_t calls = 40 * PERF_MAX_DEPTH;
        for (std::uint64_t call = 0; call < calls; ++call) {
            rig.board.span("control", 5000);
            PERF_Start("parse");
            rig.board.advance(500);
            if (call % 20 != 19) {
                PERF_Stop("parse");
            }
            rig.board.idle(Rig::hertz / 1000);
        }
        const Table table = makeTable(rig.finish());
        QCOMPARE(table.rows.at(0).calls, Figure<std::uint64_t>{calls});
        QCOMPARE(table.rows.at(0).total, Figure<Cycles>{Cycles{5000 * calls}});
        QCOMPARE(table.rows.at(1).doubt, Doubt::StartsNotStopped);
    }
};

CYCLESIGHT_SUITE(LossyLinkTest);
#include "lossy_link_test.moc"

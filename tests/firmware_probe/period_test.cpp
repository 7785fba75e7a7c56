#include "firmware_probe/session_of_bytes.h"
#include "store/read/kernel_history.h"
#include "store/read/stream.h"
#include "support/scripted_board.h"
#include "support/suite.h"

#include <numeric>
#include <random>

namespace cyclesight::test {

/// PERF_SetPeriod, from the real probe to the session. A tick is a microsecond.
class PeriodTest : public QObject {
    Q_OBJECT

    static PeriodTotals periodsOf(const Session &session, const char *name)
    {
        return session.status().board->kernel.periods.at(session.findCounter(name).value());
    }

    static double deviationOf(const std::vector<double> &periods)
    {
        const auto count = static_cast<double>(periods.size());
        const double mean = std::reduce(periods.begin(), periods.end()) / count;
        double squares = 0;
        for (const double period : periods) {
            squares += (period - mean) * (period - mean);
        }
        return std::sqrt(squares / count);
    }

private slots:
    void theFiguresAreExactOnAnyLink_data()
    {
        QTest::addColumn<unsigned>("bytesPerSecond");
        QTest::newRow("fast") << 10'000'000U;
        QTest::newRow("saturated") << 1000U;
    }

    void theFiguresAreExactOnAnyLink()
    {
        QFETCH(unsigned, bytesPerSecond);
        ScriptedBoard board(1'000'000, 0xFFF0'0000);
        board.limitLink(bytesPerSecond);
        QCOMPARE(PERF_SetPeriod("loop", 1000, 50), 0);
        std::mt19937 random(1);
        std::vector<double> periods;
        for (int round = 0; round < 10'000; ++round) {
            const std::uint64_t work = 100 + random() % 50;
            const std::uint64_t period = round % 2500 == 2000 ? 1051 + round : 950 + random() % 101;
            board.span("loop", work);
            board.idle(period - work);
            periods.push_back(static_cast<double>(period));
        }
        board.span("loop", 100);
        board.flush();
        const Session session = sessionOfBytes(board.takeBytes());
        const PeriodTotals totals = periodsOf(session, "loop");
        QCOMPARE((QList<quint64>{totals.periods, totals.late}), (QList<quint64>{10'000, 4}));
        QCOMPARE(totals.sum.count, std::reduce(periods.begin(), periods.end()));
        QCOMPARE((QList{totals.min.count, totals.max.count}), (QList{950.0, std::ranges::max(periods)}));
        QCOMPARE(totals.jitter().value().count, deviationOf(periods));
        QCOMPARE(intervalsOf(session).totals().at(0).misses, 4);

        QList<double> lateBy;
        kernelEventsOf(session).forEach(TimeRange::always(), [&](const KernelEvent &event) {
            QVERIFY(event.kind == KernelEventKind::LateStart && event.task == CounterId{0});
            lateBy << event.lateBy.count;
        });
        QCOMPARE(lateBy, (QList<double>{2051, 4551, 7051, 9551}));

        auto next = periods.begin();
        for (const PeriodStep &step : periodSteps(session, CounterId{0}, TimeRange::always())) {
            const std::vector<double> own(next, next + static_cast<std::ptrdiff_t>(step.totals.periods));
            next += std::ssize(own);
            QCOMPARE((QList{step.totals.min.count, step.totals.max.count}),
                     (QList{std::ranges::min(own), std::ranges::max(own)}));
            QVERIFY(std::abs(step.totals.jitter().value().count - deviationOf(own)) < 1e-6);
        }
        QVERIFY(next == periods.end());
    }

    void aPauseAndANewPeriodMakeNoMiss()
    {
        ScriptedBoard board(1'000'000);
        const auto run = [&board](std::uint32_t period) {
            PERF_SetPeriod("irq", period, 0);
            for (int round = 0; round < 3; ++round) {
                PERF_ISR_ENTER("irq");
                PERF_ISR_EXIT();
                board.idle(period);
            }
            board.idle(50'000);
        };
        run(100);
        run(300);
        PERF_Init(1);
        run(500);
        run(0);
        board.flush();
        const PeriodTotals totals = periodsOf(sessionOfBytes(board.takeBytes()), "irq");
        QCOMPARE((QList<quint64>{totals.periods, totals.late}), (QList<quint64>{6, 0}));
        QCOMPARE(totals.jitter().value().count, deviationOf({100, 100, 300, 300, 500, 500}));
    }

    void aPeriodOfManyWrapsHasNoJitter()
    {
        ScriptedBoard board(1'000'000);
        PERF_SetPeriod("loop", 1000, 0);
        board.span("loop", 10);
        board.advance(10'000'000'000);
        board.span("loop", 10);
        board.flush();
        const PeriodTotals totals = periodsOf(sessionOfBytes(board.takeBytes()), "loop");
        QVERIFY(totals.max.count == 10'000'000'010 && totals.late == 1 && !totals.jitter());
    }

    void aPeriodWithoutRoomIsReported()
    {
        ScriptedBoard board;
        for (int counter = 0; counter < PERF_MAX_PERIODS; ++counter) {
            QCOMPARE(PERF_SetPeriod(std::to_string(counter).c_str(), 10, 1), 0);
        }
        QCOMPARE(PERF_SetPeriod("one more", 10, 1), -1);
        board.flush();
        QVERIFY(Received(board.takeBytes()).last<record::Health>().budgetRefused);
    }
};

CYCLESIGHT_SUITE(PeriodTest);

} // namespace cyclesight::test

#include "period_test.moc"

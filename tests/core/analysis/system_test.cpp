#include "analysis/system/system.h"
#include "support/simulated_kernel.h"
#include "support/suite.h"
#include "text/system_text.h"

#include <numeric>

using namespace cyclesight;
using namespace cyclesight::test;

class SystemTest : public QObject {
    Q_OBJECT

private slots:
    void tasksAndInterruptsFillTheCore()
    {
        const SimulatedKernel kernel({});
        const Session session = kernel.session();
        const std::vector<ContextRow> rows = makeContexts(makeTable(session));
        QCOMPARE(rows.size(), 6U);
        double shares = 0;
        for (const ContextRow &row : rows) {
            Cycles net;
            for (const SimulatedKernel::Call &call : kernel.calls()) {
                net += {call.name == row.name ? static_cast<double>(call.span.net) : 0};
            }
            QCOMPARE(row.run, Figure<Cycles>{net});
            QCOMPARE(row.idle, row.name == "IDLE");
            shares += row.share.orZero();
        }
        QCOMPARE(shares, 1.0);
        QCOMPARE(stackText(*std::ranges::find(rows, "network", &ContextRow::name)), "96 B");
        QCOMPARE(stackText(rows.back()), "–");
        QVERIFY(heapText(session).endsWith(" B, 2 failed allocations"));
    }

    void valuesEqualBruteForceInAnyRange()
    {
        const SimulatedKernel kernel({.length = Seconds(120), .shareOfSpansSent = 0});
        const Session session = kernel.session();
        std::mt19937 random(1);
        for (int round = 0; round < 60; ++round) {
            const TimeRange range = round == 0 ? TimeRange::always() : SimulatedKernel::randomRange(random, session);
            const std::vector<ValueRow> rows = makeValues(session, {range});
            QCOMPARE(rows.size(), 3U);
            QCOMPARE(rows[0].kind, CounterKind::Heap);
            for (const ValueRow &row : std::span(rows).subspan(1)) {
                std::vector<double> numbers;
                for (const SimulatedKernel::Point &point : kernel.points()) {
                    if (point.name == row.name && range.contains(point.at)) {
                        numbers.push_back(point.number);
                    }
                }
                QCOMPARE(row.readings, numbers.size());
                QCOMPARE(row.latest.value, numbers.empty() ? std::nullopt : std::optional(numbers.back()));
                if (!numbers.empty()) {
                    QCOMPARE(row.min, Figure<double>{std::ranges::min(numbers)});
                    QCOMPARE(row.max, Figure<double>{std::ranges::max(numbers)});
                    QCOMPARE(row.mean.orZero(), std::reduce(numbers.begin(), numbers.end()) / std::ssize(numbers));
                }
            }
        }
    }

    void readingsAreWordedAlikeEverywhere()
    {
        QCOMPARE(readingText({1498.26}), "1,498.3");
        QCOMPARE(readingText({-0.00125, true}), "~-0.00125");
        QCOMPARE(readingText({4294967295.0}), "4,294,967,295");
        QCOMPARE(readingText({12288.4}, CounterKind::Heap), "12,288 B");
        QCOMPARE(readingText({}), "–");
    }
};

CYCLESIGHT_SUITE(SystemTest);
#include "system_test.moc"

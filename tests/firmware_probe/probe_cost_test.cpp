#include "firmware_probe/probe_cost.h"
#include "support/suite.h"

namespace cyclesight::test {

#define AT_MOST(value, limit) QVERIFY2((value) <= (limit), qPrintable(QString::number(value)))

/// The limits of docs/probe-cost.md. These are counts, not timings, and repeat exactly.
class ProbeCostTest : public QObject {
    Q_OBJECT

private slots:
    void aPlainSpan()
    {
        const SpanCost one = measureSpans("cost", 1);
        const SpanCost many = measureSpans("cost", 32);
        AT_MOST(std::abs(one.instructions - many.instructions), 1); // The call sites differ.
        for (const SpanCost &cost : {one, many}) {
            AT_MOST(cost.instructions, 105);
            AT_MOST(cost.longestMasked, 60);
            AT_MOST(cost.wireBytes, 7.5);
            QCOMPARE(cost.spansLost, 0U);
        }
    }

    void withoutSpans() { AT_MOST(measureSpans("cost_without_spans", 32).instructions, 90); }

    void interruptsTasksAndMisses() { AT_MOST(measureRarePaths().longestMasked, 60); }

    void memory()
    {
        AT_MOST(flashBytes("size"), 4096);
        AT_MOST(ramBytesACounter(), 96);
    }
};

CYCLESIGHT_SUITE(ProbeCostTest);

} // namespace cyclesight::test

#include "probe_cost_test.moc"

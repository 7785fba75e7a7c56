#include "firmware_probe/probe_cost.h"
#include "support/suite.h"

namespace cyclesight::test {

#define AT_MOST(value, limit) QVERIFY2((value) <= (limit), qPrintable(QString::number(value)))

/// The limits of docs/probe-cost.md. These are counts, not timings, and repeat exactly.
class ProbeCostTest : public QObject {
    Q_OBJECT

    static void addLevels()
    {
        QTest::addColumn<QString>("level");
        for (const char *level : optimisationLevels) {
            QTest::newRow(level) << level;
        }
    }

    static void checkPollAndMask(const EventCost &cost)
    {
        AT_MOST(cost.longestMasked, 64);
        AT_MOST(cost.worstPoll, 5000);
        AT_MOST(cost.pollStack, 256);
        QCOMPARE(cost.spansLost, 0U);
    }

private slots:
    void aPlainSpan_data() { addLevels(); }

    void aPlainSpan()
    {
        QFETCH(QString, level);
        const EventCost one = measureEvents(level.toStdString(), CostEvent::SpanOfOneCounter);
        const EventCost many = measureEvents(level.toStdString(), CostEvent::Span);
        AT_MOST(std::abs(one.instructions - many.instructions), 1); // The call sites differ.
        for (const EventCost &cost : {one, many}) {
            AT_MOST(cost.instructions, 105);
            AT_MOST(cost.longestMasked, 60);
            AT_MOST(cost.wireBytes, 7.5);
            AT_MOST(cost.pollInstructions, 140);
            checkPollAndMask(cost);
        }
        AT_MOST(spanStackBytes(level.toStdString()), 128);
    }

    void everyOtherEvent_data() { addLevels(); }

    void everyOtherEvent()
    {
        QFETCH(QString, level);
        const double callSites = level == "Og" || level == "O0" ? 1.2 : 1;
        for (const auto &[event, limit] : {std::pair{CostEvent::Scope, 120},
                                           {CostEvent::Function, 120},
                                           {CostEvent::Interrupt, 150},
                                           {CostEvent::InterruptedSpan, 270},
                                           {CostEvent::TaskSwitch, 110},
                                           {CostEvent::TaskSwitchWithStates, 110}}) {
            const EventCost cost = measureEvents(level.toStdString(), event);
            AT_MOST(cost.instructions, limit * callSites);
            checkPollAndMask(cost);
        }
        checkPollAndMask(measureEvents(level.toStdString(), CostEvent::MissedBudget));
    }

    void kernelEvents_data() { addLevels(); }

    void kernelEvents()
    {
        QFETCH(QString, level);
        const KernelCosts costs = measureKernelEvents(level.toStdString());
        QCOMPARE(costs.instructions.size(), 8);
        for (const auto &[call, instructions] : costs.instructions) {
            QVERIFY2(instructions <= (level == "Og" || level == "O0" ? 70 * 1.2 : 70), call.c_str());
        }
        checkPollAndMask(costs.all);
        checkPollAndMask(measureEvents(level.toStdString(), CostEvent::SpanWithPeriod));
    }

    void withoutSpans() { AT_MOST(measureEvents("O2_without_spans", CostEvent::Span).instructions, 90); }

    void memory()
    {
        AT_MOST(ramBytes("size"), 7168);
        AT_MOST(flashBytes("size"), 7168);
        AT_MOST(ramBytes("size_kernel"), 10'240);
        AT_MOST(flashBytes("size_kernel"), 12'288);
        AT_MOST(ramBytes("size_tiny"), 1024);
        AT_MOST(flashBytes("size_tiny"), 3584);
        AT_MOST(ramBytesPerCounter(), 128);
    }
};

CYCLESIGHT_SUITE(ProbeCostTest);

} // namespace cyclesight::test

#include "probe_cost_test.moc"

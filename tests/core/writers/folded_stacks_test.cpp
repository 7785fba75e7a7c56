#include "support/record_script.h"
#include "support/simulated_kernel.h"
#include "support/suite.h"
#include "writers/figures/folded_stacks.h"

using namespace cyclesight;
using namespace cyclesight::test;

class FoldedStacksTest : public QObject {
    Q_OBJECT

    static QString foldedOf(const Session &session, const Scope &scope = {})
    {
        return QString::fromStdString(foldedStacks(makeCallTree(session, scope, makeTable(session, scope))));
    }

private slots:
    void equalsBruteForce()
    {
        const SimulatedKernel kernel({.seed = 9});
        const TimeRange range{Seconds(1.1), Seconds(3.7)};
        std::map<QString, qint64> expected;
        for (const SimulatedKernel::Call &call : kernel.calls()) {
            if (ownsTime(call.kind) && range.contains(call.end())) {
                QStringList stack;
                std::ranges::transform(call.stack, std::back_inserter(stack), &QString::fromStdString);
                stack.removeAll("interrupts");
                expected[stack.join(';')] += static_cast<qint64>(call.span.self);
            }
        }
        std::map<QString, qint64> written;
        for (const QString &line : foldedOf(kernel.session(), {range}).split('\n', Qt::SkipEmptyParts)) {
            written[line.section(' ', 0, -2)] = line.section(' ', -1).toLongLong();
        }
        QVERIFY(written == expected);
    }

    void aNameCannotBreakALine()
    {
        RecordScript script;
        script.call("a;b c", 10, [&] { script.call("two\nlines 电机", 0, [&] { script.call("leaf", 25); }); });
        script.report();
        QCOMPARE(foldedOf(sessionOf(script)), "a:b c 10\na:b c;two lines 电机;leaf 25\n");
    }
};

CYCLESIGHT_SUITE(FoldedStacksTest);
#include "folded_stacks_test.moc"

#include "capture/open_file.h"
#include "support/record_script.h"
#include "support/scratch_folder.h"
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
        std::map<std::string, qint64> unmarked;
        for (const SimulatedKernel::Call &call : kernel.calls()) {
            if (ownsTime(call.kind) && range.contains(call.end())) {
                QStringList stack;
                std::ranges::transform(call.stack, std::back_inserter(stack), &QString::fromStdString);
                stack.removeAll("interrupts");
                expected[stack.join(';')] += static_cast<qint64>(call.span.self);
                unmarked[call.stack.front()] -= static_cast<qint64>(call.span.self);
            } else if (call.kind == CounterKind::Task && call.name != "IDLE" && range.contains(call.end())) {
                unmarked[call.name] += static_cast<qint64>(call.span.net);
            }
        }
        for (const auto &[task, cycles] : unmarked) {
            if (cycles > 0) {
                expected[QString::fromStdString(task) + ";unmarked"] = cycles;
            }
        }
        std::map<QString, qint64> written;
        for (const QString &line : foldedOf(kernel.session(), {range}).split('\n', Qt::SkipEmptyParts)) {
            written[line.section(' ', 0, -2)] = line.section(' ', -1).toLongLong();
        }
        QVERIFY(written == expected);
    }

    void aStackIsWholeOrHasAWarning_data()
    {
        QTest::addColumn<int>("depth");
        QTest::addColumn<bool>("recursive");
        for (const int depth : {256, 257, 300}) {
            QTest::addRow("%d functions", depth) << depth << false;
            QTest::addRow("%d recursive calls", depth) << depth << true;
        }
    }
    void aStackIsWholeOrHasAWarning()
    {
        QFETCH(int, depth);
        QFETCH(bool, recursive);
        QStringList events;
        for (int level = 0; level < depth; ++level) {
            events.append(QString(R"({"ph":"X","pid":1,"tid":1,"name":"f%1","ts":%2,"dur":%3})")
                              .arg(recursive ? 0 : level)
                              .arg(level)
                              .arg(2 * (depth - level)));
        }
        const ScratchFolder folder;
        const QString trace = folder.write("deep.json", '[' + events.join(',').toUtf8() + ']');
        const Session session = openFile(trace.toStdString(), {});
        const QString warning = saveFoldedStacks(session, {}, folder.path("deep.folded").toStdString());

        qsizetype deepest = 0;
        qint64 nanoseconds = 0;
        for (const QString &line : QString(folder.read("deep.folded")).split('\n', Qt::SkipEmptyParts)) {
            deepest = std::max(deepest, line.count(';') + 1);
            nanoseconds += line.section(' ', -1).toLongLong();
        }
        QCOMPARE(nanoseconds, 2000 * depth);
        QCOMPARE(deepest, 256);
        QCOMPARE(warning.contains("nested more than 256 deep"), depth > 256);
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

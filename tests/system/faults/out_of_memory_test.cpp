#include "support/program.h"
#include "support/scratch_folder.h"
#include "support/suite.h"

#include <sys/resource.h>

namespace cyclesight::test {

class OutOfMemoryTest : public QObject {
    Q_OBJECT

    static constexpr qsizetype memoryBytes = 48 << 20;

    static Outcome statsWithLittleMemory(const QByteArray &trace)
    {
        const ScratchFolder folder;
        Program program;
        program.process().setChildProcessModifier([] {
            const rlimit limit{memoryBytes, memoryBytes};
            ::setrlimit(RLIMIT_DATA, &limit);
        });
        program.start({"stats", folder.write("trace.json", trace)});
        return program.finish();
    }

    static QByteArray instantNamed(qsizetype length)
    {
        return "{\"ph\":\"i\",\"ts\":1,\"name\":\"" + QByteArray(length, 'a') + "\"},";
    }

private slots:
    void aSmallInputFits()
    {
        QCOMPARE(statsWithLittleMemory("[{\"ph\":\"X\",\"name\":\"a\",\"ts\":1,\"dur\":2}]").status, 0);
    }

    void aLargeInputGetsAClearMessage_data()
    {
        QTest::addColumn<int>("events");
        QTest::newRow("many events") << 1000;
        QTest::newRow("one long text") << 1;
    }

    void aLargeInputGetsAClearMessage()
    {
        QFETCH(int, events);
        const Outcome outcome = statsWithLittleMemory('[' + instantNamed(memoryBytes / events).repeated(events) + ']');
        QCOMPARE(outcome.status, 3);
        QVERIFY2(outcome.errors.contains("There is not enough memory."), qPrintable(outcome.errors));
    }
};

CYCLESIGHT_SUITE(OutOfMemoryTest);

} // namespace cyclesight::test

#include "out_of_memory_test.moc"

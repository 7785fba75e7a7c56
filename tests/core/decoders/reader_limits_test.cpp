#include "decoders/console/report_converter.h"
#include "impossible_figure.h"
#include "opened_text.h"
#include "store/write/session_builder.h"
#include "support/scratch_folder.h"
#include "support/suite.h"

namespace cyclesight::test {

/// Inputs that could cost far more than their size are read correctly or refused. linear_work_test counts their cost.
class ReaderLimitsTest : public QObject {
    Q_OBJECT

    /// The form so many times, with a running number for its #.
    static QByteArray numbered(const QByteArray &form, int count)
    {
        QByteArray text;
        for (int number = 0; number < count; ++number) {
            text += QByteArray(form).replace('#', QByteArray::number(number));
        }
        return text;
    }

    static QString refusalOfTrace(QByteArray events)
    {
        return OpenedText('[' + events.replace('\'', '"') + ']').refusal;
    }

    const QByteArray m_heading = "Name,CallCount,TotalCycles,AvgCycles,MinCycles,MaxCycles,AvgTimeUs\n";

private slots:
    void aReportOfVeryManyRowsIsOneReport()
    {
        constexpr int rows = 100'000;
        console::ReportConverter converter;
        Records records;
        for (int row = 0; row < rows; ++row) {
            converter.add(console::CounterFigures{QString::number(row), 1, 5, 5, 5}, std::nullopt, records);
        }
        for (int row = 0; row < rows; ++row) {
            converter.add(console::TaskFigures{QString::number(row), 5}, std::nullopt, records);
        }
        converter.flush(records);
        const auto count = [&records]<typename Type>(const Type &) {
            return std::ranges::count_if(records,
                                         [](const Record &each) { return std::holds_alternative<Type>(each); });
        };
        QCOMPARE(count(record::Report{}), 2 * rows);
        // The boot, the counters and the tasks.
        QCOMPARE(count(record::Frame{}), 3);
    }

    void aVeryWideHeadingCostsItsRowsNothing()
    {
        const OpenedText log(m_heading.chopped(1).replace("AvgCycles", "x") + QByteArray(",x").repeated(100'000) +
                             '\n' + QByteArray("a,b,c,d\n").repeated(10'000) + "pid,2,10,5,4,6\n");
        QCOMPARE(log.row("pid").total.orZero(), Cycles{10});
    }

    void spacesInAStageTableAreReadOnce()
    {
        const QByteArray spaces(650, ' ');
        const QByteArray rows = "step 1 us 2 us\n" + spaces + 'a' + spaces + '1' + spaces + "x\n";
        QCOMPARE(OpenedText("Profiling \"boot\" sequence:\n" + rows.repeated(1000)).row("boot/step").calls.orZero(),
                 1000);
    }

    void aJsonNameIsNotFollowedForEver()
    {
        const OpenedText log("{\"performance_report\": {\n" + QByteArray("\"name\":\"x,").repeated(50'000) + '\n' +
                             m_heading + "pid,2,10,5,4,6,1\n");
        QCOMPARE(log.row("pid").calls.orZero(), 2);
    }

    void aLongNameIsNotRepeatedForEveryStage()
    {
        const auto table = [](qsizetype length) {
            return OpenedText("Profiling \"" + QByteArray(length, 'a') + "\" sequence:\nstep 1 us 1 us\n");
        };
        QCOMPARE(table(200).table.rows.size(), 2);
        QVERIFY(table(201).refusal.contains("longer than 200 characters"));
    }

    void aPrintedNumberThatDoesNotFitIsNotTakenForAnother()
    {
        const QByteArray huge(25, '9');
        const QByteArray title = "Performance report: 1000.00 us at 100000000 Hz\n";
        QVERIFY(OpenedText(title + "pid 5 100 " + huge + " 110 1.00 5.0 0\n").refusal.contains("left out"));
        QVERIFY(OpenedText(title + "pid 5 100 90 110 1.00 5.0 " + huge + '\n').refusal.contains("left out"));
        QCOMPARE(impossibleFigure(OpenedText(title + "pid 5 100 90 110 1.00 " + huge + ".0 0\n").session), "");

        const QByteArray stages = "Profiling \"boot\" sequence:\nstep 1 s ";
        const OpenedText endless(stages + huge + " s\n" + stages + "2 s\n");
        QVERIFY(endless.warnings.contains("no clock could count"));
        QCOMPARE(endless.microseconds(endless.row("boot").total), 2e6);
        QVERIFY(!OpenedText(m_heading + "pid,1,0,0,0,0,1\n" + stages + "2 s\n").warnings.contains("0 MHz"));
    }

    void aLiveBoardThatClaimsAnyAgeLeavesASessionThatOpens()
    {
        const ScratchFolder folder;
        const std::filesystem::path file = folder.path("old.cys").toStdString();
        SessionBuilder builder(file, "port");
        const SessionBuilder::WallTime arrival{std::chrono::hours(500'000)};
        builder.add({record::Frame{.first = true, .sentAt = record::Ticks{1} << 60}, record::DeviceInfo{.clockHz = 1}},
                    arrival);
        QVERIFY(!builder.finish().wallClock({}));
        QCOMPARE(impossibleFigure(openSession(file)), "");
    }

    void aTraceThatNoSessionCanHoldIsRefused()
    {
        QVERIFY(refusalOfTrace("{'ph':'X','ts':-3999999999999999,'dur':1},"
                               "{'ph':'X','ts':3999999999999999,'dur':3999999999999999}")
                    .contains("more than 70 years apart"));
        QCOMPARE(refusalOfTrace("{'ph':'X','ts':0,'dur':1},{'ph':'X','ts':1800000000000000,'dur':1}"), "");
    }

    void namesJoinedFromALongPartAreBounded()
    {
        const QByteArray part(60'000, 'a');
        QVERIFY(refusalOfTrace("{'ph':'C','ts':1,'name':'" + part + "','args':{" + numbered("'#':1,", 1200) + "}}")
                    .contains("more than 64 MiB"));
        QVERIFY(refusalOfTrace("{'ph':'X','pid':2,'ts':1,'dur':1},{'ph':'M','name':'process_name','args':{'name':'" +
                               part + "'}}," + numbered("{'ph':'X','tid':#,'ts':1,'dur':1},", 1200))
                    .contains("more than 64 MiB"));
    }
};

CYCLESIGHT_SUITE(ReaderLimitsTest);

} // namespace cyclesight::test

#include "reader_limits_test.moc"

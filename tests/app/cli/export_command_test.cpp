#include "support/program.h"
#include "support/sample_firmware.h"
#include "support/scratch_folder.h"
#include "support/suite.h"

#include <QImage>
#include <QRegularExpression>
#include <QXmlStreamReader>

#include <sys/resource.h>

namespace cyclesight::test {

class ExportCommandTest : public QObject {
    Q_OBJECT

    ScratchFolder m_inputs;
    QString m_session;

private slots:
    void initTestCase()
    {
        m_session = m_inputs.path("run.cys");
        QCOMPARE(runProgram({"export", m_inputs.write("raw", sampleCapture(2000)), "-o", m_session}).status, 0);
    }

    void reportShowsTheFiguresOfStats()
    {
        const ScratchFolder folder;
        const Outcome outcome = runProgram({"export", m_session, "-o", folder.path("Report.HTML"), "--to", "1.5"});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.errors, "");
        const QString page = folder.read("Report.HTML");
        QVERIFY(!page.contains("Queue<int>"));
        QVERIFY(!page.contains(m_inputs.path()));

        const QStringList lines = QString(runProgram({"stats", m_session, "--to", "1.5"}).output).split('\n');
        const QStringList cells = lines.filter("motor/fir").value(0).split(QRegularExpression("  +"));
        QCOMPARE(cells.mid(0, 4), QStringList({"motor/fir", "30 %", "1,500", "450 ms"}));
        const QString row = page.split("<tr").filter(QRegularExpression("^((?!</tr>)[\\s\\S])*motor/fir")).value(1);
        for (const QString &cell : cells) {
            QVERIFY2(row.section("</tr>", 0, 0).contains(cell), qPrintable(cell));
        }
    }

    void drawsEachChart_data()
    {
        QTest::addColumn<QString>("chart");
        for (const char *chart : {"history", "pie", "bars", "range", "histogram"}) {
            QTest::newRow(chart) << chart;
        }
    }

    void drawsEachChart()
    {
        QFETCH(QString, chart);
        const ScratchFolder folder;
        QCOMPARE(runProgram({"export", m_session, "-o", folder.path("chart.svg"), "--chart", chart}).status, 0);
        QXmlStreamReader svg(folder.read("chart.svg"));
        svg.readNextStartElement();
        QVERIFY(svg.readElementText(QXmlStreamReader::IncludeChildElements).contains("motor/fir"));
        QVERIFY(!svg.hasError());
    }

    void drawsAtTheChosenSizeAndTheme()
    {
        const ScratchFolder folder;
        const QString file = folder.path("chart.png");
        const QStringList options = {"--size", "640x360", "--dark", "--counters", "loop", formulaName};
        QCOMPARE(runProgram(QStringList{"export", m_session, "-o", file} + options).status, 0);
        const QImage image(file);
        QCOMPARE(image.size(), QSize(640, 360));
        QVERIFY(image.pixelColor(2, 180).lightness() < 100);
    }

    void overwritesWithTheTableOfStats()
    {
        const ScratchFolder folder;
        QCOMPARE(runProgram({"export", m_session, "-o", folder.write("table.csv", QByteArray(9000, 'x'))}).status, 0);
        QCOMPARE(folder.read("table.csv"), runProgram({"stats", m_session, "--format", "csv"}).output);
    }

    void neverDestroysItsInput()
    {
        const ScratchFolder folder;
        const QString raw = folder.write("raw.csv", sampleCapture(10));
        QVERIFY(QFile::link(raw, folder.path("link.html")));
        QCOMPARE(runProgram({"export", raw, "-o", raw}).status, 2);
        QCOMPARE(runProgram({"export", raw, "-o", folder.path("link.html")}).status, 2);
        Program redirected;
        redirected.process().setStandardInputFile(raw);
        redirected.start({"export", "-", "-o", raw});
        QCOMPARE(redirected.finish().status, 2);
        QCOMPARE(folder.read("raw.csv"), sampleCapture(10));
    }

    void leavesTheOldFileWhenTheDiskIsFull_data()
    {
        QTest::addColumn<QString>("name");
        for (const char *name : {"out.html", "out.png", "out.svg", "out.csv", "out.json", "out.cys"}) {
            QTest::newRow(name) << name;
        }
    }

    void leavesTheOldFileWhenTheDiskIsFull()
    {
        QFETCH(QString, name);
        const ScratchFolder folder;
        Program program;
        program.process().setChildProcessModifier([] {
            const rlimit limit{300, 300};
            ::setrlimit(RLIMIT_FSIZE, &limit);
        });
        program.start({"export", m_session, "-o", folder.write(name, "precious")});
        const Outcome outcome = program.finish();
        QCOMPARE(outcome.status, 3);
        QVERIFY2(outcome.errors.contains(name), qPrintable(outcome.errors));
        QCOMPARE(folder.read(name), "precious");
        QCOMPARE(folder.names(), QStringList{name});
    }

    void checksTheOutputBeforeListening()
    {
        const Outcome outcome = runProgram({"export", "demo", "--duration", "1000", "-o", m_inputs.path("no/a.csv")});
        QCOMPARE(outcome.status, 3);
        QVERIFY(outcome.errors.contains("does not exist"));
    }

    void keepsTheSizesOfTheElfInASessionAndLeavesTheInputAlone()
    {
        const ScratchFolder folder;
        const QString elf = CYCLESIGHT_BINARY_DIR "/bin/cyclesight-demo";
        const QByteArray sizes = runProgram({"size", elf, "--format", "csv"}).output;
        QVERIFY(!sizes.isEmpty());
        const QString raw = folder.write("run.bin", sampleCapture(100));
        const QString plain = folder.path("plain.cys");
        QCOMPARE(runProgram({"export", raw, "-o", plain}).status, 0);
        const QByteArray plainBytes = folder.read("plain.cys");
        for (const QStringList &input : {QStringList{raw}, QStringList{raw, "--to", "0.05"}, QStringList{plain}}) {
            const QString sized = folder.path("sized.cys");
            QCOMPARE(runProgram(QStringList{"export", "--elf", elf, "-o", sized} + input).status, 0);
            QCOMPARE(runProgram({"size", sized, "--format", "csv"}).output, sizes);
        }
        QCOMPARE(folder.read("plain.cys"), plainBytes);
    }
};

CYCLESIGHT_SUITE(ExportCommandTest);

} // namespace cyclesight::test

#include "export_command_test.moc"

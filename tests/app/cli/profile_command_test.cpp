#include "support/profiled_firmware.h"
#include "support/program.h"
#include "support/suite.h"

#include <QJsonArray>

namespace cyclesight::test {

class ProfileCommandTest : public QObject {
    Q_OBJECT

    const ProfiledFirmware m_firmware;
    QString m_named;
    QString m_bare;

    static QJsonObject hottest(const QStringList &arguments, const QString &list = "functions")
    {
        return runProgram(QStringList{"profile", "--format", "json"} + arguments).json()[list][0].toObject();
    }

private slots:
    void initTestCase()
    {
        for (const bool withSymbols : {true, false}) {
            RecordScript script;
            m_firmware.runUsualWork(script);
            script.add(record::Sampling{.lost = 70});
            (withSymbols ? m_named : m_bare) =
                m_firmware.save(script, withSymbols ? "named.cys" : "bare.cys", withSymbols);
        }
    }

    void printsEachFormat()
    {
        const QJsonObject json = runProgram({"profile", m_named, "--format", "json"}).json();
        QCOMPARE(json["samples"], 1000);
        QCOMPARE(json["samples_lost"], 70);
        QCOMPARE(json["warnings"].toArray().size(), 1);
        const QJsonValue fir = json["functions"][0];
        QCOMPARE(fir["name"], "fir");
        QCOMPARE(fir["file"], m_firmware.folder().path("motor.c"));
        QCOMPARE(fir["line"], ProfiledFirmware::firDefinition);
        QCOMPARE(fir["self_samples"], 300);
        QCOMPARE(fir["self_share"], 0.3);
        QCOMPARE(fir["total_share"], 0.5);
        QCOMPARE(hottest({m_named, "--by", "file"}, "files")["self_share"], 0.75);
        QCOMPARE(hottest({m_named, "--by", "line", "--from", "0.06", "--to", "0.1"}, "lines")["line"],
                 ProfiledFirmware::scaleLine);

        const QString table = QString(runProgram({"profile", m_named}).output).simplified();
        QVERIFY2(table.contains("fir motor.c:4 30.0 % ±2.8 50.0 % ±3.1 300"), qPrintable(table));
        QVERIFY(table.contains("IRQ 5 10.0 %") && table.contains("Software floating point"));
        QVERIFY2(table.contains("Task or interrupt Share main loop 90.0 %"), qPrintable(table));
        QVERIFY(runProgram({"profile", m_named, "--format", "csv"})
                    .output.startsWith(
                        "name,file,line,self_samples,self_share,total_share,self_margin,total_margin\n\"fir\""));
        QVERIFY(runProgram({"profile", m_named, "--format", "folded"}).output.contains(";main;walk;walk;walk 150\n"));
        QVERIFY(QString(runProgram({"profile", m_named, "--function", "fir"}).output)
                    .simplified()
                    .endsWith("Called by control 50.0 % Calls scale 20.0 %"));
        const QString leaf = QString(runProgram({"profile", m_named, "--function", "scale"}).output).simplified();
        QVERIFY2(leaf.endsWith("Called by fir 20.0 %"), qPrintable(leaf));
    }

    void filters()
    {
        QCOMPARE(hottest({m_named, "--task", "IRQ 5"})["self_share"], 1);
        QCOMPARE(hottest({m_named, "--counter", "step"})["self_share"], 0.6);
        const Outcome misspelt = runProgram({"profile", m_named, "--task", "IRQ 6"});
        QCOMPARE(misspelt.status, 2);
        QVERIFY(misspelt.errors.contains("Did you mean \"IRQ 5\"?"));
    }

    void takesTheElfAfterwardsAndKeepsItInACopy()
    {
        const Outcome bare = runProgram({"profile", m_bare});
        QCOMPARE(bare.status, 0);
        QVERIFY(bare.output.contains("0x0000") && bare.errors.contains("--elf"));
        QCOMPARE(hottest({m_bare, "--elf", m_firmware.elf()})["name"], "fir");

        const QString copy = m_firmware.folder().path("copy.cys");
        const Outcome exported = runProgram({"export", m_bare, "--elf", m_firmware.elf(), "-o", copy});
        QVERIFY(exported.status == 0 && !exported.errors.contains("no effect"));
        QCOMPARE(hottest({copy})["name"], "fir");
        QVERIFY(hottest({m_bare})["name"].toString().startsWith("0x"));
    }

    void refusesAnotherBuild()
    {
        const ProfiledFirmware other("-O0");
        const QString copy = other.folder().path("copy.cys");
        for (const QStringList &command : {QStringList{"profile"}, QStringList{"export", "-o", copy}}) {
            const Outcome outcome = runProgram(command + QStringList{m_named, "--elf", other.elf()});
            QCOMPARE(outcome.status, 3);
            QVERIFY(outcome.output.isEmpty() && outcome.errors.contains("motor.elf is from another build"));
        }
        QVERIFY(!QFile::exists(copy));
    }

    void comparesTheFunctionsOfTwoBuilds()
    {
        const ProfiledFirmware rebuilt("-O0");
        const auto record = [](const ProfiledFirmware &firmware, int fir, bool withSymbols) {
            RecordScript script;
            firmware.run(script, "main control fir", fir);
            firmware.run(script, "main walk", 1000 - fir);
            return firmware.save(script, "side.cys", withSymbols);
        };
        const QStringList compare{"compare", record(m_firmware, 200, true), record(rebuilt, 600, false)};
        const Outcome unnamed = runProgram(compare);
        QVERIFY(unnamed.status == 3 && unnamed.errors.contains("The functions are not compared"));

        const QString report = rebuilt.folder().path("report.html");
        const Outcome table = runProgram(compare + QStringList{"--elf", rebuilt.elf(), "-o", report});
        QCOMPARE(table.status, 0);
        QVERIFY(QString(table.output).simplified().contains("fir grew 20.0 % 60.0 % +40.0"));
        QVERIFY(rebuilt.folder().read("report.html").contains("shrank"));
        const QJsonObject json = runProgram(compare + QStringList{"--elf", rebuilt.elf(), "--format", "json"}).json();
        QCOMPARE(json["functions"][1]["verdict"], "shrank");
        QCOMPARE(json["functions"][1]["self_share_after"], 0.4);
    }

    void theReportHasTheHotSpots()
    {
        QCOMPARE(runProgram({"export", m_named, "-o", m_firmware.folder().path("report.html")}).status, 0);
        const QByteArray html = m_firmware.folder().read("report.html");
        for (const char *text : {"Hot spots", "fir takes 30", "motor.c:3", "Flame graph of samples"}) {
            QVERIFY2(html.contains(text), text);
        }
    }

    void saysHowToGetSamples()
    {
        RecordScript script;
        script.call("step", 10);
        const Outcome outcome = runProgram({"profile", m_firmware.save(script, "spans.cys")});
        QCOMPARE(outcome.status, 3);
        QVERIFY(outcome.errors.contains("PERF_DEFINE_SAMPLER"));
    }
};

CYCLESIGHT_SUITE(ProfileCommandTest);

} // namespace cyclesight::test

#include "profile_command_test.moc"

#include "analysis/system/console.h"
#include "analysis/system/system.h"
#include "capture/open_file.h"
#include "platform/paths.h"
#include "releases/json_fields.h"
#include "store/attachments/attached_firmware.h"
#include "store/attachments/bookmarks.h"
#include "store/read/stream.h"
#include "support/every_answer.h"
#include "support/program.h"
#include "support/scratch_folder.h"
#include "support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace cyclesight::test {
namespace {

constexpr const char *keptFolder = CYCLESIGHT_SOURCE_DIR "/tests/releases/0.1/";

struct ExpectedCounter {
    const char *name;
    qint64 calls;
    qint64 total;
    qint64 min;
    qint64 max;
    std::optional<qint64> net;
    std::optional<qint64> self;
};

ExpectedCounter calledOnce(const char *name, qint64 ticks)
{
    return {name, 1, ticks, ticks, ticks, ticks, ticks};
}

/// From firmware.c, in ticks. Its rounds are 0 to 19, and then 0 and 1 again.
std::vector<ExpectedCounter> expectedCounters()
{
    constexpr qint64 rounds = 22;
    constexpr qint64 growth = 10 * (19 * 20 / 2 + 1);
    return {{"control", rounds, rounds * 1000 + growth, 1000, 1190, rounds * 900 + growth, rounds * 300 + growth},
            {"dsp/fir", rounds, rounds * 700, 700, 700, rounds * 600, rounds * 600},
            {"uart_irq", rounds, rounds * 100, 100, 100, rounds * 100, rounds * 100},
            {"wake", rounds, rounds * 500, 500, 500},
            {"update", 1, 4050, 4050, 4050},
            {"update/erase", 1, 3000, 3000, 3000},
            {"update/write", 1, 1000, 1000, 1000},
            calledOnce("scoped_function", 11),
            calledOnce("marked_function", 12),
            calledOnce("word", 13),
            calledOnce("named", 14),
            calledOnce("measured", 15),
            calledOnce("block", 16),
            calledOnce("code", 17),
            calledOnce("at run time", 18),
            calledOnce("early", 60),
            calledOnce("radio", 70)};
}

QJsonValue jsonOf(std::optional<qint64> number)
{
    return number ? QJsonValue(*number) : QJsonValue();
}

} // namespace

class Release01Test : public QObject {
    Q_OBJECT

    /// Opening a session may write to it, so tests use a copy.
    QString kept(const QString &name) const
    {
        QString copy = m_folder.path(name.section(u'/', -1));
        QFile::copy(keptFolder + name, copy);
        return copy;
    }

    /// Its wire, or nothing if it failed.
    QString run(const QString &variant) const
    {
        QProcess firmware;
        firmware.start(CYCLESIGHT_BINARY_DIR "/tests/bin/release_0_1_" + variant,
                       {m_folder.path(variant + ".bin"), m_folder.path(variant + "-desktop.bin")});
        if (!firmware.waitForFinished(120'000) || firmware.exitStatus() != QProcess::NormalExit ||
            firmware.exitCode() != 0) {
            qWarning() << firmware.readAllStandardError();
            return {};
        }
        return m_folder.path(variant + ".bin");
    }

    ScratchFolder m_folder;

private slots:
    void givesTheFiguresOfItsScript_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<bool>("spans");
        QTest::newRow("kept capture") << kept("capture.bin") << true;
        QTest::newRow("kept session") << kept("session.cys") << true;
        QTest::newRow("capture of release 0.2") << kept("../0.2/markers.bin") << true;
        QTest::newRow("session of release 0.2") << kept("../0.2/markers.cys") << true;
        QTest::newRow("firmware as C") << run("c") << true;
        QTest::newRow("firmware as C++, with a port") << run("cpp") << true;
        QTest::newRow("firmware without spans") << run("no_spans") << false;
    }

    void givesTheFiguresOfItsScript()
    {
        QFETCH(QString, file);
        QFETCH(bool, spans);
        const QJsonObject stats = runProgram({"stats", file, "--format", "json"}).json();
        QCOMPARE(stats["clock_hz"].toInteger(), 2'000'000);
        QCOMPARE(stats["boots"].toInteger(), 3);
        QCOMPARE(stats["frames_damaged"], QJsonValue(0));
        for (const ExpectedCounter &expected : expectedCounters()) {
            const QJsonObject counter = counterNamed(stats, expected.name);
            QCOMPARE(counter["name"], expected.name);
            QCOMPARE(counter["calls"].toInteger(), expected.calls);
            QCOMPARE(counter["spans_received"].toInteger(), spans ? expected.calls : 0);
            QCOMPARE(counter["total_us"].toDouble(), static_cast<double>(expected.total) / 2);
            QCOMPARE(counter["min_cycles"].toInteger(), expected.min);
            QCOMPARE(counter["max_cycles"].toInteger(), expected.max);
            QCOMPARE(counter["net_cycles"], jsonOf(expected.net));
            QCOMPARE(counter["self_cycles"], jsonOf(expected.self));
        }
        QCOMPARE(counterNamed(stats, "control")["budget_misses"].toInteger(), 4);
        QCOMPARE(counterNamed(stats, "control")["cores"], QJsonValue(QJsonArray{0}));
        QCOMPARE(counterNamed(stats, "radio")["cores"], QJsonValue(QJsonArray{1}));
        const QString table = QString(runProgram({"stats", file}).output).simplified();
        QVERIFY2(table.startsWith("Counter Core Share") && table.contains(" radio 1 "), qPrintable(table));
        const QJsonObject logger = stats["tasks"][0].toObject();
        QCOMPARE(logger["name"], "logger");
        QCOMPARE(logger["run_ticks"].toInteger(), 20 * 2000);
        QCOMPARE(logger["stack_free_bytes"].toInteger(), 320);
        const QJsonObject sinceBoot = runProgram({"stats", file, "--format", "json", "--since-boot"}).json();
        QCOMPARE(counterNamed(sinceBoot, "early")["total_cycles"].toInteger(), 40 + 60);

        const Session session = openFile(toPath(file), {.dictionary = toPath(kept("dictionary.json"))});
        QVERIFY(answersAll(everyAnswerOf(session)));
        const std::vector<Line> lines = readLines(session, 0, 10);
        QCOMPARE(lines.size(), 3);
        QCOMPARE(lines[0].text + '|' + lines[1].text + '|' + lines[2].text, "ready|rounds 20, gain 4.75|again");
        const std::vector<ValueRow> values = makeValues(session, {});
        QCOMPARE(values.size(), 3);
        QCOMPARE(values[0].max.orZero(), 1024);
        QCOMPARE(values[1].readings, 20);
        QCOMPARE(values[1].min.orZero(), 1500 - 100 * 19);
        QCOMPARE(values[2].mean.orZero(), 0.25 * 19 / 2);
        const BoardState &board = *session.status().board;
        QCOMPARE(board.faults[indexOf(record::FaultKind::StopWithoutStart)].names, std::vector<std::string>{"early"});
        QCOMPARE(session.counter(board.openSpans.at(0).counter).name, "forever");
    }

    void theSessionKeepsWhatWasAddedToIt_data()
    {
        QTest::addColumn<QString>("file");
        QTest::newRow("0.1") << kept("session.cys");
        QTest::newRow("0.2") << kept("../0.2/markers.cys");
    }

    void theSessionKeepsWhatWasAddedToIt()
    {
        QFETCH(QString, file);
        const Session session = openSession(toPath(file));
        QCOMPARE(readBookmarks(session), (std::vector<Bookmark>{{Seconds(1.5), "电机 on"}}));
        const Footprint firmware = attachedFirmware(session).value();
        QCOMPARE(firmware.sections.at(1).address, 0x20000);
        QCOMPARE(firmware.symbols.at(0).ownBytes, 580);
        QCOMPARE(firmware.units.at(0).options, "-O2");
        QCOMPARE(firmware.sentences, 2);

        const Streams &streams = session.streams();
        QVERIFY(streams.spans.index->levels.at(0).first != 0 && !streams.pinnedSpans->empty());
        QVERIFY(streams.intervals.index->levels.size() > 1 && streams.readings.index->levels.size() > 1);
        const Session mainBoot = session.asOf(session.boots().at(1).start + Seconds(1.5));
        QCOMPARE(mainBoot.boots().size(), 2);
        // Round 19 follows the spellings, the update, the radio and 19 rounds of 200,000 ticks.
        const Seconds lastMiss = mainBoot.boots()[1].start + Seconds((616 + 4050 + 70 + 3'800'000 + 1190) / 2e6);
        QCOMPARE(makeTable(session).find(session.findCounter("control").value())->maxAt.value().count(),
                 lastMiss.count());
    }

    void theFirmwareRunsOnADesktopAndWithoutTheProbe()
    {
        QVERIFY(!run("c").isEmpty() && !run("disabled").isEmpty());
        QCOMPARE(m_folder.read("disabled.bin"), "");
        const QJsonObject stats = runProgram({"stats", m_folder.path("c-desktop.bin"), "--format", "json"}).json();
        QCOMPARE(counterNamed(stats, "desktop")["total_cycles"].toInteger(), 19);
    }

    void theBudgetFileMeansTheSame()
    {
        const Outcome outcome = runProgram(
            {"check", kept("session.cys"), "--budgets", kept("budgets.toml"), "--junit", m_folder.path("junit.xml")});
        // A run with reboots is not judged, but each budget is listed.
        QCOMPARE(outcome.status, 3);
        QCOMPARE(m_folder.read("junit.xml").count("cyclesight.budget\" name="), 9);
        QCOMPARE(m_folder.read("junit.xml").count("cyclesight.size\" name="), 2);
        QCOMPARE(m_folder.read("junit.xml").count("<failure "), 4);
    }

    void noJsonFieldIsGone_data()
    {
        const QString session = kept("session.cys");
        const QString elf = CYCLESIGHT_BINARY_DIR "/firmware/release-0.1-mps2-an386.elf";
        QTest::addColumn<QStringList>("arguments");
        QTest::newRow("stats") << QStringList{"stats", session};
        QTest::newRow("compare counters") << QStringList{"compare", session, "--counters", "control", "dsp/fir"};
        QTest::newRow("compare runs") << QStringList{"compare", session, kept("capture.bin")};
        QTest::newRow("size") << QStringList{"size", elf};
        QTest::newRow("size of two") << QStringList{
            "size", CYCLESIGHT_BINARY_DIR "/firmware/release-0.1-dwt-mps2-an386.elf", elf};
    }

    void noJsonFieldIsGone()
    {
        QFETCH(QStringList, arguments);
        QSet<QString> fields;
        collectFields(runProgram(arguments + QStringList{"--format", "json"}).json(), {}, fields);
        kept("json-fields.json");
        const QJsonArray released =
            QJsonDocument::fromJson(m_folder.read("json-fields.json"))[QTest::currentDataTag()].toArray();
        QVERIFY(!released.isEmpty());
        for (const auto field : released) {
            QVERIFY2(fields.contains(field.toString()), qPrintable(field.toString()));
        }
    }
};

CYCLESIGHT_SUITE(Release01Test);

} // namespace cyclesight::test

#include "release_0_1_test.moc"

#include "app/gui/window_driver.h"
#include "gui/hot_spots/source_files.h"
#include "gui/workspace/recent_files.h"
#include "platform/paths.h"
#include "releases/json_fields.h"
#include "sources/serial/remembered_settings.h"
#include "store/read/session.h"
#include "support/emulated_board.h"
#include "support/every_answer.h"
#include "support/program.h"
#include "support/scratch_folder.h"
#include "support/suite.h"
#include "system/network/loopback.h"

#include <QAbstractButton>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QSettings>

namespace cyclesight::test {
namespace {

constexpr const char *keptFolder = CYCLESIGHT_SOURCE_DIR "/tests/releases/0.2/";

/// As a JSON list.
QByteArray valuesOf(const QJsonValue &entry, const QStringList &names)
{
    QJsonArray values;
    for (const QString &name : names) {
        values.append(entry[name]);
    }
    return QJsonDocument(values).toJson(QJsonDocument::Compact);
}

QJsonObject jsonFrom(const QStringList &arguments)
{
    return runProgram(arguments + QStringList{"--format", "json"}).json();
}

} // namespace

/// Release01Test reads markers.bin and markers.cys, which are of its firmware.
class Release02Test : public QObject {
    Q_OBJECT

    /// Opening a session may write to it, so tests use a copy.
    QString kept(const QString &name) const
    {
        QFile::copy(keptFolder + name, m_folder.path(name));
        return m_folder.path(name);
    }

    QStringList wordsOf(const QString &command) const
    {
        return command.split(u' ').replaceInStrings("session.cys", kept("session.cys"));
    }

    /// The figures follow from the comments in firmware.c.
    static void checkTheKernel(const QJsonObject &stats)
    {
        const QJsonObject step = counterNamed(stats, "step");
        QCOMPARE(valuesOf(step, {"calls", "total_us", "max_us", "budget_misses", "kind"}), R"([61,6190,790,2,"code"])");
        QCOMPARE(valuesOf(step, {"period_mean_us", "period_min_us", "period_max_us"}), "[10000,9700,10300]");
        QVERIFY(std::abs(step["jitter_us"].toDouble() - std::sqrt(2 * 300 * 300 / 60.0)) < 0.01);
        QCOMPARE(
            valuesOf(stats["tasks"][0], {"name", "priority", "stack_bytes", "run_ticks", "ready_us", "ready_max_us"}),
            R"(["control",3,1024,5490,1220,20])");
        QCOMPARE(
            valuesOf(stats["locks"][0], {"name", "takes", "contended", "inversions", "wait_max_us", "hold_max_us"}),
            R"(["cal_lock",62,1,1,700,760])");
        QCOMPARE(valuesOf(stats["queues"][0], {"name", "length", "peak", "sends", "failed_sends"}),
                 R"(["speeds",4,4,58,3])");
    }

    ScratchFolder m_folder;
    QJsonObject m_released;

private slots:
    void initTestCase() { m_released = QJsonDocument::fromJson(readText(kept("interface.json")).toUtf8()).object(); }

    void givesTheFiguresOfItsScript_data()
    {
        const QString elf = firmwareImage("mps2-an386", "release-0.2");
        const QString capture = m_folder.write("new.bin", captureFromBoard("mps2-an386", elf, "=== end"));
        QTest::addColumn<QStringList>("input");
        QTest::addColumn<bool>("hasSymbols");
        QTest::newRow("kept capture") << QStringList{kept("capture.bin"), "--elf", kept("dictionary.json")} << false;
        QTest::newRow("kept session") << QStringList{kept("session.cys")} << true;
        QTest::newRow("firmware") << QStringList{capture, "--elf", elf} << true;
    }

    void givesTheFiguresOfItsScript()
    {
        QFETCH(QStringList, input);
        QFETCH(bool, hasSymbols);
        const QJsonObject stats = jsonFrom(QStringList{"stats"} + input);
        QCOMPARE(valuesOf(stats, {"clock_hz", "boots", "frames_damaged"}), "[1000000,2,0]");
        checkTheKernel(stats);

        // The crash arrives before the reset and again after it.
        const QJsonArray moments = jsonFrom(QStringList{"explain"} + input)["moments"].toArray();
        QCOMPARE(moments.size(), 3);
        QCOMPARE(valuesOf(moments[0], {"kind", "counter", "count"}), R"(["crash","doomed",1])");
        QVERIFY(moments[0]["text"].toString().contains("0x3ffffff0"));
        QCOMPARE(moments[0]["text"].toString().contains("read_from_nowhere (firmware.c:"), hasSymbols);
        QCOMPARE(valuesOf(moments[1], {"kind", "at_s", "elapsed_us", "cause", "inversion"}),
                 R"(["blocked",0.21002,790,"crc",true])");
        QCOMPARE(valuesOf(moments[2], {"kind", "at_s", "over_budget"}), R"(["started_late",0.41032,true])");
        QVERIFY(runProgram(QStringList{"console"} + input).output.contains("reading 7"));

        const QJsonObject profile = jsonFrom(QStringList{"profile"} + input);
        QCOMPARE(valuesOf(profile, {"samples", "samples_lost"}), "[200,0]");
        QCOMPARE(valuesOf(profile["functions"][0], {"self_samples", "self_share"}), "[150,0.75]");
        if (hasSymbols) {
            const QByteArray stacks = runProgram(QStringList{"profile", "--format", "folded"} + input).output;
            QVERIFY2(stacks.contains("main;run_sampled;filter 150\n") &&
                         stacks.contains("main;run_sampled;checksum 50\n"),
                     stacks.constData());
        }
    }

    void theSessionKeepsItsFirmware()
    {
        QVERIFY(answersAll(everyAnswerOf(openSession(toPath(kept("session.cys"))))));
        const QByteArray symbols =
            runProgram({"size", kept("session.cys"), "--by", "symbol", "--format", "csv"}).output;
        QVERIFY2(QString(symbols).contains(QRegularExpression("\"_SEGGER_RTT\",.*,0,512\n")), symbols.constData());
    }

    void theSessionDoesNotDifferFromItself()
    {
        const QString table = QString(runProgram(wordsOf("compare session.cys session.cys")).output).simplified();
        QVERIFY2(table.contains("filter same 75.0 % 75.0 % 0.0 ") && !table.contains("changed most"),
                 qPrintable(table));
    }

    void theBudgetFileMeansTheSame()
    {
        const Outcome outcome = runProgram(
            {"check", kept("session.cys"), "--budgets", kept("budgets.toml"), "--junit", m_folder.path("junit.xml")});
        // A run with a crash is not judged, but each budget is listed.
        QCOMPARE(outcome.status, 3);
        QCOMPARE(m_folder.read("junit.xml").count("cyclesight.budget\" name="), 7);
        QCOMPARE(m_folder.read("junit.xml").count("<failure "), 3);
    }

    void thePatternFileMeansTheSame()
    {
        const QJsonObject stats = jsonFrom({"stats", kept("console.log"), "--patterns", kept("patterns.toml")});
        const auto figuresOf = [&](const QString &name) {
            return valuesOf(counterNamed(stats, name), {"calls", "mean_us", "min_us", "max_us"});
        };
        QCOMPARE(figuresOf("fft"), "[3,1000,900,1100]");
        QCOMPARE(figuresOf("spi"), "[30,50,20,82]");
        QCOMPARE(figuresOf("read"), "[3,11,10,12]");
        QCOMPARE(figuresOf("sort"), "[3,30,30,30]");
        QCOMPARE(figuresOf("wash"), "[3,2000,2000,2000]");
        QCOMPARE(valuesOf(counterNamed(stats, "blink"), {"mean_us", "share"}), "[4000,0.05]");
        // Neither noise, which is ignored, nor rinse, which has too few lines.
        QCOMPARE(stats["counters"].toArray().size(), 6);
        QCOMPARE(valuesOf(stats["tasks"][0], {"name", "run_ticks", "priority", "stack_free_bytes"}),
                 R"(["pump",300,2,100])");
        QVERIFY(stats["warnings"].toArray().contains("The averages are rounded."));
    }

    void theSettingsMeanTheSame()
    {
        const IsolatedHome home;
        {
            const QSettings released(kept("settings.ini"), QSettings::IniFormat);
            QSettings settings;
            for (const QString &key : released.allKeys()) {
                settings.setValue(key, released.value(key));
            }
        }
        const SerialSettings serial = rememberedSettings("/dev/ttyKEPT0");
        QVERIFY(serial.baud == 921'600 && !serial.dtr && !serial.rts && serial.flow == FlowControl::Hardware);
        QCOMPARE(recentFiles(), (QStringList{"/motor/after.cys", "/motor/before.cys"}));
        QCOMPARE(sourceFolders(), (QStringList{"/motor/src", "/motor/lib"}));
        QCOMPARE(editorCommand(), "kate -l %l %f");

        WindowDriver driver(kept("session.cys"));
        EVENTUALLY_EQUAL(driver.cell("crc", CounterModel::Mean), "760 cy");
        QVERIFY(driver.state().theme().dark);
        QCOMPARE(driver.state().bottleneckShare(), 0.35);
        QVERIFY(driver.find<QAbstractButton>("showRange").isChecked());
        const Budgets &budgets = driver.state().budgets();
        EVENTUALLY(budgets.find("step") != nullptr);
        QVERIFY((*budgets.find("step"))[BudgetFigure::Max] == (Limit{750, Limit::Unit::Microseconds}));
        QCOMPARE(budgets.locks.at(0).name, "cal_lock");
    }

    void noCommandOrOptionIsGone()
    {
        const QJsonObject commands = m_released["options"].toObject();
        QCOMPARE(commands.size(), 13);
        for (const QString &command : commands.keys()) {
            const Outcome help = runProgram((command + " --help").split(u' ', Qt::SkipEmptyParts));
            QCOMPARE(help.status, 0);
            for (const QString &option : commands[command].toVariant().toStringList()) {
                // Such as "--format json", which the help has as "--format table|json".
                const QRegularExpression form("\n  (-\\w, )?" + QString(option).replace(u' ', " (\\w+\\|)*") +
                                              "[ ,|\n]");
                QVERIFY2(QString(help.output).contains(form), qPrintable(command + ' ' + option));
            }
        }
        const QByteArray help = runProgram({"--help"}).output;
        for (const char *source : {"tcp://", "listen://", "openocd://", "gdb://", "systemview://"}) {
            QVERIFY2(help.contains(source), source);
        }
    }

    /// firmware.c cannot make these calls, which need an SDK.
    void noCallForAFrameworkIsGone()
    {
        const QJsonObject headers = m_released["framework calls"].toObject();
        QCOMPARE(headers.size(), 4);
        for (const QString &header : headers.keys()) {
            const QString text = readText(CYCLESIGHT_SOURCE_DIR "/firmware_probe/" + header);
            for (const QString &declaration : headers[header].toVariant().toStringList()) {
                QVERIFY2(text.contains(declaration), qPrintable(declaration));
            }
        }
    }

    void noFieldOrColumnIsGone()
    {
        const QJsonObject json = m_released["json"].toObject();
        const QJsonObject csv = m_released["csv"].toObject();
        QVERIFY(!json.isEmpty() && !csv.isEmpty());
        for (const QString &command : json.keys()) {
            QSet<QString> fields;
            collectFields(jsonFrom(wordsOf(command)), {}, fields);
            for (const QString &field : json[command].toVariant().toStringList()) {
                QVERIFY2(fields.contains(field), qPrintable(command + ": " + field));
            }
        }
        for (const QString &command : csv.keys()) {
            const QString columns = csv[command].toString();
            QCOMPARE(QString(runProgram(wordsOf(command + " --format csv")).output).left(columns.size()), columns);
        }
    }

    void noRouteOrMetricIsGone()
    {
        Program server;
        server.start({"serve", kept("session.cys"), "--listen", "0"});
        const QRegularExpression address(R"(http://127\.0\.0\.1:(\d+)/)");
        QString log;
        QVERIFY(comesTrue([&] { return (log += server.process().readAllStandardError()).contains(address); }));
        const auto bodyOf = [&](const QByteArray &path) {
            const auto socket = dial(address.match(log).captured(1).toUShort());
            say(*socket, "GET " + path + " HTTP/1.0\r\nHost: localhost\r\n\r\n");
            comesTrue([&] { return socket->state() == QTcpSocket::UnconnectedState; });
            const QByteArray reply = socket->readAll();
            return reply.mid(reply.indexOf("\r\n\r\n") + 4);
        };
        QVERIFY(bodyOf("/").contains("cal_lock"));
        checkTheKernel(QJsonDocument::fromJson(bodyOf("/stats.json")).object());
        const QByteArray metrics = bodyOf("/metrics");
        const QStringList released = m_released["metrics"].toVariant().toStringList();
        QVERIFY(!released.isEmpty());
        for (const QString &metric : released) {
            QVERIFY2(metrics.contains('\n' + metric.toUtf8()), qPrintable(metric));
        }
        for (const char *series :
             {"crashes_total 1", R"(period_max_seconds{counter="step"} 0.0103)",
              R"(task_ready_max_seconds{task="control"} 0.00002)", R"(lock_hold_max_seconds{lock="cal_lock"} 0.00076)",
              R"(lock_inversions_total{lock="cal_lock"} 1)", R"(queue_failed_sends_total{queue="speeds"} 3)"}) {
            QVERIFY2(metrics.contains("\ncyclesight_" + QByteArray(series) + '\n'), series);
        }
    }
};

CYCLESIGHT_SUITE(Release02Test);

} // namespace cyclesight::test

#include "release_0_2_test.moc"

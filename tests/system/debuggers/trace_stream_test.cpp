#include "support/program.h"
#include "support/scratch_folder.h"
#include "support/suite.h"
#include "support/swo_stream.h"
#include "support/systemview_stream.h"
#include "system/network/captured.h"

#include <QJsonArray>

namespace cyclesight::test {

/// SWO and SystemView, from their bytes to what the commands say.
class TraceStreamTest : public QObject {
    Q_OBJECT

    ScratchFolder m_folder;
    /// At 8 MHz, SysTick takes 50 µs of every millisecond.
    const QByteArray m_swo = (itm::interrupt(15, 3599, 400) + itm::pc(0x100) + itm::stamp(4000)).repeated(200);
    const QByteArray m_budgets = "[counter.SysTick]\nmax = \"60 us\"\n";

    static QByteArray recordingOf(std::uint32_t work)
    {
        return sysview::start() + sysview::idle(1) + sysview::controlLoop(work).repeated(1000);
    }

private slots:
    void timesInterruptsOfAnSwoFile()
    {
        // These first bytes would make any other file UTF-16.
        const QString file = m_folder.write("a.swo", "\xFF\xFE" + itm::framed(m_swo + itm::text("done\n")));
        const Outcome stats = runProgram({"stats", file, "--swo-clock", "8", "--format", "json"});
        QCOMPARE(stats.errors, "");
        QCOMPARE(counterNamed(stats.json(), "SysTick")["calls"], 200);
        QCOMPARE(counterNamed(stats.json(), "SysTick")["max_us"], 50);
        QCOMPARE(runProgram({"profile", file, "--swo", "--format", "json"}).json()["samples"], 200);
        QVERIFY(runProgram({"console", file, "--swo"}).output.endsWith("done\n"));
        QCOMPARE(runProgram({"stats", file, "--swo-clock", "fast"}).status, 2);
        QCOMPARE(runProgram({"stats", "demo", "--swo", "--duration", "1"}).status, 2);
    }

    void passesNoBudgetAfterLostEvents()
    {
        const QString budgets = m_folder.write("budgets.toml", m_budgets);
        const auto check = [&](const QByteArray &bytes, const QStringList &options) {
            return runProgram(QStringList{"check", m_folder.write("trace", bytes), "--budgets", budgets} + options)
                .status;
        };
        QCOMPARE(check(m_swo, {"--swo-clock", "8"}), 0);
        QCOMPARE(check(m_swo + itm::overflow() + m_swo, {"--swo-clock", "8"}), 3);
        QCOMPARE(check(recordingOf(200), {}), 0);
        QCOMPARE(check(recordingOf(200) + sysview::eventOf(9, 1, "\x05") + sysview::controlLoop(), {}), 3);
        const Outcome stats = runProgram({"stats", m_folder.path("trace"), "--format", "json"});
        QVERIFY(counterNamed(stats.json(), "fir")["estimated"].toArray().contains("calls"));
    }

    void readsSwoLive()
    {
        MockServer server;
        CaptureOptions options = temporaryCaptureOf(server.url());
        options.source.swo = SwoSettings{8'000'000};
        const Capture capture(options);
        QTcpSocket &socket = server.accept();
        QVERIFY(comesToSay(capture, "SWO pin"));
        say(socket, QByteArray(4000, '\xF8'));
        QVERIFY(comesToSay(capture, "not SWO at this rate"));
        say(socket, QByteArray(96, '\xF8') + m_swo);
        QVERIFY(reachesCalls(capture, 200, "SysTick"));
        QVERIFY(comesTrue([&] { return capture.state().session.status().samples == 200; }));
    }

    void comparesSystemViewRecordings()
    {
        const QString before = m_folder.write("before.svdat", recordingOf(200));
        const Outcome stats = runProgram({"stats", before, "--format", "json"});
        QCOMPARE(stats.errors, "");
        QCOMPARE(counterNamed(stats.json(), "fir")["mean_us"], 200);
        const QJsonArray tasks = stats.json()["tasks"].toArray();
        const auto control =
            std::ranges::find(tasks, "control", [](const QJsonValue &task) { return task["name"].toString(); });
        QVERIFY(control != tasks.end());
        QVERIFY(std::abs(control->toObject()["share"].toDouble() - 0.23) < 0.001);
        QCOMPARE(runProgram({"compare", before, before}).status, 0);
        QCOMPARE(runProgram({"compare", before, m_folder.write("after.svdat", recordingOf(300))}).status, 1);
    }

    void passesNoBudgetOfATaskAfterAnOverflow()
    {
        const QString whole = m_folder.write("whole.svdat", recordingOf(200));
        const QString lossy = m_folder.write(
            "lossy.svdat", recordingOf(200) + sysview::eventOf(9, 1, sysview::numbers({4})) + sysview::controlLoop());
        for (const QByteArray &budget : {QByteArray("ready = '20 us'"), QByteArray("share = '50 %'")}) {
            const QString budgets = m_folder.write("task.toml", "[task.control]\n" + budget);
            QCOMPARE(runProgram({"check", whole, "--budgets", budgets}).status, 0);
            QCOMPARE(runProgram({"check", lossy, "--budgets", budgets}).status, 3);
        }
        const QString tight = m_folder.write("task.toml", "[task.control]\nready = '15 us'");
        QCOMPARE(runProgram({"check", whole, "--budgets", tight}).status, 1);
    }

    void drawsNoLoadPerCoreWithoutTotals()
    {
        const QString file =
            m_folder.write("both.svdat", sysview::twoCores(recordingOf(200), sysview::start() + sysview::idle(1) +
                                                                                 sysview::eventOf(1'000'000, 11)));
        QCOMPARE(runProgram({"export", file, "-o", file + ".html"}).status, 0);
        const auto html = m_folder.read("both.svdat.html");
        QVERIFY(html.contains("<title>CPU load") && !html.contains("<title>core 0"));
    }

    void asksABoardToStartRecording()
    {
        MockServer server;
        const Capture capture(temporaryCaptureOf(server.url().replace("tcp", "systemview")));
        QTcpSocket &socket = server.accept();
        QVERIFY(comesTrue([&] { return socket.bytesAvailable() == 2; }));
        QCOMPARE(socket.readAll(), "\x02\x01");
        // What an earlier recording left in the buffer comes first.
        say(socket, sysview::controlLoop().repeated(2000).mid(1) + recordingOf(200));
        QVERIFY(reachesCalls(capture, 1000, "fir"));
    }
};

CYCLESIGHT_SUITE(TraceStreamTest);

} // namespace cyclesight::test

#include "trace_stream_test.moc"

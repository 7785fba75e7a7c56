#include "captured.h"
#include "sources/network/listen_source.h"
#include "support/sample_firmware.h"
#include "support/suite.h"

#include <QTimer>

#include <mutex>

namespace cyclesight::test {

using namespace std::chrono_literals;

/// The source's clock. It stands still unless the test moves it, so a slow machine changes no decision of the source.
class ManualClock {
public:
    std::chrono::steady_clock::time_point read()
    {
        const std::lock_guard lock(m_mutex);
        m_wasRead = true;
        return m_running ? std::chrono::steady_clock::now() : m_time;
    }

    /// The source first reads it when it accepts a connection.
    bool wasRead()
    {
        const std::lock_guard lock(m_mutex);
        return m_wasRead;
    }

    void advance(std::chrono::milliseconds step)
    {
        const std::lock_guard lock(m_mutex);
        m_time += step;
    }

    /// For a test that waits for the source's time-outs, however long they take.
    void run()
    {
        const std::lock_guard lock(m_mutex);
        m_running = true;
    }

private:
    std::mutex m_mutex;
    std::chrono::steady_clock::time_point m_time = std::chrono::steady_clock::now();
    bool m_running = false;
    bool m_wasRead = false;
};

QByteArray jsonReport(int calls)
{
    return QString("{\n\"performance_report\": {\n\"cpu_freq_mhz\": 100,\n\"counter_count\": 1,\n\"counters\": [\n"
                   "{\"name\": \"pid\", \"call_count\": %1, \"total_cycles\": %2, \"avg_cycles\": 500, "
                   "\"min_cycles\": 500, \"max_cycles\": 500, \"avg_time_us\": 5.00}\n]\n}\n}")
        .arg(calls)
        .arg(calls * 500)
        .toUtf8();
}

class ListenSourceTest : public QObject {
    Q_OBJECT

    std::optional<ManualClock> m_clock;
    std::optional<Capture> m_capture;
    std::uint16_t m_port = 0;

    bool comesToBe(Link::State state) const
    {
        return comesTrue([&] { return m_capture->state().link.state == state; });
    }

    bool comesToShow(const QString &lines) const
    {
        return comesTrue([&] { return consoleOf(*m_capture).join('\n').contains(lines); });
    }

    void sendAndHangUp(const QByteArray &bytes) const { say(*dial(m_port), bytes); }

private slots:
    void init()
    {
        m_clock.emplace();
        CaptureOptions options = temporaryCaptureOf("listen://:0");
        options.makeSource = [this](const SourceSpec &spec, Inbox &inbox) {
            return startListenSource(spec, inbox, [this] { return m_clock->read(); });
        };
        m_capture.emplace(options);
        QVERIFY(comesToBe(Link::State::Listening));
        const QString place = m_capture->state().link.device;
        QVERIFY(place.startsWith("127.0.0.1:"));
        m_port = place.section(':', 1).toUShort();
    }

    void cleanup() { m_capture.reset(); }

    void saysThatNobodyConnectsAndThatAPortIsTaken()
    {
        const auto idle = dial(m_port);
        QVERIFY(comesToSay(*m_capture, "No board has connected"));
        const Capture second(temporaryCaptureOf(QString("listen://%1").arg(m_port)));
        QVERIFY(comesToSay(second, "Close the program that listens there"));
    }

    void takesAReportPerConnectionWithoutBannerOrGap()
    {
        QByteArrayList reports;
        for (int calls = 1; calls <= 40; ++calls) {
            reports.append(jsonReport(calls));
            sendAndHangUp(reports.back());
        }
        QVERIFY(comesToShow(reports.join('\n')));
        QVERIFY(reachesCalls(*m_capture, 40, "pid"));
        QVERIFY(comesToBe(Link::State::Listening));
        // Once a capture that started later complains of the silence, this one has been silent for long enough too.
        const Capture later(temporaryCaptureOf("listen://:0"));
        QVERIFY(comesToSay(later, "No board has connected"));
        QVERIFY(!m_capture->state().diagnosis);
        QVERIFY(m_capture->state().session.gaps().empty());
    }

    void keepsOverlappingConnectionsApart()
    {
        const QByteArray slowReport = jsonReport(2);
        auto slow = dial(m_port);
        say(*slow, slowReport.left(70));
        sendAndHangUp(jsonReport(1));
        sendAndHangUp("\x01\x02\xFE\xFF no line feed");
        QVERIFY(comesTrue([this] { return m_clock->wasRead(); }));
        // The others stop waiting for the slow one, which does not count as a stream yet.
        m_clock->advance(1500ms);
        QVERIFY(comesToShow(jsonReport(1)));
        say(*slow, slowReport.mid(70));
        slow.reset();
        QVERIFY(comesToShow(slowReport));
    }

    void keepsReportsInTheOrderOfTheirConnections()
    {
        auto first = dial(m_port);
        sendAndHangUp(jsonReport(2));
        say(*first, jsonReport(1));
        first.reset();
        QVERIFY(comesToShow(jsonReport(1) + '\n' + jsonReport(2)));
    }

    void takesAMessageLargerThanItHolds()
    {
        m_clock->run();
        const QByteArray line = QByteArray(99, 'x') + '\n';
        sendAndHangUp(line.repeated(10'000));
        QVERIFY(comesTrue([this] { return m_capture->state().session.status().lines == 10'000; }));
        QCOMPARE(m_capture->state().bytesReceived, 1'000'000U);
    }

    void joinsAProbesShortConnectionsWithoutAGap()
    {
        ScriptedBoard board(sampleHertz);
        for (int connection = 0; connection < 5; ++connection) {
            sendAndHangUp(runSampleLoop(board, 100));
        }
        QVERIFY(reachesCalls(*m_capture, 500));
        QVERIFY(m_capture->state().session.gaps().empty());
        QCOMPARE(m_capture->state().session.boots().size(), 1U);
    }

    void marksAGapWhenAStreamBreaksAndSendsCommands()
    {
        ScriptedBoard board(sampleHertz);
        board.send({});
        auto stream = dial(m_port);
        say(*stream, runSampleLoop(board, 100));
        QVERIFY(reachesCalls(*m_capture, 100));
        QVERIFY(m_capture->resetCounters());
        QVERIFY(comesTrue([&] { return stream->bytesAvailable() > 0; }));
        // Longer than a connection that only brings a message.
        m_clock->advance(2500ms);
        stream.reset();
        QVERIFY(comesToSay(*m_capture, "was disconnected"));

        stream = dial(m_port);
        say(*stream, runSampleLoop(board, 100));
        QVERIFY(reachesCalls(*m_capture, 200));
        QCOMPARE(m_capture->state().session.gaps().size(), 1U);
    }

    void letsABoardThatResetReplaceItsDeadConnection()
    {
        m_clock->run();
        ScriptedBoard board(sampleHertz);
        const auto dead = dial(m_port);
        say(*dead, runSampleLoop(board, 100));
        say(*dead, runSampleLoop(board, 1).left(9));
        QVERIFY(reachesCalls(*m_capture, 100));
        board.reboot();
        const auto fresh = dial(m_port);
        say(*fresh, runSampleLoop(board, 50));
        QVERIFY(reachesCalls(*m_capture, 150));
        QCOMPARE(m_capture->state().session.boots().size(), 2U);
    }

    void letsBoardsPastIdleAndEndlessClients()
    {
        m_clock->run();
        std::vector<std::unique_ptr<QTcpSocket>> idle(300);
        std::ranges::generate(idle, [this] { return dial(m_port); });
        const auto chatterer = dial(m_port);
        QTimer chatter;
        connect(&chatter, &QTimer::timeout, [&] { chatterer->write("chatter\n"); });
        chatter.start(10);
        QVERIFY(comesToShow("chatter"));

        sendAndHangUp(jsonReport(1));
        QVERIFY(comesToShow(jsonReport(1)));
        QVERIFY(comesToShow("}\nchatter"));
        const auto board = dial(m_port);
        say(*board, sampleCapture(100));
        QVERIFY(reachesCalls(*m_capture, 100));
    }

    void keepsOthersBytesOutOfAProbesStream()
    {
        ScriptedBoard board(sampleHertz);
        const auto stream = dial(m_port);
        const QByteArray first = runSampleLoop(board, 100);
        say(*stream, first);
        QVERIFY(reachesCalls(*m_capture, 100));
        const auto rude = dial(m_port);
        const QByteArray rest = runSampleLoop(board, 300);
        for (qsizetype at = 0; at < rest.size(); at += rest.size() / 60) {
            say(*stream, rest.mid(at, rest.size() / 60));
            rude->write(QByteArray(20'000, '\x81'));
            rude->flush();
            const auto sent = static_cast<std::uint64_t>(first.size() + std::min(at + rest.size() / 60, rest.size()));
            QVERIFY(comesTrue([&] { return m_capture->state().bytesReceived >= sent; }));
            m_clock->advance(50ms);
        }
        QVERIFY(reachesCalls(*m_capture, 400));
        m_capture->stop();
        const Session session = m_capture->state().session;
        QCOMPARE(session.status().link.framesDamaged, 0U);
        QCOMPARE(session.status().link.noiseBytes, 0U);
        QVERIFY(session.gaps().empty());
    }
};

CYCLESIGHT_SUITE(ListenSourceTest);

} // namespace cyclesight::test

#include "listen_source_test.moc"

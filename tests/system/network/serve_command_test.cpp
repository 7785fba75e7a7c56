#include "loopback.h"
#include "support/browser.h"
#include "support/program.h"
#include "support/sample_firmware.h"
#include "support/scratch_folder.h"
#include "support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QScopeGuard>

#include <csignal>
#include <sys/socket.h>

namespace cyclesight::test {
namespace {

constexpr const char *awkwardName = "a\\b \"c\"\n} 1 \xFF";

/// The port that a program's log names after these words.
std::uint16_t announcedPort(QProcess &process, const QString &words)
{
    const QRegularExpression form(words + R"(127\.0\.0\.1:(\d+)\D)");
    QString log;
    if (!comesTrue([&] { return form.match(log += process.readAllStandardError()).hasMatch(); })) {
        throw std::runtime_error("No port was announced: " + log.toStdString());
    }
    return form.match(log).captured(1).toUShort();
}

std::uint16_t startServing(Program &program, const QString &input)
{
    program.start({"serve", input, "--listen", "0"});
    return announcedPort(program.process(), "Serving http://");
}

QByteArray exchange(std::uint16_t port, const QByteArray &request)
{
    const auto socket = dial(port);
    say(*socket, request);
    comesTrue([&] { return socket->state() == QTcpSocket::UnconnectedState; });
    return socket->readAll();
}

QByteArray fetch(std::uint16_t port, const QByteArray &path)
{
    const QByteArray reply = exchange(port, "GET " + path + " HTTP/1.0\r\nHost: localhost\r\n\r\n");
    return reply.mid(reply.indexOf("\r\n\r\n") + 4);
}

bool comesToServe(std::uint16_t port, const QByteArray &path, const QByteArray &words)
{
    return comesTrue([&] { return fetch(port, path).contains(words); });
}

QString complaintsOfPromtool(const QByteArray &metrics)
{
    QProcess promtool;
    promtool.setProcessChannelMode(QProcess::MergedChannels);
    promtool.start("promtool", {"check", "metrics"});
    promtool.write(metrics);
    promtool.closeWriteChannel();
    const bool content = promtool.waitForFinished(120'000) && promtool.exitCode() == 0;
    return promtool.readAll() + (content ? "" : "promtool failed");
}

} // namespace

class ServeCommandTest : public QObject {
    Q_OBJECT

private slots:
    void servesAFileReadOnly()
    {
        const ScratchFolder folder;
        const QString file = folder.write("motor.bin", sampleCapture(100));
        Program program;
        const std::uint16_t port = startServing(program, file);
        QCOMPARE(fetch(port, "/stats.json"), runProgram({"stats", file, "--format", "json"}).output);
        const QByteArray metrics = fetch(port, "/metrics?x=1");
        QVERIFY(metrics.contains("\ncyclesight_mean_seconds{counter=\"motor/fir\"} 0.0003\n"));
        QVERIFY(!metrics.contains("link_up"));
        QCOMPARE(complaintsOfPromtool(metrics), "");

        const QByteArray head = exchange(port, "HEAD / HTTP/1.1\r\n\r\n");
        QVERIFY(head.startsWith("HTTP/1.1 200") && head.endsWith("\r\n\r\n") && !head.contains("Refresh"));
        QVERIFY(exchange(port, "POST / HTTP/1.1\r\nContent-Length: 1\r\n\r\nx").startsWith("HTTP/1.1 405"));
        QVERIFY(exchange(port, "GET /../motor.bin HTTP/1.1\r\n\r\n").startsWith("HTTP/1.1 404"));
        QVERIFY(exchange(port, "GET / HTTP/1.1\r\nHost: other.invalid\r\n\r\n").startsWith("HTTP/1.1 403"));
        program.sendSignal(SIGINT);
        QCOMPARE(program.finish().status, 0);
    }

    void checksTheFormAndHostOfARequest_data()
    {
        QTest::addColumn<QByteArray>("rest");
        QTest::addColumn<int>("status");
        const auto row = [](const char *name, const QByteArray &rest, int status) {
            QTest::newRow(name) << rest << status;
        };
        row("a name and a port", "Host: LocalHost:80\r\n\r\n", 200);
        row("IPv6", "Host: [::1]:80\r\n\r\n", 200);
        row("a name that begins like a local one", "Host: localhost.invalid:80\r\n\r\n", 403);
        row("a malformed host", "Host: local host\r\n\r\n", 403);
        row("a long header", "Cookie: " + QByteArray(30'000, 'x') + "\r\n\r\n", 200);
        row("a header that fills the limit", "Cookie: " + QByteArray((32 << 10) - 31, 'x'), 400);
        row("a long body", "Content-Length: 99999\r\n\r\n", 400);
        row("a chunked body", "Transfer-Encoding: chunked\r\n\r\n1\r\nx\r\n0\r\n\r\n", 200);
        row("no header", "nonsense\r\n\r\n", 400);
    }

    void checksTheFormAndHostOfARequest()
    {
        QFETCH(QByteArray, rest);
        QFETCH(int, status);
        const ScratchFolder folder;
        Program program;
        const auto socket = dial(startServing(program, folder.write("motor.bin", sampleCapture(1))));
        // In pieces, which the server has time to read one by one.
        for (const QByteArray &piece : QByteArrayList{"GET /met", "rics HTTP/1.1\r\n", rest.chopped(3), rest.last(3)}) {
            socket->write(piece);
            QTest::qWait(20);
        }
        QVERIFY(comesTrue([&] { return socket->state() == QTcpSocket::UnconnectedState; }));
        QCOMPARE(socket->read(12), "HTTP/1.1 " + QByteArray::number(status));
    }

    /// Some small clients, such as netcat, shut down their sending side as soon as the request is out.
    void answersAClientThatHasStoppedSending()
    {
        const ScratchFolder folder;
        Program program;
        const auto socket = dial(startServing(program, folder.write("motor.bin", sampleCapture(100))));
        say(*socket, "GET / HTTP/1.0\r\n\r\n");
        QCOMPARE(::shutdown(static_cast<int>(socket->socketDescriptor()), SHUT_WR), 0);
        QVERIFY(comesTrue([&] { return socket->state() == QTcpSocket::UnconnectedState; }));
        QVERIFY(socket->readAll().endsWith("</html>\n"));
    }

    void explainsWhatItCannotDo()
    {
        MockServer server;
        const Outcome taken = runProgram({"serve", "demo", "--listen", QString::number(server.port())});
        QCOMPARE(taken.status, 3);
        QVERIFY(taken.errors.contains("Cannot listen on 127.0.0.1:"));
        QCOMPARE(runProgram({"serve", "demo", "--listen", "127.0.0.1"}).status, 2);
        QCOMPARE(runProgram({"serve", "demo", "--max-size", "1k"}).status, 2);
        QCOMPARE(runProgram({"serve", "tcp://127.0.0.1"}).status, 2);
        QCOMPARE(runProgram({"serve", "absent.cys"}).status, 3);
        QCOMPARE(runProgram({"serve", "demo", "--listen", "0", "--duration", "0.2"}).status, 0);
        server.goAway();
        const Outcome refused = runProgram({"stats", server.url(), "--duration", "100"});
        QCOMPARE(refused.status, 3);
        QVERIFY(refused.errors.contains("Connection refused"));
    }

    void waitsForABoardAndTellsWhenItIsAway()
    {
        MockServer server;
        server.goAway();
        Program program;
        const std::uint16_t port = startServing(program, server.url());
        QVERIFY(comesToServe(port, "/", "Connection refused"));
        QVERIFY(comesToServe(port, "/metrics", "\ncyclesight_link_up 0\n"));
        QCOMPARE(complaintsOfPromtool(fetch(port, "/metrics")), "");
        server.comeBack();
        QTcpSocket &connection = server.accept();
        ScriptedBoard board(sampleHertz);
        QVERIFY(comesTrue([&] {
            say(connection, runSampleLoop(board, 10));
            return fetch(port, "/metrics").contains("\ncyclesight_link_up 1\n");
        }));
        server.goAway();
        QVERIFY(comesToServe(port, "/metrics", "\ncyclesight_link_up 0\n"));
        QVERIFY(comesToServe(port, "/stats.json", "was disconnected"));
        QVERIFY(comesToServe(port, "/", "was disconnected"));
    }

    void outlastsSlowAndRudeClients()
    {
        MockServer server;
        Program program;
        const std::uint16_t port = startServing(program, server.url());
        QTcpSocket &connection = server.accept();
        ScriptedBoard board(sampleHertz);
        say(connection, runSampleLoop(board, 100));
        std::vector<std::unique_ptr<QTcpSocket>> clients(200);
        std::ranges::generate(clients, [port] { return dial(port); });
        const QByteArray chunked = "GET / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n";
        for (const QByteArray &request : QByteArrayList{
                 "GET /met", QByteArray(100, '\0') + '\n', QByteArray("GET / HTTP/1.1\r\n\r\n").repeated(1000),
                 "GET / HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\nx", chunked + "-5\r\nxxxxxxxx\r\n",
                 chunked + "7fffffffffff\r\nx",
                 "GET / HTTP/1.1\r\nConnection: upgrade\r\nUpgrade: websocket\r\n\r\n"}) {
            clients.push_back(dial(port));
            clients.back()->setReadBufferSize(1);
            say(*clients.back(), request);
        }
        const auto endless = dial(port);
        endless->write("GET /" + QByteArray(64 << 20, 'x'));

        say(connection, runSampleLoop(board, 100));
        QVERIFY(comesToServe(port, "/metrics", "\ncyclesight_calls_total{counter=\"loop\"} 200\n"));
        QVERIFY(!QTest::qWaitFor([&] { return endless->bytesToWrite() < 32 << 20 && endless->isValid(); }, 2000));
        QVERIFY(comesTrue([&] { return clients.front()->state() == QTcpSocket::UnconnectedState; }));
        program.sendSignal(SIGTERM);
        QCOMPARE(program.finish().status, 0);
    }

    void isScrapedByPrometheus()
    {
        MockServer server;
        Program program;
        const std::uint16_t port = startServing(program, server.url());
        ScriptedBoard board(sampleHertz);
        board.span(awkwardName, 10);
        say(server.accept(), runSampleLoop(board, 100));
        QVERIFY(comesToServe(port, "/metrics", "\ncyclesight_calls_total{counter=\"loop\"} 100\n"));
        QCOMPARE(complaintsOfPromtool(fetch(port, "/metrics")), "");

        const ScratchFolder folder;
        const QString settings = QString("scrape_configs: [{job_name: boards, scrape_interval: 2s, "
                                         "static_configs: [{targets: ['127.0.0.1:%1']}]}]\n")
                                     .arg(port);
        QProcess prometheus;
        prometheus.start("prometheus",
                         {"--config.file=" + folder.write("prometheus.yml", settings.toUtf8()),
                          "--storage.tsdb.path=" + folder.path("data"), "--web.listen-address=127.0.0.1:0"});
        const auto ending = qScopeGuard([&] {
            prometheus.kill();
            prometheus.waitForFinished();
        });
        const std::uint16_t queries = announcedPort(prometheus, "\"Listening on\" address=");
        QJsonArray series;
        QVERIFY(comesTrue([&] {
            const QByteArray answer = fetch(queries, "/api/v1/query?query=cyclesight_calls_total");
            series = QJsonDocument::fromJson(answer)["data"]["result"].toArray();
            return !series.isEmpty();
        }));
        QMap<QString, QString> calls;
        for (const QJsonValue entry : series) {
            calls[entry["metric"]["counter"].toString()] = entry["value"][1].toString();
        }
        QCOMPARE(calls.size(), 6);
        QCOMPARE(calls["loop"], "100");
        QCOMPARE(calls[markupName], "100");
        QCOMPARE(calls[awkwardName], "1");
    }

    void showsTheLiveReportInChromium()
    {
        MockServer server;
        Program program;
        const std::uint16_t port = startServing(program, server.url());
        say(server.accept(), sampleCapture(1234));
        QVERIFY(comesToServe(port, "/", "1,234"));

        Browser browser;
        browser.open(QString("http://127.0.0.1:%1/").arg(port));
        QCOMPARE(browser.texts("h1"), QStringList(server.url()));
        QVERIFY(browser.texts("td").contains("1,234"));
        QVERIFY(browser.texts("td").contains(markupName));
    }

    void theLivePageUpdatesInPlaceAndOutlastsItsServer()
    {
        MockServer server;
        Program program;
        const std::uint16_t port = startServing(program, server.url());
        QTcpSocket &connection = server.accept();
        ScriptedBoard board(sampleHertz);
        say(connection, runSampleLoop(board, 700));
        QVERIFY(comesToServe(port, "/", ">700<"));

        Browser browser;
        browser.open(QString("http://127.0.0.1:%1/#counters").arg(port));
        browser.click("#counters th.name button");
        const QStringList sorted = browser.texts("#counters td.name");
        browser.evaluate("getSelection().selectAllChildren(document.querySelector('#counters td.name'))");
        const QString place = "Math.round(document.querySelector('#counters table').getBoundingClientRect().top)";
        const int top = browser.evaluate(place).toInt();
        say(connection, runSampleLoop(board, 534));
        QVERIFY(comesTrue([&] { return browser.texts("td").contains("1,234"); }));
        QCOMPARE(browser.texts("#counters td.name"), sorted);
        QCOMPARE(browser.evaluate("getSelection().toString()"), sorted.first());
        QVERIFY(std::abs(browser.evaluate(place).toInt() - top) <= 1);

        server.goAway();
        const QRegularExpression old(R"(^The figures are ([5-9]|\d\d+) s old\.$)");
        QVERIFY(comesTrue([&] { return browser.texts("#link").join(' ').contains("was disconnected"); }));
        QVERIFY(comesTrue([&] { return browser.texts("#age").at(0).contains(old); }));
        program.sendSignal(SIGINT);
        QCOMPARE(program.finish().status, 0);
        QVERIFY(comesTrue([&] { return browser.texts("#age").at(0).startsWith("The server does not answer."); }));
        QVERIFY(browser.texts("td").contains("1,234") && browser.texts("#link").isEmpty());
    }
};

CYCLESIGHT_SUITE(ServeCommandTest);

} // namespace cyclesight::test

#include "serve_command_test.moc"

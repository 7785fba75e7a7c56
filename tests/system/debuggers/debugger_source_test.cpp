#include "sources/debugger/gdb_protocol.h"
#include "sources/network/endpoint.h"
#include "sources/source_factory.h"
#include "support/emulated_board.h"
#include "support/suite.h"
#include "symbols/firmware_image.h"
#include "system/debuggers/debug_servers.h"
#include "system/network/loopback.h"

#include <cstring>

namespace cyclesight::test {
namespace {

/// A running source, and what it has delivered.
class SampledSource {
public:
    explicit SampledSource(const QString &url) : m_source(startSource(parseSource(url), m_inbox)) {}

    bool takes(std::size_t count)
    {
        return comesTrue([&, wanted = samples.size() + count] { return collect().samples.size() >= wanted; });
    }

    bool says(Link::State state, const QString &words)
    {
        return comesTrue([&] { return collect().link.state == state && link.reason.contains(words); });
    }

    double shareOf(const FirmwareImage &image, std::string_view function) const
    {
        const auto count = std::ranges::count_if(samples, [&](const record::Sample &sample) {
            const ElfSymbol *symbol = image.functionAt(sample.stack.pc);
            return symbol != nullptr && symbol->name == function;
        });
        return static_cast<double>(count) / static_cast<double>(samples.size());
    }

    /// Whether some samples have the code at their PC, and all of those the image's.
    bool matchesCode(const FirmwareImage &image) const
    {
        const auto differs = [&](const record::Sample &sample) {
            return sample.code && std::memcmp(image.bytesAt(sample.stack.pc, 2).data(), &*sample.code, 2) != 0;
        };
        return samples.front().code && std::ranges::none_of(samples, differs);
    }

    void stop() { m_source.reset(); }

    std::vector<record::Sample> samples;
    Link link;

private:
    SampledSource &collect()
    {
        while (const std::optional<Delivery> delivery = m_inbox.take({})) {
            if (const auto *batch = std::get_if<RecordBatch>(&*delivery)) {
                for (const Record &each : batch->records) {
                    if (const auto *sample = std::get_if<record::Sample>(&each)) {
                        samples.push_back(*sample);
                    }
                }
            } else {
                link = std::get<Link>(*delivery);
            }
        }
        return *this;
    }

    Inbox m_inbox;
    std::unique_ptr<Source> m_source;
};

FirmwareImage unmarkedImage(const QString &board = "mps2-an386")
{
    return FirmwareImage(firmwareImage(board, "unmarked").toStdString());
}

} // namespace

class DebuggerSourceTest : public QObject {
    Q_OBJECT

    /// Plays a GDB server of a Cortex-M that leaves the request `unanswered` without an answer. Returns all that it
    /// was sent from then on, until the connection closed.
    static QByteArray serveUntil(QTcpSocket &socket, const QByteArray &unanswered, const QByteArray &instead)
    {
        const std::vector<std::pair<QByteArray, QByteArray>> answers{
            {"$qSupported", "PacketSize=1000"},
            {"$?", "S05"},
            {"$qXfer", R"(l<feature name="org.gnu.gdb.arm.m-profile"><reg name="pc" bitsize="32"/></feature>)"},
            {"\x03", "S02"},
            {"$g", "00010* "}};
        QByteArray heard;
        comesTrue([&] {
            heard += socket.readAll();
            for (const auto &[request, answer] : answers) {
                if (heard.contains(request) && request != unanswered) {
                    heard.clear();
                    socket.write(GdbProtocol::packetOf(answer));
                }
            }
            return heard.contains(unanswered);
        });
        heard.clear();
        socket.write(instead);
        comesTrue([&] { return socket.state() != QTcpSocket::ConnectedState; });
        return socket.readAll();
    }

private slots:
    void readsAddresses()
    {
        QCOMPARE(endpointOf(parseSource("openocd://board")).value().text(), "board:6666");
        QCOMPARE(endpointOf(parseSource("GDB://[::1]:3333")).value().text(), "[::1]:3333");
        QVERIFY(addressError(parseSource("gdb://board")).value().contains("gdb://HOST:PORT"));
        QVERIFY(addressError(parseSource("openocd://")).value().contains("openocd://HOST[:PORT]"));
    }

    void haltsQemuAndLeavesItRunning_data()
    {
        QTest::addColumn<QString>("board");
        QTest::addColumn<bool>("hasInterrupt");
        QTest::newRow("Cortex-M4") << "mps2-an386" << true;
        QTest::newRow("Cortex-M0") << "microbit" << false;
        QTest::newRow("RISC-V") << "riscv-virt" << false;
    }

    void haltsQemuAndLeavesItRunning()
    {
        QFETCH(QString, board);
        QFETCH(bool, hasInterrupt);
        QemuServer qemu(board);
        SampledSource source(qemu.gdbUrl());
        QVERIFY2(source.takes(600), qPrintable(source.link.reason));
        source.stop();
        QVERIFY(qemu.isRunning());

        const FirmwareImage image = unmarkedImage(board);
        const double ofHandler = source.shareOf(image, "SysTick_Handler");
        const double ofFilter = source.shareOf(image, "filter");
        qInfo() << "filter" << ofFilter << "log_state" << source.shareOf(image, "log_state") << "handler" << ofHandler;
        // On a busy host, QEMU lingers just before each tick, so only the split of the main loop is reliable.
        QCOMPARE(ofHandler > 0.01 && ofHandler < 0.4, hasInterrupt);
        QVERIFY(std::abs(ofFilter / (1 - ofHandler) - 0.75) < 0.1);
        const auto inSysTick = std::ranges::count(source.samples, 15, &record::Sample::exception);
        QCOMPARE(inSysTick, std::lround(ofHandler * source.samples.size()));
        QVERIFY(source.matchesCode(image));
        QCOMPARE(source.samples.back().stack.form, SampledStack::Form::Raw);
        QCOMPARE(source.samples.back().stack.reachesTop, board != "riscv-virt");
    }

    void haltsThroughOpenOcdAndLeavesTheCoreRunning()
    {
        const OpenOcdServer openOcd;
        SampledSource source(openOcd.gdbUrl());
        QVERIFY2(source.takes(60), qPrintable(source.link.reason));
        source.stop();
        QCOMPARE(openOcd.run("chip.cpu curstate"), "running");
        QVERIFY(!openOcd.board.halted && openOcd.board.halts >= 60);
        QVERIFY(source.shareOf(unmarkedImage(), "filter") > 0.5);
        QVERIFY(source.matchesCode(unmarkedImage()));
        QVERIFY(source.samples.back().stack.reachesTop);
    }

    void resumesTheCoreWhenAServerMisbehaves_data()
    {
        QTest::addColumn<QByteArray>("request");
        QTest::addColumn<QByteArray>("answer");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char *name, const QByteArray &request, const QByteArray &answer, const char *reason) {
            QTest::newRow(name) << request << answer << reason;
        };
        row("no description", "$qXfer", GdbProtocol::packetOf(""), "PC of 32 bits");
        row("silent after the halt", "\x03", "", "No answer");
        row("error", "$g", GdbProtocol::packetOf("E01"), "cannot read the registers");
        row("bad checksum", "$m", "$0000#00", "does not answer as a GDB server");
        row("endless answer", "$g", '$' + QByteArray(1'100'000, '0'), "does not answer as a GDB server");
    }

    void resumesTheCoreWhenAServerMisbehaves()
    {
        QFETCH(QByteArray, request);
        QFETCH(QByteArray, answer);
        QFETCH(QString, reason);
        MockServer server;
        SampledSource source(server.url().replace("tcp", "gdb"));
        QVERIFY(serveUntil(server.accept(), request, answer).endsWith("+$c#63"));
        QVERIFY(source.says(request == "$qXfer" ? Link::State::Failed : Link::State::Missing, reason));
        server.goAway();
    }

    void readsThePcRegisterWithoutHalting()
    {
        const OpenOcdServer openOcd;
        SampledSource source(openOcd.tclUrl());
        QVERIFY2(source.takes(2000), qPrintable(source.link.reason));
        const FirmwareImage image = unmarkedImage();
        qInfo() << "filter" << source.shareOf(image, "filter") << "of" << source.samples.size() << "in"
                << source.samples.back().at << "us";
        QVERIFY(std::abs(source.shareOf(image, "filter") - 0.75) < 0.04);
        QVERIFY(std::abs(source.shareOf(image, "log_state") - 0.25) < 0.04);
        QVERIFY(source.matchesCode(image));
        QVERIFY(std::ranges::is_sorted(source.samples, {}, &record::Sample::at));
        QCOMPARE(openOcd.board.halts, 0);
    }

    void waitsWhileTheCoreCannotBeSampled()
    {
        OpenOcdServer openOcd;
        openOcd.board.hasPcRegister = false;
        SampledSource source(openOcd.tclUrl());
        QVERIFY(source.says(Link::State::Busy, "no PC sampling register"));
        openOcd.run("halt");
        openOcd.board.hasPcRegister = true;
        QVERIFY(source.says(Link::State::Busy, "The core is halted"));
        QVERIFY(source.samples.empty() && openOcd.board.halted);
        openOcd.run("resume");
        QVERIFY(source.takes(100));
        QCOMPARE(source.link.state, Link::State::Open);
    }

    void readsNoAddressOfAnotherKindOfTarget()
    {
        const OpenOcdServer openOcd("unmarked", "mem_ap");
        QVERIFY(SampledSource(openOcd.tclUrl()).says(Link::State::Failed, R"(not a Cortex-M, but "mem_ap")"));
    }
};

CYCLESIGHT_SUITE(DebuggerSourceTest);

} // namespace cyclesight::test

#include "debugger_source_test.moc"

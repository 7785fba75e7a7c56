#include "sources/debugger/debugger_source.h"

#include "platform/last_words.h"
#include "sources/debugger/gdb_dialogue.h"
#include "sources/debugger/openocd_dialogue.h"
#include "sources/network/endpoint.h"

#include <QDeadlineTimer>
#include <QNetworkProxy>
#include <QRandomGenerator>
#include <QTcpSocket>
#include <QTimer>

#include <thread>
#include <utility>

namespace cyclesight {
namespace {

constexpr std::chrono::milliseconds debuggerPatience(5000);

class SocketWire final : public DebuggerWire {
public:
    explicit SocketWire(const Endpoint &peer)
    {
        m_socket.setProxy(QNetworkProxy::NoProxy);
        m_socket.setReadBufferSize(maxDebuggerAnswer);
        m_socket.connectToHost(peer.host, peer.port);
        if (!m_socket.waitForConnected(static_cast<int>(debuggerPatience.count()))) {
            throw DebuggerError(m_socket.errorString());
        }
        if (isConnectedToItself(m_socket)) {
            throw DebuggerError(QObject::tr("Connection refused"));
        }
        m_socket.setSocketOption(QAbstractSocket::LowDelayOption, 1);
    }

    ~SocketWire() override
    {
        // Closing with unread bytes resets the connection, and the peer may then drop what it has not yet read.
        for (int turn = 0; turn < 10 && isOpen() && m_socket.waitForReadyRead(50); ++turn) {
            m_socket.readAll();
        }
    }

    void write(const QByteArray &bytes) override
    {
        if (!isOpen() || m_socket.bytesToWrite() > maxDebuggerAnswer) {
            throw DebuggerError(m_socket.errorString());
        }
        m_socket.write(bytes);
        m_socket.flush();
        m_deadline.setRemainingTime(debuggerPatience);
    }

    QByteArray poll() override
    {
        if (isOpen()) {
            m_socket.waitForReadyRead(0);
        }
        return takeBytes();
    }

    QByteArray read() override
    {
        if (m_deadline.hasExpired() || (m_socket.bytesAvailable() == 0 &&
                                        !m_socket.waitForReadyRead(static_cast<int>(m_deadline.remainingTime())))) {
            throw DebuggerError(isOpen() ? QObject::tr("No answer") : m_socket.errorString());
        }
        return takeBytes();
    }

    void pause(std::chrono::microseconds mean) override
    {
        std::this_thread::sleep_for(mean * (0.5 + QRandomGenerator::global()->generateDouble()));
        m_pausedAt = std::chrono::steady_clock::now();
    }

    const QTcpSocket &socket() const { return m_socket; }
    bool isOpen() const { return m_socket.state() == QTcpSocket::ConnectedState; }
    /// The end of the latest pause.
    std::chrono::steady_clock::time_point pausedAt() const { return m_pausedAt; }
    std::size_t takeBytesRead() { return std::exchange(m_bytesRead, 0); }

private:
    QByteArray takeBytes()
    {
        QByteArray bytes = m_socket.isOpen() ? m_socket.readAll() : QByteArray();
        m_bytesRead += bytes.size();
        return bytes;
    }

    QTcpSocket m_socket;
    QDeadlineTimer m_deadline{debuggerPatience};
    std::chrono::steady_clock::time_point m_pausedAt;
    std::size_t m_bytesRead = 0;
};

/// However it ends, it leaves the core running.
struct DebuggerConnection {
    DebuggerConnection(const Endpoint &peer, bool halts) : wire(peer)
    {
        if (halts) {
            lastWords.emplace(wire.socket(), GdbDialogue::lastWords());
            dialogue = std::make_unique<GdbDialogue>(wire);
        } else {
            dialogue = std::make_unique<OpenOcdDialogue>(wire);
        }
    }

    ~DebuggerConnection()
    {
        if (lastWords && !dialogue->mayHaveHalted()) {
            lastWords->withdraw();
        }
    }

    SocketWire wire;
    std::optional<LastWords> lastWords;
    std::unique_ptr<DebuggerDialogue> dialogue;
};

/// Each turn waits for the debugger's answers, and the source can end only between two turns.
class DebuggerDevice : public Device {
public:
    DebuggerDevice(const SourceSpec &spec, Inbox &inbox)
        : Device(inbox), m_peer(endpointOf(spec).value_or(Endpoint{})), m_halts(spec.kind == SourceSpec::Kind::Gdb)
    {
        if (const std::optional<QString> fault = addressError(spec)) {
            report({Link::State::Failed, spec.name, *fault});
            return;
        }
        m_nextTurn.setSingleShot(true);
        connect(&m_nextTurn, &QTimer::timeout, this, &DebuggerDevice::takeTurn);
        m_nextTurn.start(0);
    }

    void send(const QByteArray & /*bytes*/) override {}

private:
    void takeTurn()
    {
        using namespace std::chrono_literals;
        try {
            if (!m_connection) {
                m_connection.emplace(m_peer, m_halts).dialogue->begin();
            }
            DebuggerSamples taken = m_connection->dialogue->takeSamples();
            if (!taken.obstacle.isEmpty()) {
                report({Link::State::Busy, m_peer.text(), taken.obstacle});
            } else if (!taken.samples.empty()) {
                report({Link::State::Open, m_peer.text()});
                deliver(batchOf(std::move(taken.samples), m_connection->wire));
            }
            m_nextTurn.start(taken.obstacle.isEmpty() ? 0ms : 100ms);
        } catch (const DebuggerError &error) {
            m_connection.reset();
            report({error.final ? Link::State::Failed : Link::State::Missing, m_peer.text(), error.what()});
            if (!error.final) {
                m_nextTurn.start(500ms);
            }
        }
    }

    /// The samples were taken at even steps since the wire's last pause.
    RecordBatch batchOf(std::vector<record::Sample> samples, SocketWire &wire)
    {
        RecordBatch batch{.bytesRead = wire.takeBytesRead(), .arrival = std::chrono::system_clock::now()};
        if (!m_start) {
            m_start = wire.pausedAt();
            batch.records = {record::Frame{.first = true},
                             record::DeviceInfo{.clockHz = 1'000'000,
                                                .sendsSpans = false,
                                                .capabilities = {.totals = false, .uptime = false},
                                                .countsCycles = false},
                             record::Sampling{m_halts ? SamplingMethod::Halting : SamplingMethod::PcRegister}};
        }
        const auto ticksAt = [start = *m_start](std::chrono::steady_clock::time_point moment) {
            return static_cast<record::Ticks>(std::chrono::floor<std::chrono::microseconds>(moment - start).count());
        };
        const record::Ticks from = ticksAt(wire.pausedAt());
        const record::Ticks to = ticksAt(std::chrono::steady_clock::now());
        batch.records.emplace_back(record::Frame{.bytes = static_cast<std::uint32_t>(batch.bytesRead), .sentAt = to});
        for (std::size_t index = 0; index < samples.size(); ++index) {
            samples[index].at = from + (to - from) * index / samples.size();
            batch.records.emplace_back(std::move(samples[index]));
        }
        return batch;
    }

    Endpoint m_peer;
    bool m_halts;
    QTimer m_nextTurn;
    std::optional<DebuggerConnection> m_connection;
    std::optional<std::chrono::steady_clock::time_point> m_start;
};

} // namespace

std::unique_ptr<Source> startDebuggerSource(const SourceSpec &spec, Inbox &inbox)
{
    return startDevice([spec, &inbox] { return std::make_unique<DebuggerDevice>(spec, inbox); });
}

} // namespace cyclesight

#include "sources/debugger/gdb_protocol.h"

#include <QObject>

#include <cctype>

namespace cyclesight {
namespace {

/// A server that sends nothing else would hold the source for ever.
constexpr int maxPacketsSkipped = 1000;

[[noreturn]] void refuseServer()
{
    throw DebuggerError(QObject::tr("It does not answer as a GDB server does"));
}

QByteArray checksumOf(const QByteArray &body)
{
    char sum = 0;
    for (const char byte : body) {
        sum = static_cast<char>(sum + byte);
    }
    return QByteArray(1, sum).toHex();
}

/// "x*" and a character repeat x, and "}" changes the character after it.
QByteArray expanded(const QByteArray &body)
{
    QByteArray text;
    for (qsizetype index = 0; index < body.size(); ++index) {
        const bool hasNext = index + 1 < body.size();
        if (body[index] == '*' && hasNext && !text.isEmpty()) {
            text.append(static_cast<unsigned char>(body[++index]) - 29, text.back());
        } else if (body[index] == '}' && hasNext) {
            text += static_cast<char>(body[++index] ^ 0x20);
        } else {
            text += body[index];
        }
        if (text.size() > maxDebuggerAnswer) {
            refuseServer();
        }
    }
    return text;
}

} // namespace

QByteArray GdbProtocol::packetOf(const QByteArray &body)
{
    return '$' + body + '#' + checksumOf(body);
}

bool GdbProtocol::isStopReply(const QByteArray &body)
{
    const auto isDigit = [](char each) { return std::isxdigit(static_cast<unsigned char>(each)) != 0; };
    return body.size() >= 3 && (body[0] == 'S' || body[0] == 'T') && isDigit(body[1]) && isDigit(body[2]);
}

QByteArray GdbProtocol::receive()
{
    std::optional<QByteArray> body = takePacket();
    for (; !body; body = takePacket()) {
        m_received += m_wire.read();
    }
    return *body;
}

std::optional<QByteArray> GdbProtocol::poll()
{
    m_received += m_wire.poll();
    return takePacket();
}

QByteArray GdbProtocol::ask(const QByteArray &body)
{
    send(body);
    // Some servers announce a halt twice, or when the connection opens.
    for (int skipped = 0; skipped < maxPacketsSkipped; ++skipped) {
        if (QByteArray answer = receive(); !isStopReply(answer)) {
            return answer;
        }
    }
    refuseServer();
}

std::optional<QByteArray> GdbProtocol::takePacket()
{
    for (; m_skipped < maxPacketsSkipped; ++m_skipped) {
        // Between packets stand only acknowledgements, which TCP makes needless.
        const qsizetype start = m_received.indexOf('$');
        m_received.remove(0, start < 0 ? m_received.size() : start);
        const qsizetype end = m_received.indexOf('#');
        if (m_received.size() > maxDebuggerAnswer) {
            break;
        }
        if (end < 0 || end + 3 > m_received.size()) {
            return std::nullopt;
        }
        const QByteArray body = m_received.mid(1, end - 1);
        if (m_received.mid(end + 1, 2).toLower() != checksumOf(body)) {
            break;
        }
        m_received.remove(0, end + 3);
        m_wire.write("+");
        if (!body.startsWith('O') || body == "OK") {
            m_skipped = 0;
            return expanded(body);
        }
    }
    refuseServer();
}

} // namespace cyclesight

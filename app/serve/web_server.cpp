#include "serve/web_server.h"

#include "model/input_error.h"

#include <QFutureWatcher>
#include <QNetworkProxy>
#include <QObject>
#include <QPromise>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>
#include <QUrl>

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include <chrono>

namespace cyclesight {
namespace {

namespace http = boost::beast::http;

constexpr qint64 longestRequestBytes = 32 << 10;
constexpr std::chrono::seconds connectionLifetime(60);
constexpr qsizetype maxConnections = 128;

using HttpRequest = http::request<http::string_body>;

QByteArray bytesOf(boost::beast::string_view text)
{
    return {text.data(), static_cast<qsizetype>(text.size())};
}

/// A web page can point a name of its own at 127.0.0.1, and would then be allowed to read what is served there.
bool namesLocalHost(const HttpRequest &request)
{
    const auto header = request.find(http::field::host);
    if (header == request.end()) {
        return true;
    }
    QUrl url;
    url.setAuthority(QString::fromUtf8(bytesOf(header->value())));
    const QString host = url.host();
    return host == "localhost" || host.endsWith(".localhost") || !QHostAddress(host).isNull();
}

/// Reads one request from a socket, and sends the reply. The socket owns it, so a client that has gone gets no reply.
class HttpExchange : public QObject {
public:
    using ReplyTo = std::function<QFuture<WebReply>(const HttpRequest &)>;

    HttpExchange(QTcpSocket &socket, ReplyTo replyTo)
        : QObject(&socket), m_socket(socket), m_replyTo(std::move(replyTo))
    {
        m_parser.eager(true);
        m_parser.header_limit(longestRequestBytes);
        m_parser.body_limit(longestRequestBytes);
        socket.setReadBufferSize(longestRequestBytes);
        m_reading = connect(&socket, &QTcpSocket::readyRead, this, &HttpExchange::read);
        connect(&m_reply, &QFutureWatcherBase::finished, this, &HttpExchange::send);
    }

private:
    void read()
    {
        const QByteArray bytes = m_socket.read(m_bytesAllowed);
        m_bytesAllowed -= bytes.size();
        m_unparsed += bytes;
        boost::beast::error_code error;
        const boost::asio::const_buffer buffer(m_unparsed.constData(), static_cast<std::size_t>(m_unparsed.size()));
        m_unparsed.remove(0, static_cast<qsizetype>(m_parser.put(buffer, error)));

        const bool incomplete = error ? error == http::error::need_more : !m_parser.is_done();
        if (incomplete && m_bytesAllowed > 0) {
            return;
        }
        stopReading();
        m_reply.setFuture(incomplete || error ? refusal(400, tr("The request is malformed or too long."))
                                              : m_replyTo(m_parser.get()));
    }

    /// Makes the socket's buffer count as full. Qt then reads no further request, and does not close the connection of
    /// a client that has shut down its sending side and still waits for the reply.
    void stopReading()
    {
        disconnect(m_reading);
        m_socket.readAll();
        m_socket.setReadBufferSize(1);
        m_socket.ungetChar('G');
    }

    void send()
    {
        if (m_socket.state() != QTcpSocket::ConnectedState) {
            return;
        }
        const WebReply reply = m_reply.result();
        const QByteArrayList head = {"HTTP/1.1 " + QByteArray::number(reply.status) + ' ' +
                                         bytesOf(http::obsolete_reason(static_cast<http::status>(reply.status))),
                                     "Content-Type: " + reply.mediaType,
                                     "Content-Length: " + QByteArray::number(reply.body.size()),
                                     "Allow: GET, HEAD",
                                     "Cache-Control: no-store",
                                     "X-Content-Type-Options: nosniff",
                                     "Connection: close"};
        m_socket.write(head.join("\r\n") + "\r\n\r\n");
        if (m_parser.get().method() != http::verb::head) {
            m_socket.write(reply.body);
        }
        // A client that asks again and again without reading would pile up replies.
        m_socket.disconnectFromHost();
    }

    QTcpSocket &m_socket;
    ReplyTo m_replyTo;
    QMetaObject::Connection m_reading;
    qint64 m_bytesAllowed = longestRequestBytes;
    QByteArray m_unparsed;
    http::request_parser<http::string_body> m_parser;
    QFutureWatcher<WebReply> m_reply;
};

} // namespace

WebReply errorReply(int status, const QString &reason)
{
    return {.status = status, .body = reason.toUtf8() + '\n'};
}

QFuture<WebReply> refusal(int status, const QString &reason)
{
    QPromise<WebReply> promise;
    promise.start();
    promise.addResult(errorReply(status, reason));
    promise.finish();
    return promise.future();
}

class WebServer::Listener : public QTcpServer {
public:
    Listener(const Endpoint &place, Answer answer) : m_host(place.host), m_answer(std::move(answer))
    {
        setProxy(QNetworkProxy::NoProxy);
        if (!listen(QHostAddress(place.host), place.port)) {
            throw InputError(QObject::tr("Cannot listen on %1 (%2). --listen names another place.")
                                 .arg(place.text(), errorString())
                                 .toStdString());
        }
        connect(this, &QTcpServer::newConnection, this, &Listener::admitClients);
    }

    Endpoint place() const { return {m_host, serverPort()}; }

private:
    void admitClients()
    {
        while (QTcpSocket *socket = nextPendingConnection()) {
            connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
            QTimer::singleShot(connectionLifetime, socket, &QTcpSocket::abort);
            new HttpExchange(*socket, [this](const HttpRequest &request) { return replyTo(request); });
            makeRoom();
        }
    }

    /// The oldest goes, not the newcomer, so that idle clients cannot lock the others out.
    void makeRoom()
    {
        QList<QTcpSocket *> sockets = findChildren<QTcpSocket *>(Qt::FindDirectChildrenOnly);
        sockets.removeIf([](const QTcpSocket *socket) { return socket->state() == QTcpSocket::UnconnectedState; });
        if (sockets.size() > maxConnections) {
            sockets.front()->abort();
        }
    }

    QFuture<WebReply> replyTo(const HttpRequest &request) const
    {
        if (request.method() != http::verb::get && request.method() != http::verb::head) {
            return refusal(405, QObject::tr("This server is read-only."));
        }
        if (serverAddress().isLoopback() && !namesLocalHost(request)) {
            return refusal(403, QObject::tr("Ask for localhost or %1.").arg(m_host));
        }
        return m_answer(QUrl::fromEncoded(bytesOf(request.target())).path());
    }

    QString m_host;
    Answer m_answer;
};

WebServer::WebServer(const Endpoint &place, Answer answer)
    : m_listener(std::make_unique<Listener>(place, std::move(answer)))
{
}

WebServer::~WebServer() = default;

Endpoint WebServer::place() const
{
    return m_listener->place();
}

} // namespace cyclesight

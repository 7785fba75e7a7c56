#include "serve/web_server.h"

#include "model/input_error.h"

#include <QAbstractHttpServer>
#include <QFutureWatcher>
#include <QHttpServerRequest>
#include <QHttpServerResponder>
#include <QLoggingCategory>
#include <QNetworkProxy>
#include <QObject>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>

namespace cyclesight {
namespace {

constexpr qint64 longestRequestBytes = 32 << 10;
constexpr std::chrono::seconds connectionLifetime(60);
constexpr qsizetype maxConnections = 128;

/// Qt HttpServer 6.4 has no limits of its own.
class BoundedListener : public QTcpServer {
public:
    QTcpSocket *nextPendingConnection() override
    {
        QTcpSocket *socket = QTcpServer::nextPendingConnection();
        if (socket != nullptr) {
            // A request stays in this buffer until it is complete, so a longer one is never read to its end.
            socket->setReadBufferSize(longestRequestBytes);
            QTimer::singleShot(connectionLifetime, socket, &QTcpSocket::abort);
            makeRoom();
        }
        return socket;
    }

private:
    /// The oldest goes, not the newcomer, so that idle clients cannot lock the others out.
    void makeRoom()
    {
        QList<QTcpSocket *> sockets = findChildren<QTcpSocket *>(Qt::FindDirectChildrenOnly);
        sockets.removeIf([](const QTcpSocket *socket) { return socket->state() == QTcpSocket::UnconnectedState; });
        if (sockets.size() > maxConnections) {
            sockets.front()->abort();
        }
    }
};

/// A web page can point a name of its own at 127.0.0.1, and would then be allowed to read what is served there.
bool isLocalName(const QString &host)
{
    return host == "localhost" || host.endsWith(".localhost") || !QHostAddress(host).isNull();
}

/// Makes the socket's buffer count as full. Qt then reads no further request, and does not close the connection of a
/// client that has shut down its sending side and still waits for the reply.
void stopReading(QTcpSocket &socket)
{
    socket.readAll();
    socket.setReadBufferSize(1);
    socket.ungetChar('G');
}

void sendReply(QHttpServerResponder &responder, const WebReply &reply, bool withBody)
{
    responder.writeStatusLine(static_cast<QHttpServerResponder::StatusCode>(reply.status));
    responder.writeHeaders({{"Content-Type", reply.mediaType},
                            {"Content-Length", QByteArray::number(reply.body.size())},
                            {"Allow", "GET, HEAD"},
                            {"Cache-Control", "no-store"},
                            {"X-Content-Type-Options", "nosniff"},
                            {"Connection", "close"}});
    responder.writeBody(withBody ? reply.body : QByteArray());
}

} // namespace

WebReply errorReply(int status, const QString &reason)
{
    return {.status = status, .body = reason.toUtf8() + '\n'};
}

class WebServer::Http : public QAbstractHttpServer {
public:
    Http(const Endpoint &place, Answer answer) : m_answer(std::move(answer))
    {
        // Clients would otherwise decide how fast the log grows.
        QLoggingCategory::setFilterRules("qt.httpserver*=false");
        auto listener = std::make_unique<BoundedListener>();
        listener->setProxy(QNetworkProxy::NoProxy);
        if (!listener->listen(QHostAddress(place.host), place.port)) {
            throw InputError(QObject::tr("Cannot listen on %1 (%2). --listen names another place.")
                                 .arg(place.text(), listener->errorString())
                                 .toStdString());
        }
        m_place = {place.host, listener->serverPort()};
        m_loopback = listener->serverAddress().isLoopback();
        bind(listener.release());
    }

    const Endpoint &place() const { return m_place; }

private:
    using Method = QHttpServerRequest::Method;

    bool handleRequest(const QHttpServerRequest &request, QTcpSocket *socket) override
    {
        if (socket->state() != QTcpSocket::ConnectedState) {
            return true;
        }
        stopReading(*socket);
        // The socket owns the watcher, so a client that has gone gets no reply.
        auto *watcher = new QFutureWatcher<WebReply>(socket);
        const auto responder = std::make_shared<QHttpServerResponder>(makeResponder(request, socket));
        QObject::connect(watcher, &QFutureWatcherBase::finished, socket,
                         [watcher, responder, socket, withBody = request.method() != Method::Head] {
                             if (socket->state() == QTcpSocket::ConnectedState) {
                                 sendReply(*responder, watcher->result(), withBody);
                                 // A client that asks again and again without reading would pile up replies.
                                 socket->disconnectFromHost();
                             }
                         });
        watcher->setFuture(replyTo(request));
        return true;
    }

    void missingHandler(const QHttpServerRequest & /*request*/, QTcpSocket * /*socket*/) override {}

    QFuture<WebReply> replyTo(const QHttpServerRequest &request) const
    {
        if (request.method() != Method::Get && request.method() != Method::Head) {
            return QtFuture::makeReadyFuture(errorReply(405, QObject::tr("This server is read-only.")));
        }
        if (m_loopback && !isLocalName(request.url().host())) {
            return QtFuture::makeReadyFuture(
                errorReply(403, QObject::tr("Ask for localhost or %1.").arg(m_place.host)));
        }
        return m_answer(request.url().path());
    }

    Answer m_answer;
    Endpoint m_place;
    bool m_loopback = true;
};

WebServer::WebServer(const Endpoint &place, Answer answer) : m_http(std::make_unique<Http>(place, std::move(answer))) {}

WebServer::~WebServer() = default;

Endpoint WebServer::place() const
{
    return m_http->place();
}

} // namespace cyclesight

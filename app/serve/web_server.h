#pragma once

#include "sources/network/endpoint.h"

#include <QByteArray>
#include <QFuture>

#include <functional>
#include <memory>

namespace cyclesight {

struct WebReply {
    int status = 200;
    QByteArray mediaType = "text/plain; charset=utf-8";
    QByteArray body;
};

/// A line of plain text.
WebReply errorReply(int status, const QString &reason);
/// An `errorReply` that is ready at once.
QFuture<WebReply> refusal(int status, const QString &reason);

/// Answers GET and HEAD, one request per connection, under its thread's event loop. It never waits for a client, and
/// bounds the time, memory and connections that clients can hold.
class WebServer {
public:
    /// It must return at once. The reply is sent when the future has it.
    using Answer = std::function<QFuture<WebReply>(const QString &path)>;

    /// Throws InputError if it cannot listen there.
    WebServer(const Endpoint &place, Answer answer);
    ~WebServer();

    /// With the port that the system chose, if 0 was asked for.
    Endpoint place() const;

private:
    class Listener;
    std::unique_ptr<Listener> m_listener;
};

} // namespace cyclesight

#pragma once

#include "capture/capture.h"
#include "serve/web_server.h"

#include <QThreadPool>

#include <atomic>
#include <chrono>
#include <map>
#include <stop_token>

namespace cyclesight {

/// What `serve` shows at each path: the report, the figures as JSON, and the metrics. Each is made on a worker thread,
/// so a slow report holds up neither the other paths nor the server. Replies are cached for a moment, so that their
/// cost does not grow with the number of clients. Use it on the GUI thread.
class Site {
public:
    /// Serves a file.
    Site(QString title, const Session &session);
    /// The capture must outlive the site.
    Site(QString title, const Capture &capture);
    /// Cancels the replies that are being made.
    ~Site();

    /// A session that cannot be read gives status 500.
    QFuture<WebReply> answer(const QString &path);

private:
    using Clock = std::chrono::steady_clock;

    struct CachedReply {
        QFuture<WebReply> reply;
        std::atomic<Clock::time_point> validUntil; ///< The worker sets it just before the reply.
    };

    using MakeReply = WebReply (Site::*)(const CaptureState &) const;

    void startMaking(CachedReply &cached, MakeReply make);
    WebReply report(const CaptureState &state) const;
    WebReply figures(const CaptureState &state) const;
    WebReply metrics(const CaptureState &state) const;

    QString m_title;
    Session m_file;
    const Capture *m_capture = nullptr;
    std::map<QString, CachedReply> m_cache;
    std::stop_source m_stop;
    QThreadPool m_workers; ///< Last, so that they have ended before the other members are destroyed.
};

} // namespace cyclesight

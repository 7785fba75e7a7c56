#pragma once

#include "capture/capture.h"
#include "serve/web_server.h"

namespace cyclesight {

/// What `serve` shows at each path: the report, the figures as JSON, and the metrics. It draws charts, and so lives on
/// the QApplication's thread. Replies are kept for a moment, so that their cost does not grow with the clients.
class Site {
public:
    /// Of a file.
    Site(QString title, const Session &session);
    /// The capture must outlive the site.
    Site(QString title, const Capture &capture);

    /// Throws InputError if the session cannot be read.
    WebReply answer(const QString &path);

private:
    struct Kept {
        WebReply reply;
        std::chrono::steady_clock::time_point until;
    };

    WebReply report(const CaptureState &state) const;
    WebReply figures(const CaptureState &state) const;
    WebReply metrics(const CaptureState &state) const;

    QString m_title;
    Session m_file;
    const Capture *m_capture = nullptr;
    std::map<QString, Kept> m_kept;
};

} // namespace cyclesight

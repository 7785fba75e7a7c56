#include "serve/site.h"

#include "analysis/findings/warnings.h"
#include "model/cancellation.h"
#include "report/html_report.h"
#include "text/warning_text.h"
#include "writers/figures/figures_json.h"
#include "writers/figures/prometheus_text.h"

#include <QObject>
#include <QPromise>

namespace cyclesight {
namespace {

constexpr Seconds pageUpdatePeriod(2);

} // namespace

Site::Site(QString title, const Session &session) : m_title(std::move(title)), m_file(session) {}

Site::Site(QString title, const Capture &capture) : m_title(std::move(title)), m_capture(&capture) {}

Site::~Site()
{
    m_stop.request_stop();
}

QFuture<WebReply> Site::answer(const QString &path)
{
    static const std::map<QString, MakeReply> pages = {
        {"/", &Site::report}, {"/stats.json", &Site::figures}, {"/metrics", &Site::metrics}};
    const auto page = pages.find(path);
    if (page == pages.end()) {
        return refusal(404, QObject::tr("The pages are /, /stats.json and /metrics."));
    }
    m_workers.setMaxThreadCount(static_cast<int>(pages.size()));
    CachedReply &cached = m_cache[path];
    if (Clock::now() >= cached.validUntil.load()) {
        startMaking(cached, page->second);
    }
    return cached.reply;
}

void Site::startMaking(CachedReply &cached, MakeReply make)
{
    const CaptureState state =
        m_capture != nullptr ? m_capture->state() : CaptureState{.session = m_file, .finished = true};
    const auto promise = std::make_shared<QPromise<WebReply>>();
    promise->start();
    cached.reply = promise->future();
    cached.validUntil = Clock::time_point::max();
    m_workers.start([this, &cached, make, state, promise] {
        const CancellationScope scope(m_stop.get_token());
        const Clock::time_point start = Clock::now();
        WebReply reply;
        try {
            reply = (this->*make)(state);
        } catch (const std::exception &error) {
            reply = errorReply(500, QString::fromUtf8(error.what()));
        }
        if (!state.finished || reply.status != 200) {
            // However often a page is asked for, making it takes at most a fifth of a core.
            const Clock::time_point end = Clock::now();
            cached.validUntil = end + 4 * (end - start);
        }
        promise->addResult(std::move(reply));
        promise->finish();
    });
}

WebReply Site::report(const CaptureState &state) const
{
    std::vector<report::Note> notes;
    if (state.diagnosis) {
        notes.push_back(
            {QObject::tr("Link"), state.diagnosis->title, state.diagnosis->advice, report::TextRole::Trouble});
    } else if (!state.finished) {
        notes.push_back({QObject::tr("Live"),
                         state.session.status().boots == 0 ? QObject::tr("Waiting for the first figures.")
                                                           : QObject::tr("This page updates itself."),
                         QObject::tr("Scripts find the figures at /stats.json, and Prometheus at /metrics."),
                         report::TextRole::Good});
    } else if (m_capture != nullptr) {
        notes.push_back({QObject::tr("Ended"), QObject::tr("The input has ended. These are its last figures.")});
    }
    std::optional<report::LiveState> live;
    if (!state.finished) {
        live = {pageUpdatePeriod,
                state.session.status().boots != 0 ? std::optional(state.session.status().silence) : std::nullopt};
    }
    return {.mediaType = "text/html; charset=utf-8", .body = liveReport(state.session, m_title, notes, live)};
}

WebReply Site::figures(const CaptureState &state) const
{
    const Table table = makeTable(state.session);
    QStringList warnings = warningTexts(makeWarnings(state.session, table));
    if (state.diagnosis) {
        warnings.prepend(state.diagnosis->text());
    }
    return {.mediaType = "application/json",
            .body = QByteArray::fromStdString(statsAsJson(state.session, table, warnings))};
}

WebReply Site::metrics(const CaptureState &state) const
{
    std::optional<LinkMetrics> link;
    if (m_capture != nullptr) {
        link = {.up = !state.finished && !state.diagnosis && state.bytesReceived > 0,
                .bytesReceived = state.bytesReceived};
    }
    return {.mediaType = prometheusMediaType,
            .body = QByteArray::fromStdString(metricsAsText(state.session, makeTable(state.session), link))};
}

} // namespace cyclesight

#include "support/browser.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QUrl>

#include <stdexcept>
#include <unistd.h>

namespace cyclesight::test {
namespace {

constexpr int browserPatience = 180'000;

QString visibleElements(const QString &selector)
{
    return "[...document.querySelectorAll(" + QJsonDocument(QJsonArray{selector}).toJson(QJsonDocument::Compact) +
           ")].filter(element => element.checkVisibility() && element.getBoundingClientRect().width > 0)";
}

} // namespace

Browser::Browser()
{
    QStringList arguments{"--headless",
                          "--disable-gpu",
                          "--no-first-run",
                          "--no-proxy-server",
                          "--disable-background-networking",
                          "--disable-component-update",
                          "--disable-sync",
                          "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                          "--user-data-dir=" + m_folder.filePath("profile"),
                          "--remote-debugging-pipe",
                          "about:blank"};
    if (geteuid() == 0) {
        arguments.prepend("--no-sandbox");
    }
    // Chromium reads commands from descriptor 3, and answers on 4.
    m_process.setStandardErrorFile(QProcess::nullDevice());
    m_process.start("sh", QStringList{"-c", R"(exec chromium "$@" 3<&0 4>&1 >&2)", "sh"} + arguments);
    const QJsonValue tab = call("Target.createTarget", {{"url", "about:blank"}}).value("targetId");
    m_session = call("Target.attachToTarget", {{"targetId", tab}, {"flatten", true}}).value("sessionId").toString();
    call("Page.enable");
    setScreen({1280, 900});
}

Browser::~Browser()
{
    // It ends with its input.
    m_process.closeWriteChannel();
    m_process.waitForFinished(browserPatience);
}

QJsonObject Browser::nextMessage()
{
    while (!m_received.contains('\0')) {
        if (!m_process.waitForReadyRead(browserPatience)) {
            throw std::runtime_error("Chromium gave no answer: " + m_process.errorString().toStdString());
        }
        m_received += m_process.readAllStandardOutput();
    }
    const qsizetype length = m_received.indexOf('\0');
    QJsonObject message = QJsonDocument::fromJson(m_received.left(length)).object();
    m_received.remove(0, length + 1);
    m_loaded = m_loaded || message.value("method") == "Page.loadEventFired";
    return message;
}

QJsonObject Browser::call(const QString &method, const QJsonObject &parameters)
{
    QJsonObject command{{"id", ++m_lastId}, {"method", method}, {"params", parameters}};
    if (!m_session.isEmpty()) {
        command["sessionId"] = m_session;
    }
    m_process.write(QJsonDocument(command).toJson(QJsonDocument::Compact) + '\0');
    QJsonObject answer;
    while (answer.value("id") != m_lastId) {
        answer = nextMessage();
    }
    QJsonObject result = answer.value("result").toObject();
    if (answer.contains("error") || result.contains("exceptionDetails")) {
        throw std::runtime_error((QJsonDocument(command).toJson() + QJsonDocument(answer).toJson()).toStdString());
    }
    return result;
}

void Browser::open(const QString &url)
{
    call("Page.navigate", {{"url", url}});
    m_loaded = evaluate("document.readyState == 'complete' && document.URL != 'about:blank'").toBool();
    while (!m_loaded) {
        nextMessage();
    }
}

void Browser::openPage(const QByteArray &html)
{
    QFile file(m_folder.filePath(QString::number(m_lastId) + ".html"));
    if (!file.open(QIODevice::WriteOnly) || file.write(html) != html.size() || !file.flush()) {
        throw std::runtime_error("The page cannot be written.");
    }
    open(QUrl::fromLocalFile(file.fileName()).toString());
}

void Browser::setScreen(QSize size)
{
    call(
        "Emulation.setDeviceMetricsOverride",
        {{"width", size.width()}, {"height", size.height()}, {"deviceScaleFactor", 1}, {"mobile", size.width() < 600}});
}

void Browser::setMedia(const QString &media, const QString &scheme)
{
    call(
        "Emulation.setEmulatedMedia",
        {{"media", media}, {"features", QJsonArray{QJsonObject{{"name", "prefers-color-scheme"}, {"value", scheme}}}}});
}

QJsonValue Browser::evaluate(const QString &expression)
{
    const QJsonObject answer =
        call("Runtime.evaluate", {{"expression", expression}, {"returnByValue", true}, {"awaitPromise", true}});
    return answer["result"]["value"];
}

QStringList Browser::texts(const QString &selector)
{
    return evaluate(visibleElements(selector) + ".map(element => element.textContent)").toVariant().toStringList();
}

QJsonObject Browser::pointOf(const QString &selector, QPointF place)
{
    // The scroll event comes with the next frame.
    return evaluate(QString(R"((async () => {
        const element = %3[0];
        element.scrollIntoView({block: 'center'});
        await new Promise(requestAnimationFrame);
        const box = element.getBoundingClientRect();
        return {x: box.left + box.width * %1, y: box.top + box.height * %2};
    })())")
                        .arg(QString::number(place.x()), QString::number(place.y()), visibleElements(selector)))
        .toObject();
}

void Browser::hover(const QString &selector, QPointF place)
{
    QJsonObject event = pointOf(selector, place);
    event["type"] = "mouseMoved";
    call("Input.dispatchMouseEvent", event);
}

void Browser::click(const QString &selector, QPointF place)
{
    QJsonObject event = pointOf(selector, place);
    event["button"] = "left";
    event["clickCount"] = 1;
    for (const char *type : {"mousePressed", "mouseReleased"}) {
        event["type"] = type;
        call("Input.dispatchMouseEvent", event);
    }
}

void Browser::tap(const QString &selector, QPointF place)
{
    call("Input.dispatchTouchEvent", {{"type", "touchStart"}, {"touchPoints", QJsonArray{pointOf(selector, place)}}});
    call("Input.dispatchTouchEvent", {{"type", "touchEnd"}, {"touchPoints", QJsonArray{}}});
}

void Browser::type(const QString &text)
{
    call("Input.insertText", {{"text", text}});
}

QJsonObject inspectInBrowser(const QByteArray &html, const QString &expression)
{
    Browser browser;
    browser.call("Page.setBypassCSP", {{"enabled", true}});
    browser.openPage(html);
    return browser.evaluate(expression).toObject();
}

} // namespace cyclesight::test

#pragma once

#include <QJsonObject>
#include <QPointF>
#include <QProcess>
#include <QSize>
#include <QStringList>
#include <QTemporaryDir>

namespace cyclesight::test {

/// Headless Chromium with one tab, which reaches no host but 127.0.0.1. It is driven through its DevTools protocol, so
/// clicks and keys take the path that a user's take. Any failure throws.
class Browser {
public:
    Browser();
    ~Browser();

    void open(const QString &url);
    void openPage(const QByteArray &html);
    void setScreen(QSize size);
    /// `media` is "screen" or "print", and `scheme` is "light" or "dark".
    void setMedia(const QString &media, const QString &scheme);

    QJsonValue evaluate(const QString &expression);
    /// Of the elements that can be seen.
    QStringList texts(const QString &selector);

    /// These scroll to the first visible element of the selector. `place` is in parts of its width and height.
    void hover(const QString &selector, QPointF place = {0.5, 0.5});
    void click(const QString &selector, QPointF place = {0.5, 0.5});
    void tap(const QString &selector, QPointF place = {0.5, 0.5});
    void type(const QString &text);

    QJsonObject call(const QString &method, const QJsonObject &parameters = {});

private:
    QJsonObject nextMessage();
    QJsonObject pointOf(const QString &selector, QPointF place);

    QTemporaryDir m_folder;
    QProcess m_process;
    QByteArray m_received;
    QString m_session;
    int m_lastId = 0;
    bool m_loaded = false;
};

/// Loads a page, and gives the object that a JavaScript expression makes of it. The page's content policy is turned
/// off, so that it cannot hide a fault in the escaping.
QJsonObject inspectInBrowser(const QByteArray &html, const QString &expression);

} // namespace cyclesight::test

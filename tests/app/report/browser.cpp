#include "browser.h"

#include "writers/output/output_file.h"

#include <QJsonDocument>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QUrl>

#include <unistd.h>

namespace cyclesight::test {

QJsonObject inspectInBrowser(const QByteArray &html, const QString &expression)
{
    QString page = QString::fromUtf8(html);
    page.remove(QRegularExpression("<meta http-equiv=\"Content-Security-Policy\"[^>]*>"));
    page += "<script>document.currentScript.remove(); addEventListener('load', () => { document.body.dataset.answer = "
            "encodeURIComponent(JSON.stringify(" +
            expression + ")); });</script>";
    const QTemporaryDir folder;
    writeOutputFile(folder.filePath("page.html").toStdString(), page.toStdString());

    QStringList arguments{"--headless",
                          "--disable-gpu",
                          "--no-first-run",
                          "--disable-background-networking",
                          "--disable-component-update",
                          "--disable-sync",
                          "--host-resolver-rules=MAP * ~NOTFOUND",
                          "--window-size=1280,900",
                          "--user-data-dir=" + folder.filePath("profile"),
                          "--dump-dom",
                          QUrl::fromLocalFile(folder.filePath("page.html")).toString()};
    if (geteuid() == 0) {
        arguments.prepend("--no-sandbox");
    }
    QProcess browser;
    browser.start("chromium", arguments);
    constexpr int patience = 180000;
    browser.waitForFinished(patience);
    const auto answer = QRegularExpression("data-answer=\"([^\"]*)\"").match(browser.readAllStandardOutput());
    if (!answer.hasMatch()) {
        qWarning("Chromium gave no answer: %s\n%s", qPrintable(browser.errorString()),
                 browser.readAllStandardError().constData());
    }
    return QJsonDocument::fromJson(QByteArray::fromPercentEncoding(answer.captured(1).toUtf8())).object();
}

} // namespace cyclesight::test

#include "gui/start/snippet_panel.h"

#include "gui/widgets/controls.h"
#include "gui/widgets/look.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QSyntaxHighlighter>
#include <QTimer>

namespace cyclesight {

namespace {

constexpr auto firmwareSnippet = R"(#include "perf_probe.h"

/* Never waits; returns how many it took. */
size_t uart_write(const uint8_t *bytes,
                  size_t count);

PERF_Init(168); /* the core's MHz */
PERF_SetWriter(uart_write);

for (;;) {
    PERF_START("pid");
    pid_update();
    PERF_STOP("pid");

    PERF_Poll();
})";

/// Where the package puts the probe's sources, or else their name in a checkout.
QString probeFolder()
{
    const QDir installed(QCoreApplication::applicationDirPath() + "/../share/cyclesight/firmware_probe");
    return installed.exists() ? QDir::toNativeSeparators(installed.canonicalPath()) : QStringLiteral("firmware_probe/");
}

class SnippetHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString &text) override
    {
        const auto colour = [&](const char *pattern, const QColor &ink) {
            for (const QRegularExpressionMatch &match : QRegularExpression(pattern).globalMatch(text)) {
                setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()), ink);
            }
        };
        colour(R"(PERF_\w+)", currentTheme().accent);
        colour(R"("[^"]*")", currentTheme().good);
        colour(R"(/\*.*\*/)", currentTheme().dimText);
    }
};

class SnippetView : public QPlainTextEdit {
public:
    SnippetView() : QPlainTextEdit(firmwareSnippet), m_highlighter(new SnippetHighlighter(document()))
    {
        setReadOnly(true);
        QFont font = codeFont();
        font.setPixelSize(13);
        setFont(font);
        setLineWrapMode(NoWrap);
        setFocusPolicy(Qt::ClickFocus);
        document()->setDocumentMargin(8);
    }

protected:
    bool event(QEvent *event) override
    {
        if (event->type() == QEvent::StyleChange) {
            m_highlighter->rehighlight();
        }
        return QPlainTextEdit::event(event);
    }

private:
    QSyntaxHighlighter *m_highlighter;
};

} // namespace

SnippetPanel::SnippetPanel() : Panel(tr("Add the probe to your firmware"))
{
    QToolButton *copy = textButton("copySnippet", tr("Copy"), tr("Copy these lines"));
    copy->setProperty("role", "link");
    addControl(copy);
    auto *view = new SnippetView;
    view->setAccessibleName(tr("Lines to paste into the firmware"));
    QLabel *advice = plainLabel(tr("Compile src/*.c with -I include, both in\n%1\n\n"
                                   "Any UART or USB serial port will do, and printf keeps working on it.")
                                    .arg(probeFolder()),
                                "dim");
    advice->setWordWrap(true);
    advice->setTextInteractionFlags(Qt::TextSelectableByMouse);
    advice->setContentsMargins(8, 4, 8, 8);
    body()->addWidget(view, 1);
    body()->addWidget(advice);
    connect(copy, &QToolButton::clicked, this, [copy] {
        QGuiApplication::clipboard()->setText(QString(firmwareSnippet) + '\n');
        copy->setText(tr("Copied"));
        QTimer::singleShot(std::chrono::seconds(2), copy, [copy] { copy->setText(tr("Copy")); });
    });
}

} // namespace cyclesight

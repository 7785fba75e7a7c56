#include "gui/start/snippet_panel.h"

#include "gui/widgets/appearance.h"
#include "gui/widgets/controls.h"

#include <QClipboard>
#include <QDir>
#include <QFileInfo>
#include <QGuiApplication>
#include <QLabel>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QSyntaxHighlighter>
#include <QTimer>

#include <chrono>
#include <vector>

namespace cyclesight {
namespace {

constexpr auto plainLines = R"(#include "perf_probe.h"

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

constexpr auto arduinoLines = R"(#include <Cyclesight.h>

void setup() {
  Serial.begin(115200);
  Cyclesight.begin(Serial);
}

void loop() {
  PERF_START("read");
  analogRead(A0);
  PERF_STOP("read");

  Cyclesight.poll();
})";

constexpr auto picoLines = R"(#include "perf_pico.h"

stdio_init_all();
PERF_Init(1); /* on each core */
PERF_UsePicoUsb();
/* or PERF_UsePicoUart(uart0); */

for (;;) {
    PERF_START("pid");
    pid_update();
    PERF_STOP("pid");

    PERF_Poll(); /* on each core */
})";

constexpr auto espLines = R"(#include "freertos/FreeRTOS.h"
#include "freertos/task.h"
#include "perf_esp.h"

void app_main(void)
{
    PERF_BeginEspUart(0);
    /* or PERF_BeginEspUsb(); */

    for (;;) {
        PERF_START("pid");
        pid_update();
        PERF_STOP("pid");

        vTaskDelay(1);
    }
})";

constexpr auto cubeLines = R"(/* In USER CODE Includes */
#include "perf_stm32.h"

/* In USER CODE 2 */
PERF_InitHz(SystemCoreClock);
PERF_UseHalUart(&huart2);

/* In USER CODE 3 */
PERF_START("pid");
pid_update();
PERF_STOP("pid");
PERF_Poll();

/* Cortex-M0: first in SysTick_Handler */
PERF_Tick();)";

struct FrameworkSnippet {
    QString framework;
    QString lines;
    QString advice;
};

/// Where the package puts a file of the probe, or else its place in a checkout.
QString probePath(const QString &pattern, const QString &inCheckout)
{
    const QDir installed(QCoreApplication::applicationDirPath() + "/../share/cyclesight");
    const QFileInfoList found = installed.entryInfoList({pattern});
    return found.isEmpty() ? inCheckout : QDir::toNativeSeparators(found.last().canonicalFilePath());
}

std::vector<FrameworkSnippet> frameworkSnippets()
{
    const auto zip = [](const QString &framework) {
        const QString pattern = "cyclesight-" + framework + "-*.zip";
        return probePath(pattern, SnippetPanel::tr("build/packages/%1\n(./dev package writes it)").arg(pattern));
    };
    const QString folder = probePath("firmware_probe", "firmware_probe");
    return {
        {SnippetPanel::tr("Any C project"), plainLines,
         SnippetPanel::tr("Compile src/*.c with -I include, both in\n%1\n\n"
                          "Any UART or USB serial port will do, and printf keeps working on it.")
             .arg(folder)},
        {"Arduino", arduinoLines,
         SnippetPanel::tr("Under Sketch, Include Library, Add .ZIP Library, choose\n%1\n\n"
                          "Serial.print keeps working. Close the Serial Monitor first.")
             .arg(zip("arduino"))},
        {"PlatformIO", arduinoLines,
         SnippetPanel::tr("In platformio.ini, add\nlib_deps = file://PATH\nwith the full path of\n%1")
             .arg(zip("arduino"))},
        {"Pico SDK", picoLines,
         SnippetPanel::tr("In CMakeLists.txt, after pico_sdk_init():\nadd_subdirectory(\"%1\" perf_probe)\n"
                          "target_link_libraries(app perf_probe_pico)\npico_enable_stdio_usb(app 1)")
             .arg(QDir::fromNativeSeparators(folder))},
        {"ESP-IDF", espLines,
         SnippetPanel::tr("Unpack this into the project's components folder:\n%1").arg(zip("esp-idf"))},
        {"STM32Cube", cubeLines,
         SnippetPanel::tr("Add src as a source folder and include as an include path, both in\n%1\n\n"
                          "In CubeMX, enable the UART's global interrupt.")
             .arg(folder)},
    };
}

class SnippetHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString &text) override
    {
        const auto highlight = [&](const char *pattern, const QColor &colour) {
            for (const QRegularExpressionMatch &match : QRegularExpression(pattern).globalMatch(text)) {
                setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()), colour);
            }
        };
        highlight(R"(PERF_\w+|Cyclesight\.\w+)", currentTheme().accent);
        highlight(R"("[^"]*")", currentTheme().good);
        highlight(R"(/\*.*\*/)", currentTheme().dimText);
    }
};

class SnippetView : public QPlainTextEdit {
public:
    SnippetView() : m_highlighter(new SnippetHighlighter(document()))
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

SnippetPanel::SnippetPanel() : Panel(tr("Add the probe"))
{
    const std::vector<FrameworkSnippet> snippets = frameworkSnippets();
    QComboBox *framework = choiceBox("framework", tr("What your firmware is built with"));
    for (const FrameworkSnippet &snippet : snippets) {
        framework->addItem(snippet.framework);
    }
    addControl(framework);
    QToolButton *copy = textButton("copySnippet", tr("Copy"), tr("Copy these lines"));
    copy->setProperty("role", "link");
    addControl(copy);
    auto *view = new SnippetView;
    view->setAccessibleName(tr("Lines to paste into the firmware"));
    QLabel *advice = plainLabel({}, "dim");
    advice->setObjectName("snippetAdvice");
    advice->setWordWrap(true);
    advice->setTextInteractionFlags(Qt::TextSelectableByMouse);
    advice->setContentsMargins(8, 4, 8, 8);
    body()->addWidget(view, 1);
    body()->addWidget(advice);

    const auto showSnippet = [snippets, view, advice](int index) {
        const FrameworkSnippet &snippet = snippets.at(static_cast<std::size_t>(index));
        view->setPlainText(snippet.lines);
        advice->setText(snippet.advice);
    };
    showSnippet(0);
    connect(framework, &QComboBox::currentIndexChanged, this, showSnippet);
    connect(copy, &QToolButton::clicked, this, [copy, view] {
        QGuiApplication::clipboard()->setText(view->toPlainText() + '\n');
        copy->setText(tr("Copied"));
        QTimer::singleShot(std::chrono::seconds(2), copy, [copy] { copy->setText(tr("Copy")); });
    });
}

} // namespace cyclesight

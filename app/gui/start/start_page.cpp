#include "gui/start/start_page.h"

#include "gui/widgets/appearance.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/panel.h"

#include <QClipboard>
#include <QDir>
#include <QGridLayout>
#include <QGuiApplication>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QSyntaxHighlighter>
#include <QTimer>

namespace cyclesight {

/// The lines that put the probe into a firmware, ready to copy.
class SnippetPanel : public Panel {
    Q_OBJECT

public:
    SnippetPanel();
};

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
        const auto highlight = [&](const char *pattern, const QColor &colour) {
            for (const QRegularExpressionMatch &match : QRegularExpression(pattern).globalMatch(text)) {
                setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()), colour);
            }
        };
        highlight(R"(PERF_\w+)", currentTheme().accent);
        highlight(R"("[^"]*")", currentTheme().good);
        highlight(R"(/\*.*\*/)", currentTheme().dimText);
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

StartPage::StartPage(ViewState &state, const PortWatcher &watcher)
    : m_watcher(watcher), m_ports(new NoteList("ports", tr("Serial ports"))), m_fields(new ConnectionFields(watcher)),
      m_sessions(new SessionsPanel(state))
{
    setObjectName("start");
    auto *sheet = new QWidget;
    sheet->setMaximumSize(1000, 560);
    auto *grid = new QGridLayout(sheet);
    grid->setContentsMargins(0, 0, 0, 16);
    grid->setSpacing(12);
    grid->addLayout(makeTitleRow(), 0, 0, 1, 2);
    grid->addWidget(makeBoardPanel(), 1, 0);
    grid->addWidget(m_sessions, 2, 0);
    grid->addWidget(new SnippetPanel, 1, 1, 2, 1);
    grid->setColumnStretch(0, 3);
    grid->setColumnStretch(1, 2);
    grid->setRowStretch(1, 1);
    grid->setRowStretch(2, 1);

    auto *centre = new QGridLayout(this);
    centre->setContentsMargins(0, 0, 0, 0);
    centre->setSpacing(0);
    centre->addWidget(sheet, 1, 1);
    // The sheet grows to its maximum size. The margins share the rest, with more of it below.
    centre->setColumnStretch(0, 1);
    centre->setColumnStretch(1, 1000);
    centre->setColumnStretch(2, 1);
    centre->setRowStretch(0, 1);
    centre->setRowStretch(1, 1000);
    centre->setRowStretch(2, 2);

    connect(&watcher, &PortWatcher::changed, this, &StartPage::showPorts);
    connect(m_ports, &NoteList::chosen, this, [this](int row) { m_fields->connectTo(m_watcher.ports().at(row).path); });
    showPorts();
}

QLayout *StartPage::makeTitleRow()
{
    QWidget *logo = iconPicture(themedIcon("cyclesight"), 56);
    auto *words = new QVBoxLayout;
    words->setSpacing(0);
    words->addStretch();
    words->addWidget(plainLabel(tr("Cyclesight"), "hero"));
    words->addWidget(plainLabel(tr("See where your firmware's cycles go, live, over any serial port."), "dim"));
    words->addStretch();
    auto *demo = new QPushButton(themedIcon("play", &Theme::accent), tr("Try the demo"));
    demo->setObjectName("demo");
    demo->setToolTip(tr("A motor controller's firmware, run on this computer"));
    connect(demo, &QPushButton::clicked, this, [this] { m_fields->connectTo("demo"); });

    auto *titleRow = new QHBoxLayout;
    titleRow->setContentsMargins(0, 0, 0, 8);
    titleRow->addWidget(logo);
    titleRow->addLayout(words, 1);
    titleRow->addWidget(demo);
    return titleRow;
}

Panel *StartPage::makeBoardPanel()
{
    auto *panel = new Panel(tr("Connect to a board"));
    m_ports->setPlaceholder(tr("No serial port found. Plug in a board, or type its path below."));
    panel->setCaption(tr("ports appear as you plug them in"));
    struct Preset {
        QString name;
        QString label;
        QString source;
    };
    for (const Preset &preset : {Preset{"openocdSamples", tr("OpenOCD samples"), "openocd://127.0.0.1"},
                                 Preset{"openocd", tr("OpenOCD RTT"), "tcp://127.0.0.1:9090"},
                                 Preset{"jlink", tr("J-Link RTT"), "tcp://127.0.0.1:19021"}}) {
        QToolButton *button = textButton(preset.name, preset.label, tr("Connect to %1").arg(preset.source));
        button->setProperty("role", "link");
        panel->addControl(button);
        connect(button, &QToolButton::clicked, this, [this, preset] { m_fields->connectTo(preset.source); });
    }
    m_fields->setContentsMargins(8, 6, 8, 8);
    panel->body()->addWidget(m_ports, 1);
    panel->body()->addWidget(m_fields);
    return panel;
}

void StartPage::showPorts()
{
    std::vector<Note> notes;
    for (const Port &port : m_watcher.ports()) {
        QStringList facts{port.description, port.manufacturer, port.serialNumber};
        facts.removeAll(QString());
        notes.push_back({.icon = "port",
                         .colour = port.vendor != 0 ? &Theme::accent : &Theme::dimText,
                         .title = port.path,
                         .detail = facts.join(" · ")});
    }
    m_ports->setNotes(std::move(notes));
}

void StartPage::showEvent(QShowEvent *)
{
    m_sessions->refresh();
}

} // namespace cyclesight

#include "start_page.moc"

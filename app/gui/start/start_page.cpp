#include "gui/start/start_page.h"

#include "gui/start/snippet_panel.h"
#include "gui/widgets/appearance.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/panel.h"

#include <QGridLayout>
#include <QPushButton>

namespace cyclesight {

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

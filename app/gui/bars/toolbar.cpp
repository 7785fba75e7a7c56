#include "gui/bars/toolbar.h"

#include "gui/widgets/appearance.h"
#include "gui/widgets/controls.h"

#include <QBoxLayout>

namespace cyclesight {

Toolbar::Toolbar(ViewState &state, Workspace &workspace, const PortWatcher &watcher, QMenu *sessionMenu,
                 QMenu *exportMenu, QMenu *helpMenu)
    : m_state(state), m_workspace(workspace), m_fields(new ConnectionFields(watcher)), m_pause(new QPushButton),
      m_timeWindow(choiceBox("timeWindow", tr("How much time the charts show"))),
      m_unit(choiceBox("unit", tr("Unit of durations (Ctrl+U)"))),
      m_export(new QPushButton(themedIcon("export"), tr("Export")))
{
    setObjectName("toolbar");
    m_fields->makeCompact();
    QToolButton *menu = iconButton("menu", "menu", tr("Menu (F10)"));
    menu->setMenu(sessionMenu);
    menu->setShortcut(Qt::Key_F10);
    m_pause->setObjectName("pause");
    m_pause->setToolTip(tr("Hold the view; recording goes on (Ctrl+P)"));
    m_pause->setMinimumWidth(96);
    m_timeWindow->addItem(tr("Last 5 s"), 5.0);
    m_timeWindow->addItem(tr("Last 30 s"), 30.0);
    m_timeWindow->addItem(tr("Last 2 min"), 120.0);
    m_timeWindow->addItem(tr("Last 10 min"), 600.0);
    m_timeWindow->addItem(tr("Last hour"), 3600.0);
    m_timeWindow->addItem(tr("Whole session"), 0.0);
    m_timeWindow->setFixedWidth(140);
    m_unit->addItems({tr("Time"), tr("Cycles")});
    QToolButton *theme = iconButton("theme", "theme", tr("Switch between light and dark (Ctrl+T)"));
    m_export->setObjectName("export");
    m_export->setProperty("role", "menu");
    m_export->setMenu(exportMenu);

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(6);
    layout->addWidget(menu);
    layout->addWidget(m_fields);
    layout->addWidget(m_pause);
    layout->addStretch(1);
    layout->addWidget(m_timeWindow);
    layout->addWidget(m_unit);
    layout->addWidget(m_export);
    layout->addWidget(theme);
    QToolButton *help = iconButton("help", "help", tr("Help (F1)"));
    help->setMenu(helpMenu);
    layout->addWidget(help);

    connect(m_fields, &ConnectionFields::disconnectRequested, &workspace, &Workspace::stopCapture);
    connect(m_fields, &ConnectionFields::settingsChanged, &workspace, &Workspace::configure);
    connect(m_pause, &QPushButton::clicked, this, [this] { m_workspace.setPaused(!m_workspace.isPaused()); });
    connect(m_timeWindow, &QComboBox::activated, this, [this] {
        const Seconds length(m_timeWindow->currentData().toDouble());
        m_state.setTimeWindow(length > Seconds{} ? std::optional(length) : std::nullopt);
    });
    connect(m_unit, &QComboBox::activated, this, [this](int index) { m_state.setUnit(static_cast<TimeUnit>(index)); });
    connect(theme, &QToolButton::clicked, this, [this] { m_state.setDark(!m_state.theme().dark); });
    connect(&workspace, &Workspace::changed, this, &Toolbar::showMode);
    connect(&state, &ViewState::choicesChanged, this, &Toolbar::showChoices);
    showMode();
    showChoices();
}

void Toolbar::showMode()
{
    const bool live = m_workspace.mode() == Workspace::Mode::Live;
    if (live) {
        m_fields->setSource(m_workspace.source());
    }
    m_fields->setConnected(live);
    m_pause->setVisible(live);
    m_pause->setText(m_workspace.isPaused() ? tr("Resume") : tr("Pause"));
    m_pause->setIcon(m_workspace.isPaused() ? themedIcon("play", &Theme::accent) : themedIcon("pause"));
    for (QWidget *control : std::initializer_list<QWidget *>{m_fields, m_timeWindow, m_unit, m_export}) {
        control->setVisible(m_workspace.mode() != Workspace::Mode::Empty);
    }
}

void Toolbar::showChoices()
{
    m_unit->setCurrentIndex(static_cast<int>(m_state.unit()));
    const Seconds length = m_state.timeWindow().value_or(Seconds{});
    const bool follows = m_state.followsNewest();
    m_timeWindow->setPlaceholderText(follows ? tr("Last %1").arg(secondsText(length))
                                             : tr("Zoom: %1").arg(secondsText(m_state.viewedRange().length())));
    m_timeWindow->setCurrentIndex(follows ? m_timeWindow->findData(length.count()) : -1);
    m_timeWindow->update();
}

} // namespace cyclesight

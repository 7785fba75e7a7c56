#include "gui/overview/table_panel.h"

#include "gui/hot_spots/source_dialog.h"
#include "gui/widgets/controls.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QSettings>

namespace cyclesight {

TablePanel::TablePanel(ViewState &state)
    : m_state(state), m_view(new CounterView(state)),
      m_group(toggleButton("groupByModule", tr("Modules"), tr("Group by the part of the name before the last slash"))),
      m_threshold(new QSpinBox),
      m_board(textButton("board", tr("Board…"), tr("Reset, enable or budget counters on the running board"))),
      m_budgets(new BudgetMenu(state, this))
{
    QLineEdit *filter = searchField("filter", tr("Filter counters"));
    filter->setFixedWidth(200);
    m_threshold->setObjectName("threshold");
    m_threshold->setAccessibleName(tr("Share above which a counter is a bottleneck"));
    m_threshold->setRange(1, 100);
    m_threshold->setSuffix(" %");
    m_threshold->setFixedWidth(72);
    auto *boardMenu = new QMenu(this);
    m_board->setMenu(boardMenu);
    m_group->setProperty("role", "framed");
    m_board->setProperty("role", "framed");
    addLeadingControl(filter);
    addLeadingControl(m_group);
    QToolButton *budgets = textButton("budgets", tr("Budgets…"), tr("Set, load or save budgets"));
    budgets->setMenu(m_budgets);
    budgets->setProperty("role", "framed");
    addLeadingControl(budgets);
    connect(&state, &ViewState::budgetsChanged, budgets, [&state, budgets] {
        const Budgets &set = state.budgets();
        const std::size_t count = set.counters.size() + set.tasks.size() + set.locks.size();
        budgets->setText(count == 0 ? tr("Budgets…") : tr("Budgets (%1)…").arg(countText({count})));
    });
    addLeadingControl(m_board);
    QLabel *thresholdLabel = plainLabel(tr("Bottleneck above"), "dim");
    thresholdLabel->setContentsMargins(0, 0, 4, 0);
    addControl(thresholdLabel);
    addControl(m_threshold);
    body()->addWidget(m_view, 1);
    m_view->setContextMenuPolicy(Qt::CustomContextMenu);

    connect(filter, &QLineEdit::textChanged, &m_view->counters(), &TableModel::setFilter);
    connect(m_group, &QToolButton::toggled, m_view, &CounterView::setGrouped);
    connect(m_threshold, &QSpinBox::valueChanged, this,
            [this](int percent) { m_state.setBottleneckShare(percent / 100.0); });
    connect(m_view, &QWidget::customContextMenuRequested, this, &TablePanel::showRowMenu);
    connect(boardMenu, &QMenu::aboutToShow, this, [this, boardMenu] {
        boardMenu->clear();
        addBoardActions(*boardMenu, m_state.figures()->table.find(m_state.selectedCounter()));
    });
}

void TablePanel::refresh()
{
    m_view->refresh();
    m_board->setVisible(m_state.feed().takesCommands);
    const int percent = qRound(m_state.bottleneckShare() * 100);
    if (m_threshold->value() != percent) {
        m_threshold->setValue(percent);
    }
    const std::size_t count = m_state.figures()->table.rows.size();
    setCaption(count < 2 ? QString() : tr("%1 counters").arg(countText({count})));
}

void TablePanel::showRowMenu(QPoint position)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // The menu key gives a position that need not be the current row's, and a right click makes its row current.
    const CounterRow *row = m_view->counters().counterAt(m_view->selectedRow());
    if (row != nullptr) {
        addCounterActions(*menu, *row);
    }
    m_view->addTableActions(*menu);
    menu->addSeparator();
    addBoardActions(*menu, row);
    menu->popup(m_view->viewport()->mapToGlobal(position));
}

void TablePanel::addCounterActions(QMenu &menu, const CounterRow &row)
{
    const CounterId counter = row.id;
    menu.addAction(tr("Show the mar&ker in the source"), this, [this, name = QString::fromStdString(row.name)] {
        showInSource(this, m_state, name, [name](const QString &source) { return findMarker(source, name); });
    });
    if (const std::optional<Seconds> moment = row.maxAt) {
        menu.addAction(tr("Go to the &longest span"), this,
                       [this, counter, moment] { m_state.showMoment(*moment, counter); });
    }
    menu.addAction(tr("&Compare with another…"), this,
                   [this, counter] { emit m_state.events().comparisonRequested(counter); });
    menu.addAction(tr("Copy &name"), this,
                   [name = QString::fromStdString(row.name)] { QGuiApplication::clipboard()->setText(name); });
}

void TablePanel::addBoardActions(QMenu &menu, const CounterRow *row)
{
    const bool possible = m_state.feed().takesCommands;
    const auto add = [&](const QString &text, const BoardCommand &command) {
        menu.addAction(text, this, [this, command] { emit m_state.events().commandRequested(command); })
            ->setEnabled(possible);
    };
    if (row != nullptr) {
        menu.addAction(tr("Set &budget…"), this, [this, counter = *row] { m_budgets->askForBudget(counter); });
        add(row->enabled ? tr("&Disable on the board") : tr("&Enable on the board"),
            {row->enabled ? BoardCommand::Kind::Disable : BoardCommand::Kind::Enable, row->id});
        add(tr("&Reset on the board"), {BoardCommand::Kind::Reset, row->id});
    }
    add(tr("Reset &all on the board"), {BoardCommand::Kind::Reset});
    if (!possible) {
        menu.addAction(tr("(Disabling and resetting need a live board with PERF_SetReader)"))->setEnabled(false);
    } else if (row == nullptr) {
        menu.addAction(tr("(Select a counter to budget or disable it)"))->setEnabled(false);
    }
}

void TablePanel::saveSettings(QSettings &settings) const
{
    settings.setValue("grouped", m_group->isChecked());
    m_view->tableHeader().saveSettings(settings);
}

void TablePanel::restoreSettings(const QSettings &settings)
{
    m_group->setChecked(settings.value("grouped").toBool());
    m_view->tableHeader().restoreSettings(settings);
}

} // namespace cyclesight

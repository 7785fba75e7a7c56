#include "gui/budgets/budget_menu.h"

#include "config/budgets_toml.h"
#include "gui/budgets/budget_dialog.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/plain_text.h"
#include "platform/paths.h"
#include "writers/output/output_file.h"

#include <QFileInfo>

namespace cyclesight {

BudgetMenu::BudgetMenu(ViewState &state, QWidget *parent) : QMenu(parent), m_state(state)
{
    connect(this, &QMenu::aboutToShow, this, &BudgetMenu::fill);
}

void BudgetMenu::fill()
{
    clear();
    if (const CounterRow *row = m_state.figures()->table.find(m_state.selectedCounter())) {
        addAction(tr("Set for %1…").arg(plainMenuText(QString::fromStdString(row->name))), this,
                  [this, counter = *row] { askForBudget(counter); });
    } else {
        addAction(tr("(Select a counter to set its budgets)"))->setEnabled(false);
    }
    addSeparator();
    const QString filter = tr("Budgets (*.toml);;All files (*)");
    addAction(tr("&Load from a file…"), this, [this, filter] {
        askForFileToOpen(parentWidget(), tr("Load budgets"), filter, [this](const QString &file) { load(file); });
    });
    QAction *saveAll = addAction(tr("&Save to a file…"), this, [this, filter] {
        askForFileToSave(parentWidget(), tr("Save the budgets"), filter, "budgets.toml",
                         [this](const QString &file) { save(file); });
    });
    QAction *removeAll = addAction(tr("&Remove all"), this, [this] { m_state.setBudgets({}); });
    saveAll->setEnabled(!m_state.budgets().isEmpty());
    removeAll->setEnabled(saveAll->isEnabled());
}

void BudgetMenu::askForBudget(const CounterRow &row)
{
    const ClockRate rate = m_state.session().rate();
    const CounterBudget *known = m_state.budgets().find(row.name);
    CounterBudget budget = known != nullptr ? *known : CounterBudget{row.name};
    if (!budget[Budgeted::Max] && row.budget) {
        budget[Budgeted::Max] = Limit::of(*row.budget, rate);
    }
    auto *dialog = new BudgetDialog(row, rate, budget, parentWidget());
    connect(dialog, &BudgetDialog::budgetChosen, this, [this, row](const CounterBudget &chosen) {
        Budgets budgets = m_state.budgets();
        budgets.set(chosen);
        m_state.setBudgets(budgets);
        // The board's budget may be the firmware's own, which no change of the window's list would remove.
        if (!chosen[Budgeted::Max] && row.budget && m_state.feed().takesCommands) {
            emit m_state.events().commandRequested({BoardCommand::Kind::SetBudget, row.id});
        }
    });
    dialog->open();
}

void BudgetMenu::load(const QString &file)
{
    m_state.files().read(
        file, this, [file] { return readBudgets(toPath(file)); },
        [this, file](const Budgets &budgets) {
            m_state.setBudgets(budgets);
            emit m_state.events().announced(tr("Loaded %1").arg(QFileInfo(file).fileName()));
        });
}

void BudgetMenu::save(const QString &file)
{
    m_state.files().write(file, [file, budgets = m_state.budgets()] {
        writeOutputFile(toPath(file), budgetsAsToml(budgets));
        return tr("Saved %1").arg(QFileInfo(file).fileName());
    });
}

} // namespace cyclesight

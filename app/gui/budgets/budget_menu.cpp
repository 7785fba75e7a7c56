#include "gui/budgets/budget_menu.h"

#include "analysis/budgets/budgets.h"
#include "analysis/stats/table.h"
#include "config/budgets_toml.h"
#include "config/limit_parser.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/plain_text.h"
#include "model/input_error.h"
#include "platform/paths.h"
#include "text/budget_text.h"
#include "text/figure_text.h"
#include "writers/output/output_file.h"

#include <QDialog>
#include <QFileInfo>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace cyclesight {

/// Asks for the budgets of one counter, written as in a budget file. It deletes itself when it closes.
class BudgetDialog : public QDialog {
    Q_OBJECT

public:
    BudgetDialog(const CounterRow &row, const ClockRate &rate, CounterBudget budget, QWidget *parent);

signals:
    /// One without limits removes the counter's budgets.
    void budgetChosen(const cyclesight::CounterBudget &);

private:
    /// Throws InputError for an entry that is no limit.
    CounterBudget entered() const;
    void showEntry();

    CounterBudget m_budget;
    std::array<QLineEdit *, counterBudgetFigures.size()> m_fields{};
    QLabel *m_error;
    QPushButton *m_set;
};

BudgetDialog::BudgetDialog(const CounterRow &row, const ClockRate &rate, CounterBudget budget, QWidget *parent)
    : QDialog(parent), m_budget(std::move(budget)), m_error(plainLabel({}, "trouble")),
      m_set(new QPushButton(tr("Set budgets")))
{
    setWindowTitle(tr("Budgets"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(420);
    const QStringList objectNames{"budget", "meanBudget", "p99Budget", "shareBudget", "periodBudget", "jitterBudget"};
    const QStringList titles{tr("Max"), tr("Mean"), tr("p99"), tr("Share"), tr("Max period"), tr("Jitter")};
    const QStringList measured{durationText(row.max, rate),
                               durationText(row.mean, rate),
                               durationText(row.p99, rate),
                               shareText(row.share),
                               durationText(row.periodicity.longest, rate),
                               durationText(row.periodicity.jitter, rate)};
    auto *fields = new QGridLayout;
    fields->setHorizontalSpacing(12);
    for (const BudgetFigure figure : counterBudgetFigures) {
        const auto index = static_cast<int>(figure);
        auto *field = new QLineEdit(m_budget[figure] ? limitText(m_budget[figure].value_or(Limit{})) : QString());
        field->setObjectName(objectNames[index]);
        field->setAccessibleName(tr("Budget for: %1").arg(titles[index]));
        field->setPlaceholderText(figure == BudgetFigure::Share ? tr("%") : tr("µs, or with ns, ms, s or cycles"));
        connect(field, &QLineEdit::textChanged, this, &BudgetDialog::showEntry);
        fields->addWidget(plainLabel(titles[index]), index, 0);
        fields->addWidget(field, index, 1);
        fields->addWidget(plainLabel(tr("now %1").arg(measured[index]), "dim"), index, 2);
        m_fields.at(indexOf(figure)) = field;
    }
    m_fields.front()->selectAll();
    QLabel *advice = plainLabel(tr("Leave a field empty for no budget. A board with a return wire is sent the max: it "
                                   "then counts each longer call, and sends the moments around it."),
                                "dim");
    advice->setWordWrap(true);
    m_error->setObjectName("budgetComplaint");
    m_error->setWordWrap(true);
    m_error->setAlignment(Qt::AlignTop);
    m_error->setMinimumHeight(2 * fontMetrics().lineSpacing());
    auto *remove = new QPushButton(tr("Remove"));
    remove->setObjectName("removeBudget");
    auto *cancel = new QPushButton(tr("Cancel"));
    m_set->setProperty("role", "primary");
    m_set->setDefault(true);

    auto *buttons = new QHBoxLayout;
    buttons->addWidget(remove);
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(m_set);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 16, 16, 16);
    layout->setSpacing(8);
    layout->addWidget(new ElidedLabel(QString::fromStdString(row.name), "heading"));
    layout->addWidget(advice);
    layout->addLayout(fields);
    layout->addWidget(m_error);
    layout->addLayout(buttons);
    remove->setVisible(!m_budget.isEmpty());

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(remove, &QPushButton::clicked, this, [this] {
        emit budgetChosen({m_budget.name});
        accept();
    });
    connect(m_set, &QPushButton::clicked, this, [this] {
        emit budgetChosen(entered());
        accept();
    });
}

CounterBudget BudgetDialog::entered() const
{
    CounterBudget budget{m_budget.name};
    for (const BudgetFigure figure : counterBudgetFigures) {
        QString text = m_fields.at(indexOf(figure))->text().trimmed();
        if (text.isEmpty()) {
            continue;
        }
        if (text.back().isDigit()) {
            text += figure == BudgetFigure::Share ? " %" : " us";
        }
        budget[figure] = readLimit(text, figure);
    }
    return budget;
}

void BudgetDialog::showEntry()
{
    try {
        entered();
        m_error->clear();
    } catch (const InputError &error) {
        m_error->setText(QString::fromUtf8(error.what()));
    }
    m_set->setEnabled(m_error->text().isEmpty());
}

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
    if (!budget[BudgetFigure::Max] && row.budget) {
        budget[BudgetFigure::Max] = Limit::of(*row.budget, rate);
    }
    auto *dialog = new BudgetDialog(row, rate, budget, parentWidget());
    connect(dialog, &BudgetDialog::budgetChosen, this, [this, row](const CounterBudget &chosen) {
        Budgets budgets = m_state.budgets();
        budgets.set(chosen);
        m_state.setBudgets(budgets);
        // The board's budget may be the firmware's own, which no change of the window's list would remove.
        if (!chosen[BudgetFigure::Max] && row.budget && m_state.feed().takesCommands) {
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

#include "budget_menu.moc"

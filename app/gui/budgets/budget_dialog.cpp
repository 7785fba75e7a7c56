#include "gui/budgets/budget_dialog.h"

#include "config/limit_parser.h"
#include "gui/widgets/plain_text.h"
#include "model/input_error.h"
#include "text/budget_text.h"
#include "text/figure_text.h"

#include <QGridLayout>
#include <QPushButton>

namespace cyclesight {

BudgetDialog::BudgetDialog(const CounterRow &row, const ClockRate &rate, CounterBudget budget, QWidget *parent)
    : QDialog(parent), m_budget(std::move(budget)), m_error(plainLabel({}, "trouble")),
      m_set(new QPushButton(tr("Set budgets")))
{
    setWindowTitle(tr("Budgets"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(420);
    const QStringList objectNames{"budget", "meanBudget", "p99Budget", "shareBudget"};
    const QStringList titles{tr("Max"), tr("Mean"), tr("p99"), tr("Share")};
    const QStringList measured{durationText(row.max, rate), durationText(row.mean, rate), durationText(row.p99, rate),
                               shareText(row.share)};
    auto *fields = new QGridLayout;
    fields->setHorizontalSpacing(12);
    for (const Budgeted figure : allBudgeted) {
        const auto index = static_cast<int>(figure);
        auto *field = new QLineEdit(m_budget[figure] ? limitText(m_budget[figure].value_or(Limit{})) : QString());
        field->setObjectName(objectNames[index]);
        field->setAccessibleName(tr("Budget for: %1").arg(titles[index]));
        field->setPlaceholderText(figure == Budgeted::Share ? tr("%") : tr("µs, or with ns, ms, s or cycles"));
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
    for (const Budgeted figure : allBudgeted) {
        QString text = m_fields.at(indexOf(figure))->text().trimmed();
        if (text.isEmpty()) {
            continue;
        }
        if (text.back().isDigit()) {
            text += figure == Budgeted::Share ? " %" : " us";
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

} // namespace cyclesight

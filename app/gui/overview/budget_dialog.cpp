#include "gui/overview/budget_dialog.h"

#include "analysis/figure_text.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QPushButton>

namespace cyclesight {

BudgetDialog::BudgetDialog(const CounterRow &row, const ClockRate &rate, QWidget *parent)
    : QDialog(parent), m_rate(rate), m_number(new QLineEdit), m_unit(choiceBox("budgetUnit", tr("Unit"))),
      m_meaning(plainLabel({}, "dim")), m_set(new QPushButton(tr("Set budget")))
{
    setWindowTitle(tr("Budget"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(400);
    m_number->setObjectName("budget");
    m_number->setAccessibleName(tr("Budget"));
    if (row.budget) {
        m_number->setText(QString::number(rate.microseconds(*row.budget), 'g', 10));
        m_number->selectAll();
    }
    m_unit->addItem(tr("µs"), rate.cycles(std::chrono::microseconds(1)).count);
    m_unit->addItem(tr("ms"), rate.cycles(std::chrono::milliseconds(1)).count);
    if (rate.cyclesKnown) {
        m_unit->addItem(tr("cycles"), 1.0);
    }
    QLabel *advice = plainLabel(tr("The board counts each call that takes longer, and sends the moments around it. "
                                   "So far the mean is %1 and the longest %2.")
                                    .arg(durationText(row.mean, rate), durationText(row.max, rate)),
                                "dim");
    advice->setWordWrap(true);
    auto *remove = new QPushButton(tr("Remove"));
    remove->setObjectName("removeBudget");
    auto *cancel = new QPushButton(tr("Cancel"));
    m_set->setProperty("role", "primary");
    m_set->setDefault(true);

    auto *entry = new QHBoxLayout;
    entry->addWidget(m_number, 1);
    entry->addWidget(m_unit);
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
    layout->addLayout(entry);
    layout->addWidget(m_meaning);
    layout->addLayout(buttons);
    remove->setVisible(row.budget.has_value());

    connect(m_number, &QLineEdit::textChanged, this, &BudgetDialog::showEntry);
    connect(m_unit, &QComboBox::currentIndexChanged, this, &BudgetDialog::showEntry);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(remove, &QPushButton::clicked, this, [this] {
        emit budgetChosen({});
        accept();
    });
    connect(m_set, &QPushButton::clicked, this, [this] {
        emit budgetChosen(entered().value_or(Cycles{}));
        accept();
    });
    showEntry();
}

std::optional<Cycles> BudgetDialog::entered() const
{
    const double count = std::round(m_number->text().toDouble() * m_unit->currentData().toDouble());
    const bool fits = count >= 1 && count <= std::numeric_limits<std::uint32_t>::max();
    return fits ? std::optional(Cycles{count}) : std::nullopt;
}

void BudgetDialog::showEntry()
{
    const std::optional<Cycles> budget = entered();
    m_set->setEnabled(budget.has_value());
    if (budget) {
        m_meaning->setText(durationText({budget}, m_rate) + " = " + durationText({budget}, m_rate, TimeUnit::Cycles));
    } else if (m_number->text().contains(',')) {
        m_meaning->setText(tr("A comma can mean two things. Write 1500 or 1.5."));
    } else {
        const Cycles longest{std::numeric_limits<std::uint32_t>::max()};
        m_meaning->setText(tr("A number, from one cycle to %1.").arg(durationText({longest}, m_rate)));
    }
}

} // namespace cyclesight

#include "gui/budgets/budget_memory.h"

#include "config/budgets_toml.h"
#include "model/input_error.h"

#include <QScopedValueRollback>
#include <QSet>
#include <QSettings>

namespace cyclesight {
namespace {

constexpr auto storedBudgetsKey = "budgets";
constexpr std::size_t maxStoredFirmwares = 32;
constexpr std::size_t maxStoredNames = 100;

struct StoredBudgets {
    QStringList names; ///< Of the firmware's first counters.
    QString toml;
};

/// The one that was changed last comes first.
std::vector<StoredBudgets> readStoredBudgets()
{
    QSettings settings;
    std::vector<StoredBudgets> sets;
    const int count = std::min(settings.beginReadArray(storedBudgetsKey), static_cast<int>(maxStoredFirmwares));
    for (int index = 0; index < count; ++index) {
        settings.setArrayIndex(index);
        sets.push_back({settings.value("counters").toStringList(), settings.value("limits").toString()});
    }
    return sets;
}

void writeStoredBudgets(const std::vector<StoredBudgets> &sets)
{
    QSettings settings;
    settings.remove(storedBudgetsKey);
    settings.beginWriteArray(storedBudgetsKey);
    for (std::size_t index = 0; index < std::min(sets.size(), maxStoredFirmwares); ++index) {
        settings.setArrayIndex(static_cast<int>(index));
        settings.setValue("counters", sets[index].names);
        settings.setValue("limits", sets[index].toml);
    }
    settings.endArray();
}

/// From the catalog, so that they stay the same during a replay.
QStringList counterNamesOf(const Session &session, std::size_t most)
{
    QStringList names;
    for (std::size_t index = 0; index < std::min(session.catalog().counters.size(), most); ++index) {
        names.append(QString::fromStdString(session.catalog().counters[index].name));
    }
    return names;
}

} // namespace

BudgetMemory::BudgetMemory(ViewState &state, QObject *parent) : QObject(parent), m_state(state)
{
    connect(&state, &ViewState::sessionReplaced, this, [this] {
        m_counterCount = 0;
        m_storedNames.clear();
        m_edited = false;
        show({});
    });
    connect(&state, &ViewState::figuresChanged, this, &BudgetMemory::followSession);
    connect(&state, &ViewState::budgetsChanged, this, [this] {
        if (!m_restoring) {
            m_edited = true;
            store();
        }
    });
}

/// A live board names its counters one by one.
void BudgetMemory::followSession()
{
    const std::size_t count = m_state.session().catalog().counters.size();
    if (std::exchange(m_counterCount, count) == count) {
        return;
    }
    if (m_edited) {
        store();
    } else {
        restore();
    }
}

void BudgetMemory::restore()
{
    const std::vector<StoredBudgets> sets = readStoredBudgets();
    if (sets.empty()) {
        return;
    }
    const QStringList list = counterNamesOf(m_state.session(), maxCounters);
    const QSet<QString> names(list.begin(), list.end());
    const StoredBudgets *best = nullptr;
    std::ptrdiff_t mostInCommon = 0;
    for (const StoredBudgets &set : sets) {
        const auto common = std::ranges::count_if(set.names, [&](const QString &name) { return names.contains(name); });
        if (2 * common > set.names.size() && common > mostInCommon) {
            best = &set;
            mostInCommon = common;
        }
    }
    if (best == nullptr || best->names == m_storedNames) {
        return;
    }
    m_storedNames = best->names;
    try {
        Budgets budgets = budgetsFromToml(best->toml, tr("The budgets in the settings"));
        for (std::vector<CounterBudget> *subjects : {&budgets.counters, &budgets.tasks, &budgets.locks}) {
            for (CounterBudget &budget : *subjects) {
                budget.line = 0;
            }
        }
        show(budgets);
        emit m_state.events().announced(tr("Restored the budgets that you set for this firmware"));
    } catch (const InputError &error) {
        emit m_state.events().failed(QString::fromUtf8(error.what()));
    }
}

void BudgetMemory::store()
{
    const QStringList names = counterNamesOf(m_state.session(), maxStoredNames);
    if (names.isEmpty()) {
        return;
    }
    std::vector<StoredBudgets> sets = readStoredBudgets();
    std::erase_if(sets, [&](const StoredBudgets &set) { return set.names == m_storedNames || set.names == names; });
    if (!m_state.budgets().isEmpty()) {
        sets.insert(sets.begin(), {names, QString::fromStdString(budgetsAsToml(m_state.budgets()))});
    }
    writeStoredBudgets(sets);
    m_storedNames = names;
}

void BudgetMemory::show(const Budgets &budgets)
{
    const QScopedValueRollback restoring(m_restoring, true);
    m_state.setBudgets(budgets);
}

} // namespace cyclesight

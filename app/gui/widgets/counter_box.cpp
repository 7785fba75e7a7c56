#include "gui/widgets/counter_box.h"

#include "charts/widgets/widget_theme.h"
#include "gui/widgets/appearance.h"
#include "gui/widgets/controls.h"

#include <QAbstractListModel>
#include <QListView>

#include <algorithm>

namespace cyclesight {

/// Icons are made only for the rows that are painted, so the list stays small with thousands of counters.
class CounterNames : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    void setTable(const Table &table)
    {
        beginResetModel();
        m_entries.clear();
        for (const CounterRow &row : table.rows) {
            m_entries.push_back({QString::fromStdString(row.name), row.id});
        }
        std::ranges::stable_sort(m_entries, [](const Entry &one, const Entry &other) {
            return one.name.compare(other.name, Qt::CaseInsensitive) < 0;
        });
        endResetModel();
    }

    /// -1 if it is not listed.
    int rowOf(CounterId counter) const
    {
        const auto found = std::ranges::find(m_entries, counter, &Entry::counter);
        return found != m_entries.end() ? static_cast<int>(found - m_entries.begin()) : -1;
    }

    CounterId counterAt(int row) const { return m_entries.at(row).counter; }

    int rowCount(const QModelIndex &parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_entries.size());
    }

    QVariant data(const QModelIndex &index, int role) const override
    {
        if (!index.isValid()) {
            return {};
        }
        if (role == Qt::DecorationRole) {
            return swatchIcon(counterAt(index.row()), themeOf(*qobject_cast<QWidget *>(QObject::parent())).counters);
        }
        return role == Qt::DisplayRole || role == Qt::EditRole ? m_entries.at(index.row()).name : QVariant();
    }

private:
    struct Entry {
        QString name;
        CounterId counter = noCounter;
    };

    std::vector<Entry> m_entries;
};

CounterBox::CounterBox(const ViewState &state, const QString &name, const QString &purpose)
    : m_names(new CounterNames(this))
{
    setUpChoiceBox(*this, name, purpose);
    setModel(m_names);
    // Neither the box nor its list measures every name.
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(24);
    static_cast<QListView *>(view())->setUniformItemSizes(true);
    connect(this, &QComboBox::activated, this, [this](int row) { emit picked(m_names->counterAt(row)); });
    connect(&state, &ViewState::sessionReplaced, this, [this] { m_names->setTable({}); });
}

void CounterBox::showCounter(const Table &table, CounterId counter)
{
    // While the list is open, refilling it or moving its highlight would undo the user's choice.
    if (view()->isVisible()) {
        return;
    }
    if (count() != std::ssize(table.rows)) {
        m_names->setTable(table);
    }
    setCurrentIndex(m_names->rowOf(counter));
}

} // namespace cyclesight

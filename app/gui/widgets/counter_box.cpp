#include "gui/widgets/counter_box.h"

#include "gui/widgets/controls.h"
#include "gui/widgets/look.h"

#include <QAbstractItemView>

namespace cyclesight {

CounterBox::CounterBox(const ViewState &state, const QString &name, const QString &purpose)
{
    dressChoiceBox(*this, name, purpose);
    connect(this, &QComboBox::activated, this, [this] { emit picked(CounterId{currentData().toUInt()}); });
    connect(&state, &ViewState::sessionReplaced, this, &QComboBox::clear);
}

void CounterBox::showCounter(const Table &table, CounterId counter)
{
    // An open list is the user's: refilling it or moving its highlight would undo their choice.
    if (view()->isVisible()) {
        return;
    }
    if (count() != std::ssize(table.rows)) {
        std::vector<std::pair<QString, CounterId>> names;
        for (const CounterRow &row : table.rows) {
            names.emplace_back(QString::fromStdString(row.name), row.id);
        }
        std::ranges::sort(names, [](const auto &one, const auto &other) {
            return one.first.compare(other.first, Qt::CaseInsensitive) < 0;
        });
        clear();
        for (const auto &[name, id] : names) {
            addItem(swatchIcon(id), name, static_cast<uint>(id));
        }
    }
    setCurrentIndex(findData(static_cast<uint>(counter)));
}

} // namespace cyclesight

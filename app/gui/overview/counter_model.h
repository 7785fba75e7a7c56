#pragma once

#include "gui/state/figures.h"
#include "text/figure_text.h"

#include <QAbstractItemModel>

namespace cyclesight {

/// The table's rows, flat or under their modules, in order of first appearance. While counters are only added, rows
/// keep their indexes, so selection and scrolling survive each update. Texts are made only for the cells asked for.
class CounterModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column { Name, Share, Calls, Mean, Min, Max, P50, P99, Total, Net, Self, Budget, Misses, Steadiness, Recent };
    static constexpr int columns = Recent + 1;
    /// A number, or for `Name` the whole name; unknown figures sort lowest.
    static constexpr int SortRole = Qt::UserRole;

    using QAbstractItemModel::QAbstractItemModel;

    void setFigures(std::shared_ptr<const Figures> figures, TimeUnit unit, double bottleneckShare);
    void setGrouped(bool grouped);

    const Figures &figures() const { return *m_figures; }
    /// One of these is null.
    const CounterRow *counterAt(const QModelIndex &index) const;
    const ModuleRow *moduleAt(const QModelIndex &index) const;
    bool isBottleneckAt(const QModelIndex &index) const;
    QModelIndex indexOfCounter(CounterId counter) const;

    QModelIndex index(int row, int column, const QModelIndex &parent = {}) const override;
    QModelIndex parent(const QModelIndex &child) const override;
    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    /// A top-level row: a module if it has children, else a counter.
    struct Node {
        std::size_t source = 0;        ///< In the figures' modules or rows.
        std::vector<std::size_t> rows; ///< Of its children.
    };

    void rebuild(std::shared_ptr<const Figures> figures);
    void place(std::size_t row, bool announce);

    std::shared_ptr<const Figures> m_figures = std::make_shared<const Figures>();
    TimeUnit m_unit = TimeUnit::Time;
    double m_bottleneckShare = defaultBottleneckShare;
    bool m_grouped = false;
    std::vector<Node> m_nodes;
    std::map<std::string, int> m_moduleNodes;
};

} // namespace cyclesight

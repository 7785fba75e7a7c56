#include "gui/compare/function_change_panel.h"

#include "gui/table/table_view.h"
#include "text/profile_text.h"

#include <QVBoxLayout>

#include <array>

namespace cyclesight {
namespace {

class FunctionChangeRows : public TableRows {
public:
    static std::vector<TableColumn> columns()
    {
        std::vector<TableColumn> columns;
        for (const QString &heading : functionChangeHeadings()) {
            columns.push_back({heading, {}, 80});
        }
        columns[1].kind = TableColumn::Kind::Rating;
        return columns;
    }

    explicit FunctionChangeRows(std::vector<FunctionChange> changes) : m_changes(std::move(changes)) {}

    std::vector<std::size_t> children(std::size_t /*node*/) const override { return firstNodes(m_changes.size()); }
    std::uint64_t key(std::size_t node) const override
    {
        return qHash(text(node, 0), std::hash<std::string>()(m_changes[node].file));
    }
    QString text(std::size_t node, int /*column*/) const override { return functionName(m_changes[node].function); }

    double number(std::size_t node, int column) const override
    {
        const FunctionChange &change = m_changes[node];
        return std::array{0.0,
                          -static_cast<double>(node),
                          change.before.share,
                          change.after.share,
                          change.change.share,
                          change.change.margin}
            .at(column);
    }

    TableCell cell(std::size_t node, int column) const override
    {
        const std::array colours{&Theme::caution, &Theme::good, &Theme::dimText};
        const bool judged = column == 1 || column == 4;
        return {functionChangeCells(m_changes[node]).at(column), m_changes[node].idle ? &Theme::dimText
                                                                 : judged ? colours.at(indexOf(m_changes[node].verdict))
                                                                          : &Theme::text};
    }

private:
    std::vector<FunctionChange> m_changes;
};

} // namespace

FunctionChangePanel::FunctionChangePanel()
    : Panel(tr("Functions")),
      m_table(new TableView("functionChanges", tr("Changes of functions"), FunctionChangeRows::columns()))
{
    m_table->sortByColumn(1, Qt::DescendingOrder);
    body()->addWidget(m_table, 1);
}

void FunctionChangePanel::showChanges(std::vector<FunctionChange> changes)
{
    setCaption(functionChangesSummary(changes));
    m_table->tableModel().setRows(std::make_shared<const FunctionChangeRows>(std::move(changes)));
}

} // namespace cyclesight

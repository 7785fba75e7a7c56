#include "gui/hot_spots/neighbours_panel.h"

#include "gui/table/table_view.h"
#include "text/profile_text.h"

#include <QVBoxLayout>

namespace cyclesight {
namespace {

class NeighbourRows : public TableRows {
public:
    NeighbourRows(std::shared_ptr<const ShownProfile> shown, std::vector<ProfileRow> rows)
        : m_shown(std::move(shown)), m_profile(m_shown->profile), m_rows(std::move(rows))
    {
    }

    std::vector<std::size_t> children(std::size_t /*node*/) const override { return firstNodes(m_rows.size()); }
    std::uint64_t key(std::size_t node) const override { return functionAt(node).key; }
    TableRowInfo info(std::size_t node) const override { return {m_profile.colourOf(m_rows[node].function)}; }
    QString text(std::size_t node, int /*column*/) const override { return functionName(functionAt(node)); }
    double number(std::size_t node, int /*column*/) const override { return m_rows[node].total.weight; }

    TableCell cell(std::size_t node, int column) const override
    {
        return column == 0 ? TableCell{text(node, 0), functionAt(node).takesTime() ? &Theme::text : &Theme::dimText}
                           : TableCell{sampledShareText(m_profile.share(m_rows[node].total))};
    }

private:
    const ProfileFunction &functionAt(std::size_t node) const { return m_profile.functions[m_rows[node].function]; }

    std::shared_ptr<const ShownProfile> m_shown;
    const ColouredProfile &m_profile;
    std::vector<ProfileRow> m_rows;
};

} // namespace

NeighboursPanel::NeighboursPanel(CallDirection direction)
{
    const bool callers = direction == CallDirection::Callers;
    const QString title = callers ? tr("Callers") : tr("Callees");
    setTitle(title);
    m_table = new TableView(callers ? "callers" : "callees", title,
                            {{tr("Function"), {}, 110}, {tr("Share"), tr("Of all samples: those with this call"), 76}});
    m_table->sortByColumn(1, Qt::DescendingOrder);
    body()->addWidget(m_table, 1);
    connect(m_table, &TableView::rowActivated, this, &NeighboursPanel::functionActivated);
}

void NeighboursPanel::showRows(std::shared_ptr<const ShownProfile> shown, std::vector<ProfileRow> rows)
{
    const QString lack =
        shown->profile.usesSymbols() ? tr("The samples have no stacks.") : tr("This needs the ELF file.");
    m_table->setPlaceholder(shown->profile.hasCallers ? tr("None in the samples.") : lack);
    m_table->tableModel().setRows(std::make_shared<const NeighbourRows>(std::move(shown), std::move(rows)));
}

} // namespace cyclesight

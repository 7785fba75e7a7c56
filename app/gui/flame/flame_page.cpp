#include "gui/flame/flame_page.h"

#include "charts/widgets/flame_widget.h"
#include "gui/table/table_view.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/load_panel.h"
#include "text/call_text.h"

#include <QScrollArea>
#include <QSettings>

namespace cyclesight {

namespace {

/// A call tree as rows. A search leaves the matches, their callers, and what they call.
class CallRows : public TableRows {
public:
    enum Column : std::uint8_t { Name, Share, Total, Self, Calls };

    static std::vector<TableColumn> columns()
    {
        return {{FlamePage::tr("Name"), {}, 200},
                {FlamePage::tr("Share"), FlamePage::tr("Of the CPU: total time top-down, self time bottom-up"), 150},
                {FlamePage::tr("Total"),
                 FlamePage::tr("With all that it calls, without the time lost to other contexts"), 104},
                {FlamePage::tr("Self"), FlamePage::tr("Without the counters that it calls"), 104},
                {FlamePage::tr("Calls"), {}, 96}};
    }

    CallRows(std::shared_ptr<const CallTree> tree, CallSearch search, TimeUnit unit)
        : m_tree(std::move(tree)), m_search(std::move(search)), m_unit(unit)
    {
    }

    std::vector<std::size_t> children(std::size_t node) const override
    {
        const std::size_t parent = node == root ? 0 : node;
        std::vector<std::size_t> shown = m_tree->nodes[parent].children;
        if (m_search.active && !m_search.withinMatch[parent]) {
            std::erase_if(
                shown, [this](std::size_t child) { return !m_search.matches[child] && !m_search.leadsToMatch[child]; });
        }
        return shown;
    }

    bool hasChildren(std::size_t node) const override { return !m_tree->nodes[node].children.empty(); }
    std::uint64_t key(std::size_t node) const override { return m_tree->nodes[node].key; }
    QString text(std::size_t node, int) const override { return callName(m_tree->nodes[node]); }

    TableRowInfo info(std::size_t node) const override
    {
        // More open rows would hide the outline of a large tree.
        constexpr double minOpenPart = 0.02;
        constexpr std::size_t maxOpenedMatches = 200;
        const bool opensMatches = m_search.active && m_search.count <= maxOpenedMatches;
        return {.counter = m_tree->nodes[node].counter,
                .startsOpen = opensMatches ? m_search.leadsToMatch[node]
                                           : !m_tree->bottomUp && number(node, Share) >= minOpenPart};
    }

    double number(std::size_t node, int column) const override
    {
        const CallNode &call = m_tree->nodes[node];
        if (column == Share) {
            const Cycles whole = m_tree->nodes.front().total.orZero();
            return whole > Cycles{} ? m_tree->weight(call).orZero() / whole : 0;
        }
        return column == Calls ? numberOf(call.calls) : numberOf(column == Total ? call.total : call.self);
    }

    TableCell cell(std::size_t node, int column) const override
    {
        const CallNode &call = m_tree->nodes[node];
        switch (column) {
        case Name: {
            const bool dim = m_search.active ? !m_search.matches[node] : call.kind != CallNode::Kind::Counter;
            return {text(node, Name), dim ? &Theme::dimText : &Theme::text};
        }
        case Share:
            return {.text = shareText(m_tree->share(m_tree->weight(call))), .bar = number(node, Share)};
        case Calls:
            return {call.calls.value ? countText(call.calls) : QString()};
        default:
            const Figure<Cycles> &time = column == Total ? call.total : call.self;
            return {time.value ? durationText(time, m_tree->rate, m_unit) : QString()};
        }
    }

private:
    std::shared_ptr<const CallTree> m_tree;
    CallSearch m_search;
    TimeUnit m_unit;
};

} // namespace

FlamePage::FlamePage(ViewState &state)
    : Page(state, "flame", tr("Flame graph")), m_treeQuery(state), m_viewQuery(state),
      m_graphPanel(new Panel(tr("Flame graph"))), m_graph(new FlameWidget),
      m_search(searchField("flameSearch", tr("Search names"))),
      m_zoomOut(textButton("flameZoomOut", tr("Zoom out"), tr("Show the whole graph (Escape)"))),
      m_topDown(toggleButton("topDown", tr("Top-down"), tr("Start from the outermost calls"))),
      m_bottomUp(
          toggleButton("bottomUp", tr("Bottom-up"), tr("Start from where the time is spent, and see who calls"))),
      m_rowsPanel(new Panel(tr("Call tree"))), m_rows(new TableView("callTree", tr("Call tree"), CallRows::columns())),
      m_load(new LoadPanel(state, "flameLoad", LoadBy::Counter))
{
    m_rows->setRootIsDecorated(true);
    m_rows->linkTo(state);
    m_rows->sortByColumn(CallRows::Share, Qt::DescendingOrder);
    m_rowsPanel->body()->addWidget(m_rows, 1);
    m_load->setHint(tr("drag to choose a time range"));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    QSplitter *lower = panelSplitter("flameLower", Qt::Horizontal, {{m_rowsPanel, 3}, {m_load, 2}});
    layout->addWidget(panelSplitter("flameRows", Qt::Vertical, {{makeGraphPanel(), 1}, {lower, 1}}));

    connect(m_graph, &ChartWidget::counterPicked, &state, &ViewState::selectCounter);
    connect(m_graph, &FlameWidget::framePicked, this, &FlamePage::revealRow);
    connect(m_graph, &FlameWidget::zoomRequested, this, &FlamePage::zoomTo);
    connect(m_rows, &TableView::rowActivated, this, &FlamePage::zoomTo);
    connect(m_zoomOut, &QToolButton::clicked, this, [this] { zoomTo(0); });
    connect(m_bottomUp, &QToolButton::toggled, this, &FlamePage::switchDirection);
    connect(m_search, &QLineEdit::textChanged, this, [this](const QString &text) {
        m_options.search = text.trimmed();
        m_viewQuery.cancel();
        describeTree();
    });
    connect(&state, &ViewState::sessionReplaced, this, [this] {
        m_tree = std::make_shared<const CallTree>();
        m_options.zoom = 0;
        showGraph(describeFlame(*m_tree), 0);
    });
    showGraph(describeFlame(*m_tree), 0);
}

QWidget *FlamePage::makeGraphPanel()
{
    constexpr int searchWidth = 200;
    m_graph->setObjectName("flameGraph");
    m_graph->setTitleShown(false);
    m_zoomOut->setProperty("role", "link");
    m_search->setFixedWidth(searchWidth);
    m_topDown->setAutoExclusive(true);
    m_bottomUp->setAutoExclusive(true);
    m_topDown->setChecked(true);
    for (QWidget *control : std::initializer_list<QWidget *>{m_zoomOut, m_topDown, m_bottomUp, m_search}) {
        m_graphPanel->addControl(control);
    }
    auto *scroller = new QScrollArea;
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setWidgetResizable(true);
    scroller->setWidget(m_graph);
    m_graphPanel->body()->addWidget(scroller, 1);
    return m_graphPanel;
}

void FlamePage::refreshFigures()
{
    m_treeQuery.run(
        [figures = state().figures(), bottomUp = m_bottomUp->isChecked()] {
            CallTree tree = makeCallTree(figures->session, figures->scope, figures->table);
            return std::make_shared<const CallTree>(bottomUp ? bottomUpTreeOf(tree) : std::move(tree));
        },
        [this](std::shared_ptr<const CallTree> tree) {
            m_tree = std::move(tree);
            describeTree();
        });
}

void FlamePage::refreshCharts()
{
    m_load->refresh();
}

void FlamePage::switchDirection()
{
    m_options.zoom = 0;
    m_treeQuery.cancel();
    refreshFigures();
}

void FlamePage::zoomTo(quint64 key)
{
    m_options.zoom = key;
    describeTree();
}

void FlamePage::revealRow(quint64 key)
{
    std::vector<std::uint64_t> keys;
    for (std::size_t node = m_tree->find(key).value_or(0); node != 0; node = m_tree->nodes[node].parent) {
        keys.insert(keys.begin(), m_tree->nodes[node].key);
    }
    state().selectCounter(m_tree->nodes[m_tree->find(key).value_or(0)].counter);
    m_rows->reveal(keys);
}

void FlamePage::describeTree()
{
    using Described = std::pair<ChartDescription, std::shared_ptr<const TableRows>>;
    m_viewQuery.run(
        [tree = m_tree, chart = state().chartOptions(), options = m_options]() -> Described {
            const CallSearch found = searchCalls(*tree, options.search);
            return {describeFlame(*tree, chart, {options.zoom, options.search, &found}),
                    std::make_shared<const CallRows>(tree, found, chart.unit)};
        },
        [this, tree = m_tree, options = m_options](Described described) {
            showGraph(std::move(described.first), options.zoom);
            showRows(std::move(described.second), *tree, options.search);
        });
}

void FlamePage::showGraph(ChartDescription description, quint64 zoom)
{
    if (state().session().status().samples != 0) {
        description.placeholder += ' ' + tr("The flame graph of the samples is on the Hot spots page.");
    }
    m_graphPanel->setCaption(description.caption);
    m_zoomOut->setVisible(m_tree->find(zoom).value_or(0) != 0);
    m_graph->setFlame(std::move(description), zoom);
}

void FlamePage::showRows(std::shared_ptr<const TableRows> rows, const CallTree &tree, const QString &search)
{
    m_rowsPanel->setCaption(tree.bottomUp ? tr("each counter, then who calls it")
                                          : tr("each context, then what it calls"));
    m_rows->setPlaceholder(tree.isEmpty() ? tr("Each measured call gets a row here, under its caller.")
                                          : tr("No name contains that text."));
    if (m_rowsSearch != search || m_rowsBottomUp != tree.bottomUp) {
        // Only new rows open by themselves, and the rows that lead to a match must.
        m_rows->tableModel().setRows(nullptr);
        m_rowsSearch = search;
        m_rowsBottomUp = tree.bottomUp;
    }
    m_rows->tableModel().setRows(std::move(rows));
}

void FlamePage::saveSettings(QSettings &settings) const
{
    settings.setValue("bottomUp", m_bottomUp->isChecked());
}

void FlamePage::restoreSettings(const QSettings &settings)
{
    (settings.value("bottomUp").toBool() ? m_bottomUp : m_topDown)->setChecked(true);
}

} // namespace cyclesight

#include "gui/flame/flame_page.h"

#include "charts/widgets/flame_widget.h"
#include "gui/flame/call_rows.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/figure_table.h"
#include "gui/widgets/load_panel.h"

#include <QScrollArea>
#include <QSettings>

namespace cyclesight {

FlamePage::FlamePage(ViewState &state)
    : Page(state, "flame", tr("Flame graph")), m_query(state), m_graphPanel(new Panel(tr("Flame graph"))),
      m_graph(new FlameWidget), m_search(searchField("flameSearch", tr("Search names"))),
      m_zoomOut(textButton("flameZoomOut", tr("Zoom out"), tr("Show the whole graph (Escape)"))),
      m_topDown(toggleButton("topDown", tr("Top-down"), tr("Start from the outermost calls"))),
      m_bottomUp(
          toggleButton("bottomUp", tr("Bottom-up"), tr("Start from where the time is spent, and see who calls"))),
      m_rowsPanel(new Panel(tr("Call tree"))),
      m_rows(new FigureTable(state, "callTree", tr("Call tree"), callColumns())),
      m_load(new LoadPanel(state, "flameLoad", LoadBy::Counter))
{
    m_rows->setRootIsDecorated(true);
    m_rows->setSortingEnabled(true);
    m_rows->sortByColumn(1, Qt::DescendingOrder);
    m_rowsPanel->body()->addWidget(m_rows, 1);
    m_load->setHint(tr("drag to choose a time range"));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    QSplitter *lower = panelSplitter("flameLower", Qt::Horizontal, {{m_rowsPanel, 3}, {m_load, 2}});
    layout->addWidget(panelSplitter("flameRows", Qt::Vertical, {{makeGraphPanel(), 1}, {lower, 1}}));

    connect(m_graph, &ChartWidget::counterPicked, &state, &ViewState::selectCounter);
    connect(m_graph, &FlameWidget::framePicked, this, &FlamePage::revealRow);
    connect(m_graph, &FlameWidget::zoomRequested, this, &FlamePage::zoomTo);
    connect(m_rows, &FigureTable::rowActivated, this, &FlamePage::zoomTo);
    connect(m_zoomOut, &QToolButton::clicked, this, [this] { zoomTo(0); });
    connect(m_bottomUp, &QToolButton::toggled, this, &FlamePage::turnOver);
    connect(m_search, &QLineEdit::textChanged, this, [this](const QString &text) {
        m_options.search = text.trimmed();
        // Rows that are made anew open the way to the matches.
        m_rows->setRows({});
        showRows();
        showGraph();
    });
    connect(&state, &ViewState::sessionReplaced, this, [this] {
        m_tree = std::make_shared<const CallTree>();
        zoomTo(0);
    });
    showGraph();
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
    m_query.run(
        [figures = state().figures(), bottomUp = m_bottomUp->isChecked()] {
            CallTree tree = makeCallTree(figures->session, figures->scope, figures->table);
            return std::make_shared<const CallTree>(bottomUp ? turnedBottomUp(tree) : std::move(tree));
        },
        [this](std::shared_ptr<const CallTree> tree) {
            if (tree->bottomUp != m_tree->bottomUp) {
                m_rows->setRows({});
            }
            m_tree = std::move(tree);
            showRows();
            showGraph();
        });
}

void FlamePage::refreshCharts()
{
    m_load->refresh();
}

void FlamePage::turnOver()
{
    m_options.zoom = 0;
    m_query.cancel();
    refreshFigures();
}

void FlamePage::zoomTo(quint64 key)
{
    m_options.zoom = key;
    showGraph();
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

void FlamePage::showGraph()
{
    ChartDescription description = describeFlame(*m_tree, state().chartOptions(), m_options);
    m_graphPanel->setCaption(description.caption);
    m_zoomOut->setVisible(m_tree->find(m_options.zoom).value_or(0) != 0);
    m_graph->setFlame(std::move(description), m_options.zoom);
}

void FlamePage::showRows()
{
    m_rowsPanel->setCaption(m_tree->bottomUp ? tr("each counter, then who calls it")
                                             : tr("each context, then what it calls"));
    m_rows->setPlaceholder(m_tree->isEmpty() ? tr("Each measured call gets a row here, under its caller.")
                                             : tr("No name holds that text."));
    m_rows->setTree(callRows(m_tree, m_options.search, state().unit()));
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

#include "gui/system/system_page.h"

#include "analysis/system/system.h"
#include "charts/describe/system_charts.h"
#include "gui/state/query.h"
#include "gui/table/figure_table_view.h"
#include "gui/widgets/chart_panel.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/load_panel.h"
#include "text/system_text.h"

#include <QScrollArea>
#include <QScrollBar>

namespace cyclesight {

/// Small charts on the shared time axis, one under another: each core's load where there are several, the heap, and
/// the user's values. Of many values it shows the first few and the selected one.
class StripCharts : public QScrollArea {
    Q_OBJECT

public:
    explicit StripCharts(ViewState &state);

    void refresh();
    /// Marks that moment in every chart, and scrolls to that of the selected counter.
    void showMoment(Seconds moment);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void setCharts(std::vector<ChartDescription> charts);

    ViewState &m_state;
    Query m_query;
    QVBoxLayout *m_column;
    std::vector<ChartPanel *> m_panels;
    std::optional<Seconds> m_marker;
    CounterId m_scrolledTo = noCounter;
};

namespace {

std::vector<CounterId> valuesToPlot(const Session &session, CounterId selected)
{
    constexpr std::size_t maxValues = 8;
    std::vector<CounterId> values = plottedCounters(session);
    if (values.size() > maxValues) {
        if (std::find(values.begin() + maxValues, values.end(), selected) != values.end()) {
            values[maxValues - 1] = selected;
        }
        values.resize(maxValues);
    }
    return values;
}

} // namespace

StripCharts::StripCharts(ViewState &state) : m_state(state), m_query(state), m_column(new QVBoxLayout)
{
    setObjectName("strips");
    hide();
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setWidget(new QWidget);
    widget()->setLayout(m_column);
    m_column->setContentsMargins({});
    m_column->setSpacing(panelGap);
    connect(&state, &ViewState::sessionReplaced, this, [this] { m_marker.reset(); });
}

void StripCharts::refresh()
{
    constexpr int narrowest = 200;
    ChartOptions options = m_state.chartOptions();
    options.marker = m_marker;
    m_query.run(
        [session = m_state.session(), range = m_state.viewedRange(), pixels = std::max(width(), narrowest), options] {
            return describeStrips(session, valuesToPlot(session, options.selected), range, pixels, options);
        },
        [this](std::vector<ChartDescription> charts) { setCharts(std::move(charts)); });
}

void StripCharts::showMoment(Seconds moment)
{
    m_marker = moment;
    m_scrolledTo = noCounter;
    refresh();
}

void StripCharts::setCharts(std::vector<ChartDescription> charts)
{
    setHidden(charts.empty());
    while (m_panels.size() < charts.size()) {
        m_panels.push_back(new ChartPanel(m_state, QString("strip%1").arg(m_panels.size())));
        m_column->addWidget(m_panels.back(), 1);
    }
    const ChartPanel *selected = nullptr;
    for (std::size_t index = 0; index < m_panels.size(); ++index) {
        m_panels[index]->setVisible(index < charts.size());
        if (index < charts.size()) {
            const std::vector<TimeChart::Series> &series = std::get<TimeChart>(charts[index].content).series;
            if (!series.empty() && series.front().counterLabel.counter == m_state.selectedCounter()) {
                selected = m_panels[index];
            }
            m_panels[index]->setDescription(std::move(charts[index]));
        }
    }
    if (std::exchange(m_scrolledTo, m_state.selectedCounter()) != m_state.selectedCounter() && selected != nullptr &&
        m_scrolledTo != noCounter) {
        widget()->resize(widget()->width(), std::max(widget()->minimumSizeHint().height(), viewport()->height()));
        m_column->activate();
        ensureVisible(0, selected->geometry().center().y(), 0, selected->height() / 2);
    }
}

void StripCharts::resizeEvent(QResizeEvent *event)
{
    QScrollArea::resizeEvent(event);
    refresh();
}

namespace {

class ContextRows : public TableRows {
public:
    enum Column : std::uint8_t { Name, Share, StackFree, RunTime };

    static std::vector<TableColumn> columns()
    {
        return {{SystemPage::tr("Name"), {}, 160},
                {SystemPage::tr("Share"), SystemPage::tr("Of the CPU, without the time lost to interrupts"), 116},
                {SystemPage::tr("Stack free"), SystemPage::tr("The least in the whole session"), 84},
                {SystemPage::tr("Run time"), {}, 96}};
    }

    ContextRows(const Table &table, TimeUnit unit) : m_contexts(makeContexts(table)), m_rate(table.rate), m_unit(unit)
    {
    }

    std::vector<std::size_t> children(std::size_t) const override { return firstNodes(m_contexts.size()); }
    std::uint64_t key(std::size_t node) const override { return indexOf(m_contexts[node].id); }
    TableRowInfo info(std::size_t node) const override { return {m_contexts[node].id}; }
    QString text(std::size_t node, int) const override { return QString::fromStdString(m_contexts[node].name); }

    double number(std::size_t node, int column) const override
    {
        const ContextRow &context = m_contexts[node];
        if (column == StackFree) {
            return numberOf(Figure<std::int64_t>{context.stackFreeBytes});
        }
        return column == Share ? numberOf(context.share) : numberOf(context.run);
    }

    TableCell cell(std::size_t node, int column) const override
    {
        const ContextRow &context = m_contexts[node];
        const ThemeColour colour = context.idle ? &Theme::dimText : &Theme::text;
        switch (column) {
        case Name:
            return {.text = text(node, Name),
                    .colour = colour,
                    .tag = tagOf(context),
                    .tagColour = context.lowStack() ? &Theme::trouble : &Theme::dimText};
        case Share:
            return {.text = shareText(context.share), .colour = colour, .bar = context.share.value};
        case StackFree:
            return {context.kind == CounterKind::Interrupt ? QString() : stackText(context),
                    context.lowStack() ? &Theme::trouble : colour};
        default:
            return {durationText(context.run, m_rate, m_unit), colour};
        }
    }

private:
    static QString tagOf(const ContextRow &context)
    {
        if (context.lowStack()) {
            return SystemPage::tr("low stack");
        }
        if (context.kind == CounterKind::Interrupt) {
            return SystemPage::tr("interrupt");
        }
        return context.idle && !QString::fromStdString(context.name).contains("idle", Qt::CaseInsensitive)
                   ? SystemPage::tr("idle")
                   : QString();
    }

    std::vector<ContextRow> m_contexts;
    ClockRate m_rate;
    TimeUnit m_unit;
};

class ValueRows : public TableRows {
public:
    static std::vector<TableColumn> columns()
    {
        return {{SystemPage::tr("Name"), {}, 150},
                {SystemPage::tr("Latest"), {}, 80},
                {SystemPage::tr("Min"), {}, 80},
                {SystemPage::tr("Max"), SystemPage::tr("Double-click a row to go to it"), 80},
                {SystemPage::tr("Mean"), {}, 80}};
    }

    ValueRows(const Session &session, const Scope &scope)
        : m_values(makeValues(session, scope)), m_heapRanOut(session.status().board->heapFailures != 0)
    {
    }

    std::vector<std::size_t> children(std::size_t) const override { return firstNodes(m_values.size()); }
    std::uint64_t key(std::size_t node) const override { return indexOf(m_values[node].id); }
    TableRowInfo info(std::size_t node) const override { return {m_values[node].id, m_values[node].maxAt}; }
    QString text(std::size_t node, int) const override { return QString::fromStdString(m_values[node].name); }
    double number(std::size_t node, int column) const override { return numberOf(figureIn(m_values[node], column)); }

    TableCell cell(std::size_t node, int column) const override
    {
        const ValueRow &value = m_values[node];
        if (column > 0) {
            return {readingText(figureIn(value, column), value.kind)};
        }
        const bool ranOut = value.kind == CounterKind::Heap && m_heapRanOut;
        return {
            .text = text(node, 0), .tag = ranOut ? SystemPage::tr("ran out") : QString(), .tagColour = &Theme::trouble};
    }

private:
    static Figure<double> figureIn(const ValueRow &value, int column)
    {
        return std::array{value.latest, value.min, value.max, value.mean}.at(column - 1);
    }

    std::vector<ValueRow> m_values;
    bool m_heapRanOut;
};

/// Returns whether the table has rows.
bool hidePanelIfEmpty(TableView &table)
{
    const bool hasRows = table.tableModel().rowCount({}) > 0;
    table.parentWidget()->setVisible(hasRows);
    return hasRows;
}

} // namespace

SystemPage::SystemPage(ViewState &state)
    : Page(state, "system", tr("System")), m_query(state), m_load(new LoadPanel(state, "load", LoadBy::Context)),
      m_byContext(toggleButton("byContext", tr("Contexts"), tr("By task and interrupt"))),
      m_byCounter(toggleButton("byCounter", tr("Counters"), tr("By the self time of counters"))),
      m_strips(new StripCharts(state)),
      m_contexts(new TableView("contexts", tr("Tasks and interrupts"), ContextRows::columns())),
      m_values(new TableView("values", tr("Heap and values"), ValueRows::columns())),
      m_states(new FigureTableView("taskStates", tr("Task states"), taskStateTable({}))),
      m_locks(new FigureTableView("locks", tr("Locks"), lockTable({}))),
      m_queues(new FigureTableView("queues", tr("Queues"), queueTable({})))
{
    for (QToolButton *button : {m_byContext, m_byCounter}) {
        button->setAutoExclusive(true);
        m_load->addControl(button);
        connect(button, &QToolButton::clicked, this, [this] { m_loadChosen = true; });
    }
    m_byContext->setChecked(true);
    connect(m_byCounter, &QToolButton::toggled, this,
            [this](bool counters) { m_load->setBy(counters ? LoadBy::Counter : LoadBy::Context); });
    connect(&state, &ViewState::sessionReplaced, this, [this] { m_loadChosen = false; });
    m_contexts->setPlaceholder(tr("Each PERF_ISR_ENTER gets a row here, and so does each task with an RTOS port."));
    m_values->setPlaceholder(
        tr("Each PERF_VALUE gets a row and a chart here, and so does the heap with an RTOS port."));
    for (TableView *table : std::array<TableView *, 3>{m_contexts, m_values, m_states}) {
        table->linkTo(state);
    }
    const auto inPanel = [](TableView *table) {
        auto *panel = new Panel(table->accessibleName());
        panel->body()->addWidget(table, 1);
        return panel;
    };
    // The load chart leaves room for the scroll bar too, so that all time axes are equally long.
    auto *loadRow = new QWidget;
    (new QVBoxLayout(loadRow))->addWidget(m_load);
    loadRow->layout()->setContentsMargins({});
    loadRow->setMinimumHeight(190);
    QScrollBar *bar = m_strips->verticalScrollBar();
    connect(bar, &QScrollBar::rangeChanged, loadRow, [loadRow, bar](int /*least*/, int most) {
        loadRow->layout()->setContentsMargins(0, 0, most > 0 ? bar->sizeHint().width() : 0, 0);
    });
    QSplitter *charts = panelSplitter("systemCharts", Qt::Vertical, {{loadRow, 2}, {m_strips, 3}});
    QSplitter *tables = panelSplitter("systemTables", Qt::Vertical, {{inPanel(m_contexts), 3}, {inPanel(m_values), 2}});
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    m_objects = panelSplitter("systemObjects", Qt::Vertical, {{inPanel(m_locks), 1}, {inPanel(m_queues), 1}});
    m_kernel = panelSplitter("systemKernel", Qt::Horizontal, {{inPanel(m_states), 3}, {m_objects, 2}});
    QSplitter *columns = panelSplitter("systemColumns", Qt::Horizontal, {{charts, 3}, {tables, 2}});
    layout->addWidget(panelSplitter("systemRows", Qt::Vertical, {{columns, 3}, {m_kernel, 2}}));
    m_kernel->hide();
}

void SystemPage::refreshFigures()
{
    const Table &table = state().figures()->table;
    m_kernel->setVisible(hasTaskStates(table));
    m_states->showTable(taskStateTable(table, state().unit()));
    m_locks->showTable(lockTable(table, state().unit()));
    m_queues->showTable(queueTable(table, state().unit()));
    const bool hasLocks = hidePanelIfEmpty(*m_locks);
    const bool hasQueues = hidePanelIfEmpty(*m_queues);
    m_objects->setVisible(hasLocks || hasQueues);
    using Rows = std::shared_ptr<const TableRows>;
    m_query.run(
        [figures = state().figures(), unit = state().unit()]() -> std::pair<Rows, Rows> {
            return {std::make_shared<const ContextRows>(figures->table, unit),
                    std::make_shared<const ValueRows>(figures->session, figures->scope)};
        },
        [this](const std::pair<Rows, Rows> &rows) {
            m_contexts->tableModel().setRows(rows.first);
            m_values->tableModel().setRows(rows.second);
            // Its hint is for the probe, and gives way to the tables of a kernel.
            if (m_kernel->isHidden() && state().session().capabilities().totals) {
                m_values->parentWidget()->show();
            } else {
                hidePanelIfEmpty(*m_values);
            }
        });
}

void SystemPage::refreshCharts()
{
    if (!m_loadChosen) {
        (defaultLoadBy(state().session()) == LoadBy::Counter ? m_byCounter : m_byContext)->setChecked(true);
    }
    m_load->refresh();
    m_strips->refresh();
}

bool SystemPage::showMoment(Seconds moment, CounterId counter)
{
    if (indexOf(counter) >= state().session().counterCount()) {
        return false;
    }
    const CounterKind kind = state().session().counter(counter).kind;
    if (kind != CounterKind::Value && kind != CounterKind::Heap) {
        return kind == CounterKind::Task;
    }
    if (const TimeRange view = state().viewedRange(); moment < view.from || moment > view.to) {
        state().holdView({moment - view.length() / 2, moment + view.length() / 2});
    }
    m_strips->showMoment(moment);
    return true;
}

} // namespace cyclesight

#include "system_page.moc"

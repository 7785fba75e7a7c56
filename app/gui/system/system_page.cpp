#include "gui/system/system_page.h"

#include "analysis/system/system.h"
#include "gui/system/strip_charts.h"
#include "gui/table/table_view.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/load_panel.h"
#include "text/system_text.h"

#include <QScrollBar>

namespace cyclesight {

namespace {

class ContextRows : public TableRows {
public:
    enum Column : std::uint8_t { Name, Share, StackFree, RunTime };

    static std::vector<TableColumn> columns()
    {
        return {{SystemPage::tr("Name"), {}, 160},
                {SystemPage::tr("Share"), SystemPage::tr("Of the CPU, without the time lost to interrupts"), 132},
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
        const Ink ink = context.idle ? &Theme::dimText : &Theme::text;
        switch (column) {
        case Name:
            return {.text = text(node, Name),
                    .ink = ink,
                    .tag = tagOf(context),
                    .tagInk = context.lowStack() ? &Theme::trouble : &Theme::dimText};
        case Share:
            return {.text = shareText(context.share), .ink = ink, .bar = context.share.value};
        case StackFree:
            return {context.kind == CounterKind::Interrupt ? QString() : stackText(context),
                    context.lowStack() ? &Theme::trouble : ink};
        default:
            return {durationText(context.run, m_rate, m_unit), ink};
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
            .text = text(node, 0), .tag = ranOut ? SystemPage::tr("ran out") : QString(), .tagInk = &Theme::trouble};
    }

private:
    static Figure<double> figureIn(const ValueRow &value, int column)
    {
        return std::array{value.latest, value.min, value.max, value.mean}.at(column - 1);
    }

    std::vector<ValueRow> m_values;
    bool m_heapRanOut;
};

} // namespace

SystemPage::SystemPage(ViewState &state)
    : Page(state, "system", tr("System")), m_query(state), m_load(new LoadPanel(state, "load", LoadBy::Context)),
      m_byContext(toggleButton("byContext", tr("Contexts"), tr("By task and interrupt"))),
      m_byCounter(toggleButton("byCounter", tr("Counters"), tr("By the self time of counters"))),
      m_strips(new StripCharts(state)),
      m_contexts(new TableView("contexts", tr("Tasks and interrupts"), ContextRows::columns())),
      m_values(new TableView("values", tr("Heap and values"), ValueRows::columns()))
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
    m_values->setPlaceholder(tr("Each PERF_VALUE gets a row here."));
    const auto inPanel = [&state](TableView *table) {
        table->linkTo(state);
        auto *panel = new Panel(table->accessibleName());
        panel->body()->addWidget(table, 1);
        return panel;
    };
    // The load makes way for the scroll bar too, so that all time axes are equally long.
    auto *loadRow = new QWidget;
    (new QVBoxLayout(loadRow))->addWidget(m_load);
    loadRow->layout()->setContentsMargins({});
    QScrollBar *bar = m_strips->verticalScrollBar();
    connect(bar, &QScrollBar::rangeChanged, loadRow, [loadRow, bar](int /*least*/, int most) {
        loadRow->layout()->setContentsMargins(0, 0, most > 0 ? bar->sizeHint().width() : 0, 0);
    });
    QSplitter *charts = panelSplitter("systemCharts", Qt::Vertical, {{loadRow, 2}, {m_strips, 3}});
    QSplitter *tables = panelSplitter("systemTables", Qt::Vertical, {{inPanel(m_contexts), 3}, {inPanel(m_values), 2}});
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(panelSplitter("systemColumns", Qt::Horizontal, {{charts, 3}, {tables, 2}}));
}

void SystemPage::refreshFigures()
{
    using Rows = std::shared_ptr<const TableRows>;
    m_query.run(
        [figures = state().figures(), unit = state().unit()]() -> std::pair<Rows, Rows> {
            return {std::make_shared<const ContextRows>(figures->table, unit),
                    std::make_shared<const ValueRows>(figures->session, figures->scope)};
        },
        [this](const std::pair<Rows, Rows> &rows) {
            m_contexts->tableModel().setRows(rows.first);
            m_values->tableModel().setRows(rows.second);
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

#include "gui/system/system_page.h"

#include "gui/system/strip_charts.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/figure_table.h"
#include "gui/widgets/load_panel.h"

#include <QScrollBar>

namespace cyclesight {

SystemPage::SystemPage(ViewState &state)
    : Page(state, "system", tr("System")), m_query(state), m_load(new LoadPanel(state, "load", LoadBy::Context)),
      m_byContext(toggleButton("byContext", tr("Contexts"), tr("By task and interrupt"))),
      m_byCounter(toggleButton("byCounter", tr("Counters"), tr("By the self time of counters"))),
      m_strips(new StripCharts(state)),
      m_contexts(new FigureTable(state, "contexts", tr("Tasks and interrupts"),
                                 {{tr("Name"), {}, 160},
                                  {tr("Share"), tr("Of the CPU, without the time lost to interrupts"), 132},
                                  {tr("Stack free"), tr("The least in the whole session"), 84},
                                  {tr("Run time"), {}, 96}})),
      m_values(new FigureTable(state, "values", tr("Heap and values"),
                               {{tr("Name"), {}, 150},
                                {tr("Latest"), {}, 80},
                                {tr("Min"), {}, 80},
                                {tr("Max"), tr("Double-click a row to go to it"), 80},
                                {tr("Mean"), {}, 80}}))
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
    const auto inPanel = [](FigureTable *table) {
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
    m_query.run(
        [figures = state().figures()] {
            return std::pair(makeContexts(figures->table), makeValues(figures->session, figures->scope));
        },
        [this](const std::pair<std::vector<ContextRow>, std::vector<ValueRow>> &rows) {
            showContexts(rows.first);
            showValues(rows.second);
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

void SystemPage::showContexts(const std::vector<ContextRow> &contexts)
{
    std::vector<FigureRow> rows;
    for (const ContextRow &context : contexts) {
        const Ink ink = context.idle ? &Theme::dimText : &Theme::text;
        const bool interrupt = context.kind == CounterKind::Interrupt;
        const bool unnamedIdle = context.idle && !context.name.contains("idle", Qt::CaseInsensitive);
        const bool low = context.lowStack();
        rows.push_back({.key = indexOf(context.id),
                        .counter = context.id,
                        .cells = {{context.name, 0, ink},
                                  {shareText(context.share), 0, ink, context.share.value},
                                  {interrupt ? QString() : stackText(context), 0, low ? &Theme::trouble : ink},
                                  {durationText(context.run, state().session().rate(), state().unit()), 0, ink}},
                        .tag = low           ? tr("low stack")
                               : interrupt   ? tr("interrupt")
                               : unnamedIdle ? tr("idle")
                                             : QString(),
                        .tagInk = low ? &Theme::trouble : &Theme::dimText});
    }
    m_contexts->setRows(std::move(rows));
}

void SystemPage::showValues(const std::vector<ValueRow> &values)
{
    std::vector<FigureRow> rows;
    for (const ValueRow &value : values) {
        FigureRow row{.key = indexOf(value.id), .counter = value.id, .cells = {{value.name}}, .moment = value.maxAt};
        for (const Figure<double> &figure : {value.latest, value.min, value.max, value.mean}) {
            row.cells.push_back({readingText(figure, value.kind)});
        }
        if (value.kind == CounterKind::Heap && state().session().status().board->heapFailures != 0) {
            row.tag = tr("ran out");
            row.tagInk = &Theme::trouble;
        }
        rows.push_back(std::move(row));
    }
    m_values->setRows(std::move(rows));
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

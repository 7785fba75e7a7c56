#include "gui/stages/stages_page.h"

#include "analysis/stats/coverage.h"
#include "charts/describe/system_charts.h"
#include "gui/table/table_view.h"
#include "gui/widgets/chart_panel.h"
#include "gui/widgets/controls.h"

#include <QPushButton>

#include <span>

namespace cyclesight {

namespace {

class StageRows : public TableRows {
public:
    enum Column : std::uint8_t { Name, SinceStart, Delta, Share, Min, Max, Runs };

    static std::vector<TableColumn> columns()
    {
        return {
            {StagesPage::tr("Stage"), {}, 170},
            {StagesPage::tr("Since start"), StagesPage::tr("From the start of the sequence to the end of the stage"),
             104},
            {StagesPage::tr("Delta"), StagesPage::tr("From the end of the stage before"), 100},
            {StagesPage::tr("Share"), StagesPage::tr("Of the sequence's time"), 150, TableColumn::Kind::Figure, 0, 400},
            {StagesPage::tr("Min"), {}, 100},
            {StagesPage::tr("Max"), StagesPage::tr("Double-click a row to go to it"), 100},
            {StagesPage::tr("Runs"), {}, 70}};
    }

    StageRows(std::vector<StageRow> stages, const ClockRate &rate, TimeUnit unit)
        : m_stages(std::move(stages)), m_rate(rate), m_unit(unit)
    {
    }

    std::vector<std::size_t> children(std::size_t) const override { return firstNodes(m_stages.size()); }
    std::uint64_t key(std::size_t node) const override { return indexOf(m_stages[node].id); }
    TableRowInfo info(std::size_t node) const override { return {m_stages[node].id, m_stages[node].maxAt}; }
    QString text(std::size_t node, int) const override { return QString::fromStdString(m_stages[node].name); }

    double number(std::size_t node, int column) const override
    {
        const StageRow &stage = m_stages[node];
        return column == Share  ? numberOf(stage.share)
               : column == Runs ? numberOf(stage.calls)
                                : numberOf(timeIn(stage, column));
    }

    TableCell cell(std::size_t node, int column) const override
    {
        const StageRow &stage = m_stages[node];
        switch (column) {
        case Name:
            return {.text = text(node, Name),
                    .tag = stage.slowest ? StagesPage::tr("slowest") : QString(),
                    .tagColour = &Theme::caution};
        case Share:
            return {.text = shareText(stage.share), .bar = stage.share.orZero()};
        case Runs:
            return {countText(stage.calls)};
        default:
            return {durationText(timeIn(stage, column), m_rate, m_unit),
                    column == Delta && stage.slowest ? &Theme::caution : &Theme::text};
        }
    }

private:
    static const Figure<Cycles> &timeIn(const StageRow &stage, int column)
    {
        return column == SinceStart ? stage.sinceStart
               : column == Delta    ? stage.delta
               : column == Min      ? stage.min
                                    : stage.max;
    }

    std::vector<StageRow> m_stages;
    ClockRate m_rate;
    TimeUnit m_unit;
};

/// Whether the board has times of the sequence that the scope leaves out, because they are from before the attach.
bool ranBeforeAttach(const Figures &figures, const Sequence &sequence)
{
    const auto isPart = [&](const TotalsBeforeAttach &before) {
        const Counter &counter = figures.session.counter(before.counter);
        return before.totals.calls != 0 && counter.kind == CounterKind::Stage &&
               (sequence.name.empty() || counter.name.starts_with(sequence.name + '/'));
    };
    return !figures.scope.sinceBoot && !figures.scope.range &&
           std::ranges::any_of(totalsBeforeAttachOf(figures.session), isPart);
}

QWidget *makeLateAttachHint(ViewState &state)
{
    QLabel *advice = plainLabel(StagesPage::tr("The board has kept their times. To see the stages in the timeline too, "
                                               "reset the board while it is connected."),
                                "dim");
    auto *count = new QPushButton(StagesPage::tr("Count since boot"));
    count->setObjectName("countSinceBoot");
    count->setProperty("role", "primary");
    QObject::connect(count, &QPushButton::clicked, &state, [&state] { state.setSinceBoot(true); });
    auto *hint = new QWidget;
    hint->setObjectName("lateAttachHint");
    auto *layout = new QVBoxLayout(hint);
    layout->setSpacing(14);
    layout->addStretch(2);
    layout->addWidget(plainLabel(StagesPage::tr("These stages ran before Cyclesight was attached"), "heading"), 0,
                      Qt::AlignHCenter);
    layout->addWidget(advice, 0, Qt::AlignHCenter);
    layout->addWidget(count, 0, Qt::AlignHCenter);
    layout->addStretch(3);
    return hint;
}

} // namespace

StagesPage::StagesPage(ViewState &state)
    : Page(state, "stages", tr("Stages")), m_sequencesQuery(state), m_runsQuery(state),
      m_choice(choiceBox("sequence", tr("Sequence"))), m_waterfall(new ChartPanel(state, "waterfall")),
      m_table(new TableView("stageTable", tr("Stages"), StageRows::columns())),
      m_runs(new ChartPanel(state, "stageRuns")), m_lateHint(makeLateAttachHint(state))
{
    m_waterfall->body()->addWidget(m_lateHint, 1);
    m_runs->chart().setAccessibleName(tr("Run by run"));
    m_runs->addControl(resetViewButton(state, "resetStageRuns"));
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_choice->setMaximumWidth(320);
    m_waterfall->addControl(m_choice);
    auto *tablePanel = new Panel(tr("Stages"));
    tablePanel->setCaption(tr("of the mean run"));
    tablePanel->body()->addWidget(m_table, 1);
    m_table->linkTo(state);
    m_table->setPlaceholder(tr("No stage of this sequence ended in this time range."));
    m_details = panelSplitter("stagesLower", Qt::Horizontal, {{tablePanel, 5}, {m_runs, 3}});
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(panelSplitter("stagesRows", Qt::Vertical, {{m_waterfall, 1}, {m_details, 1}}));

    connect(m_choice, &QComboBox::activated, this, &StagesPage::showSequence);
    connect(&state, &ViewState::sessionReplaced, this, [this] { setSequences({}); });
    setSequences({});
}

void StagesPage::refreshFigures()
{
    m_sequencesQuery.run([figures = state().figures()] { return makeSequences(figures->session, figures->table); },
                         [this](std::vector<Sequence> sequences) { setSequences(std::move(sequences)); });
}

bool StagesPage::isFirstPageFor(const Session &session) const
{
    const auto counters = std::span(session.catalog().counters).first(session.counterCount());
    const auto isOfSequence = [](const Counter &counter) {
        return counter.kind == CounterKind::Sequence || counter.kind == CounterKind::Stage;
    };
    return !counters.empty() && session.status().samples == 0 && std::ranges::all_of(counters, isOfSequence);
}

void StagesPage::setSequences(std::vector<Sequence> sequences)
{
    m_sequences = std::move(sequences);
    QString chosen = m_choice->currentText();
    const CounterId selected = state().selectedCounter();
    const CounterRow *row = state().figures()->table.find(selected);
    const bool ofSequence = row != nullptr && (row->kind == CounterKind::Stage || row->kind == CounterKind::Sequence);
    if (chosen.isEmpty() || (ofSequence && selected != m_followedCounter)) {
        chosen = QString::fromStdString(sequenceToShow(m_sequences, selected).name);
    }
    m_followedCounter = selected;
    // Sequences are only ever added, until another session opens or a replay seeks back.
    if (m_choice->count() != std::ssize(m_sequences)) {
        m_choice->clear();
        for (const Sequence &sequence : m_sequences) {
            m_choice->addItem(QString::fromStdString(sequence.name));
        }
    }
    if (chosen != m_choice->currentText()) {
        m_choice->setCurrentText(chosen);
    }
    m_choice->setVisible(m_sequences.size() > 1);
    showSequence();
}

void StagesPage::showSequence()
{
    m_shown = m_choice->currentIndex() >= 0 ? m_sequences.at(m_choice->currentIndex()) : Sequence{};
    const bool missed = m_shown.stages.empty() && ranBeforeAttach(*state().figures(), m_shown);
    m_lateHint->setVisible(missed);
    m_waterfall->chart().setHidden(missed);
    m_details->setVisible(!m_sequences.empty() && !missed);
    m_runs->setVisible(m_shown.runs.orZero() != 1 || state().scope().range.has_value());
    m_waterfall->setDescription(describeStages(m_shown, state().session().rate(), state().chartOptions()));
    m_table->tableModel().setRows(
        std::make_shared<const StageRows>(m_shown.stages, state().session().rate(), state().unit()));
    refreshCharts();
}

void StagesPage::refreshCharts()
{
    m_runsQuery.run(
        [session = state().session(), sequence = m_shown, range = state().viewedRange(),
         columns = chartColumns(m_runs->chart()),
         options = state().chartOptions()] { return describeRuns(session, sequence, range, columns, options); },
        [this](ChartDescription description) { m_runs->setDescription(std::move(description)); });
}

} // namespace cyclesight

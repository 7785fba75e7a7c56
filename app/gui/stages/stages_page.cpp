#include "gui/stages/stages_page.h"

#include "charts/model/describe_system.h"
#include "gui/widgets/chart_panel.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/figure_table.h"

namespace cyclesight {

StagesPage::StagesPage(ViewState &state)
    : Page(state, "stages", tr("Stages")), m_sequencesQuery(state), m_runsQuery(state),
      m_choice(choiceBox("sequence", tr("Sequence"))), m_waterfall(new ChartPanel(state, "waterfall")),
      m_table(new FigureTable(state, "stageTable", tr("Stages"),
                              {{tr("Stage"), {}, 170},
                               {tr("Since start"), tr("From the start of the sequence to the end of the stage"), 104},
                               {tr("Delta"), tr("From the end of the stage before"), 100},
                               {tr("Share"), tr("Of the sequence's time"), 150},
                               {tr("Min"), {}, 100},
                               {tr("Max"), tr("Double-click a row to go to it"), 100},
                               {tr("Runs"), {}, 70}})),
      m_runs(new ChartPanel(state, "stageRuns"))
{
    m_runs->chart().setAccessibleName(tr("Run by run"));
    m_runs->addControl(resetViewButton(state, "resetStageRuns"));
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_choice->setMaximumWidth(320);
    m_waterfall->addControl(m_choice);
    auto *tablePanel = new Panel(tr("Stages"));
    tablePanel->setCaption(tr("of the mean run"));
    tablePanel->body()->addWidget(m_table, 1);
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

void StagesPage::setSequences(std::vector<Sequence> sequences)
{
    m_sequences = std::move(sequences);
    QString chosen = m_choice->currentText();
    const CounterId selected = state().selectedCounter();
    const CounterRow *row = state().figures()->table.find(selected);
    const bool ofSequence = row != nullptr && (row->kind == CounterKind::Stage || row->kind == CounterKind::Sequence);
    if (chosen.isEmpty() || (ofSequence && selected != m_followedCounter)) {
        chosen = sequenceToShow(m_sequences, selected).name;
    }
    m_followedCounter = selected;
    // Sequences are only ever added, until another session opens or a replay seeks back.
    if (m_choice->count() != std::ssize(m_sequences)) {
        m_choice->clear();
        for (const Sequence &sequence : m_sequences) {
            m_choice->addItem(sequence.name);
        }
    }
    if (chosen != m_choice->currentText()) {
        m_choice->setCurrentText(chosen);
    }
    m_choice->setVisible(m_sequences.size() > 1);
    m_details->setVisible(!m_sequences.empty());
    showSequence();
}

void StagesPage::showSequence()
{
    m_shown = m_choice->currentIndex() >= 0 ? m_sequences.at(m_choice->currentIndex()) : Sequence{};
    m_waterfall->setDescription(describeStages(m_shown, state().session().rate(), state().chartOptions()));
    std::vector<FigureRow> rows;
    for (const StageRow &stage : m_shown.stages) {
        rows.push_back(rowOf(stage));
    }
    m_table->setRows(std::move(rows));
    refreshCharts();
}

FigureRow StagesPage::rowOf(const StageRow &stage) const
{
    const auto time = [this](const Figure<Cycles> &figure, Ink ink = &Theme::text) {
        return FigureCell{durationText(figure, state().session().rate(), state().unit()), 0, ink};
    };
    return {.key = indexOf(stage.id),
            .counter = stage.id,
            .cells = {{stage.name},
                      time(stage.sinceStart),
                      time(stage.delta, stage.slowest ? &Theme::caution : &Theme::text),
                      {shareText(stage.share), 0, &Theme::text, stage.share.orZero()},
                      time(stage.min),
                      time(stage.max),
                      {countText(stage.calls)}},
            .tag = stage.slowest ? tr("slowest") : QString(),
            .tagInk = &Theme::caution,
            .moment = stage.maxAt};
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

#include "gui/hot_spots/hot_spots_page.h"

#include "analysis/profile/profile_findings.h"
#include "charts/widgets/flame_widget.h"
#include "gui/hot_spots/neighbours_panel.h"
#include "gui/hot_spots/profile_widgets.h"
#include "gui/hot_spots/source_panel.h"
#include "gui/state/view_state.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/plain_text.h"
#include "text/profile_text.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QLineEdit>
#include <QScrollArea>
#include <QSplitter>
#include <QStackedWidget>
#include <QToolButton>
#include <QVBoxLayout>

#include <map>
#include <span>

namespace cyclesight {
namespace {

enum class HotSpotGraph : std::uint8_t { Flame, History, Findings };

QWidget *makeSamplingHint()
{
    QLabel *text = plainLabel(howToSampleText(), "dim");
    text->setObjectName("samplingHint");
    text->setWordWrap(true);
    text->setFixedWidth(520);
    QLabel *code = plainLabel("static void next_sample(uint32_t random)\n"
                              "{\n"
                              "    TIM7->SR = 0;\n"
                              "    TIM7->ARR = 500 + random % 1000;\n"
                              "}\n"
                              "PERF_DEFINE_SAMPLER(TIM7_IRQHandler, next_sample)");
    code->setFont(codeFont());
    code->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto *column = new QVBoxLayout;
    column->setSpacing(14);
    column->addStretch(2);
    for (QLabel *label : {plainLabel(HotSpotsPage::tr("No samples yet"), "heading"), text, code}) {
        column->addWidget(label);
    }
    column->addStretch(3);
    auto *row = new QHBoxLayout;
    row->addStretch();
    row->addLayout(column);
    row->addStretch();
    auto *panel = new Panel;
    panel->body()->addLayout(row, 1);
    return panel;
}

/// Where a row's source is shown: at the line itself, or else at the hottest line of the function or the file.
ProfileRow sourcePlaceOf(const Profile &profile, ProfileRow row, ProfileGrouping grouping)
{
    std::pair<double, double> hottest;
    for (const ProfileLine &line : grouping == ProfileGrouping::Line ? std::span<const ProfileLine>() : profile.lines) {
        const bool belongs = grouping == ProfileGrouping::File ? line.file == row.file : line.function == row.function;
        const std::pair weight(grouping == ProfileGrouping::File ? line.self.weight : line.total.weight,
                               line.self.weight);
        if (belongs && line.line != 0 && weight > hottest) {
            hottest = weight;
            row = {line.function, line.file, line.line};
        }
    }
    return row;
}

} // namespace

struct HotSpotsPage::Described {
    std::shared_ptr<const ShownProfile> shown;
    ProfileGrouping grouping = ProfileGrouping::Function;
    std::vector<ProfileRow> rows{};
    std::uint64_t selected = 0;
    ProfileRow place{};
    std::vector<ProfileRow> callers{};
    std::vector<ProfileRow> callees{};
    ChartDescription flame{};
    ChartDescription history{};
};

HotSpotsPage::HotSpotsPage(ViewState &state)
    : Page(state, "hotSpots", tr("Hot spots")), m_profile(state), m_describeQuery(state), m_shown(m_profile.result()),
      m_stack(new QStackedWidget), m_notice(new ProfileNotice(state, "hotSpotsNotice")),
      m_search(searchField("hotSpotsSearch", tr("Search names"))),
      m_grouping(choiceBox("hotSpotsGrouping", tr("What the rows are"))),
      m_contextBox(choiceBox("hotSpotsContext", tr("Only the samples in one task or interrupt"))),
      m_counterBox(choiceBox("hotSpotsCounter", tr("Only the samples inside the spans of one counter"))),
      m_table(new ProfileTable("hotSpotsTable")), m_graphPanel(new Panel), m_summary(new ElidedLabel({}, "dim")),
      m_zoomOut(textButton("hotSpotsZoomOut", tr("Zoom out"), tr("Show the whole graph (Escape)"))),
      m_flame(new FlameWidget), m_history(functionChart(state, "hotSpotsHistory")),
      m_findings(new NoteList("hotSpotsFindings", tr("Findings"))), m_source(new SourcePanel(state)),
      m_callers(new NeighboursPanel(CallDirection::Callers)), m_callees(new NeighboursPanel(CallDirection::Callees))
{
    QSplitter *left = panelSplitter("hotSpotsLeft", Qt::Vertical, {{makeTablePanel(), 1}, {makeGraphPanel(), 1}});
    QSplitter *calls = panelSplitter("hotSpotsCalls", Qt::Horizontal, {{m_callers, 1}, {m_callees, 1}});
    QSplitter *right = panelSplitter("hotSpotsRight", Qt::Vertical, {{m_source, 2}, {calls, 1}});
    m_stack->addWidget(makeSamplingHint());
    m_stack->addWidget(panelSplitter("hotSpotsMain", Qt::Horizontal, {{left, 55}, {right, 45}}));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(panelGap);
    layout->addWidget(m_notice);
    layout->addWidget(m_stack, 1);

    connect(&m_profile, &ProfileQuery::changed, this, &HotSpotsPage::describe);
    connect(&state, &ViewState::sessionReplaced, this, &HotSpotsPage::forgetChoices);
    connect(m_callers, &NeighboursPanel::functionActivated, this, &HotSpotsPage::selectFunction);
    connect(m_callees, &NeighboursPanel::functionActivated, this, &HotSpotsPage::selectFunction);
    connect(&state.events(), &WindowEvents::functionRequested, this, [this](quint64 key) {
        m_context.reset();
        selectFunction(key);
        emit showRequested();
    });
}

QWidget *HotSpotsPage::makeTablePanel()
{
    auto *panel = new Panel;
    m_grouping->addItems({tr("Functions"), tr("Lines"), tr("Files")});
    panel->addLeadingControl(m_grouping);
    panel->addLeadingControl(m_search, 100);
    for (QComboBox *box : {m_contextBox, m_counterBox}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(13);
        panel->addControl(box);
    }
    panel->body()->addWidget(m_table, 1);
    connect(m_search, &QLineEdit::textChanged, this, [this](const QString &text) {
        m_table->tableModel().setFilter(text);
        describeAgain();
    });
    connect(m_grouping, &QComboBox::activated, this, [this] {
        m_selected = 0;
        describeAgain();
    });
    connect(m_contextBox, &QComboBox::activated, this, [this](int row) {
        m_context = row > 0 ? std::optional(m_listedContexts.at(row - 1)) : std::nullopt;
        refreshFigures();
    });
    connect(m_counterBox, &QComboBox::activated, this,
            [this](int row) { state().selectCounter(row > 0 ? m_listedCounters.at(row - 1) : noCounter); });
    connect(m_table, &TableView::rowPicked, this, [this] {
        if (const QModelIndex row = m_table->selectedRow(); row.isValid()) {
            m_selected = m_table->tableModel().keyAt(row);
            describeAgain();
        }
    });
    return panel;
}

QWidget *HotSpotsPage::makeGraphPanel()
{
    m_flame->setObjectName("hotSpotsFlame");
    m_flame->setTitleShown(false);
    m_zoomOut->setProperty("role", "link");
    m_findings->setPlaceholder(tr("Nothing stands out: no single hot function, and no known time sink."));
    auto *scroller = new QScrollArea;
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setWidgetResizable(true);
    scroller->setWidget(m_flame);
    auto *graphs = new QStackedWidget;
    const auto addGraph = [&](QWidget *graph, QToolButton *button) {
        m_graphKinds.addButton(button, graphs->addWidget(graph));
        m_graphPanel->addLeadingControl(button);
    };
    addGraph(scroller, toggleButton("showSampledFlame", tr("Flame graph"), tr("Who calls whom")));
    addGraph(m_history, toggleButton("showFunctionHistory", tr("Over time"), tr("Drag on it to choose a time range")));
    addGraph(m_findings, toggleButton("showProfileFindings", tr("Findings"), tr("Hot functions and known time sinks")));
    m_graphKinds.button(static_cast<int>(HotSpotGraph::Flame))->setChecked(true);
    m_graphPanel->addControl(m_zoomOut);
    m_summary->setContentsMargins(4, 0, 8, 0);
    m_graphPanel->addControl(m_summary);
    m_graphPanel->body()->addWidget(graphs, 1);

    connect(&m_graphKinds, &QButtonGroup::idClicked, graphs, &QStackedWidget::setCurrentIndex);
    connect(m_flame, &FlameWidget::zoomRequested, this, &HotSpotsPage::zoomTo);
    connect(m_zoomOut, &QToolButton::clicked, this, [this] { zoomTo(0); });
    connect(m_flame, &FlameWidget::framePicked, this, [this](quint64 key) {
        const Profile &profile = m_shown->profile;
        if (const auto node = std::ranges::find(profile.nodes, key, &ProfileNode::key); node != profile.nodes.end()) {
            selectFunction(profile.functions[node->function].key);
        }
    });
    connect(m_history, &ChartWidget::counterPicked, this, [this](CounterId colour) {
        selectFunction(m_shown->profile.functions[m_shown->profile.functionOf(colour).value_or(0)].key);
    });
    connect(m_findings, &NoteList::chosen, this, [this](int row) {
        const ProfileFinding &finding = m_shown->findings.at(row);
        selectFunction(m_shown->profile.functions[finding.caller.value_or(finding.function)].key);
    });
    return m_graphPanel;
}

void HotSpotsPage::forgetChoices()
{
    m_context.reset();
    m_selected = 0;
    m_zoom = 0;
    m_stack->setCurrentIndex(0);
    m_counterBox->clear();
    m_contextBox->clear();
    showDescribed({m_profile.result()});
}

void HotSpotsPage::refreshFigures()
{
    m_stack->setCurrentIndex(state().figures()->session.status().samples != 0 ? 1 : 0);
    fillCounterBox();
    const bool listed = std::ranges::count(m_listedCounters, state().selectedCounter()) != 0;
    m_profile.refresh(m_context, listed ? state().selectedCounter() : noCounter);
}

void HotSpotsPage::fillCounterBox()
{
    const std::vector<CounterRow> &rows = state().figures()->table.rows;
    // While the list is open, refilling it would undo the user's choice.
    if (m_counterBox->view()->isVisible()) {
        return;
    }
    if (m_counterBox->count() != std::ssize(rows) + 1) {
        std::multimap<std::string, CounterId> byName;
        for (const CounterRow &row : rows) {
            byName.emplace(row.name, row.id);
        }
        QStringList names{tr("In any span or none")};
        m_listedCounters.clear();
        for (const auto &[name, counter] : byName) {
            names.append(tr("In %1").arg(QString::fromStdString(name)));
            m_listedCounters.push_back(counter);
        }
        m_counterBox->clear();
        m_counterBox->addItems(names);
    }
    const auto selected = std::ranges::find(m_listedCounters, state().selectedCounter());
    m_counterBox->setCurrentIndex(
        selected != m_listedCounters.end() ? static_cast<int>(selected - m_listedCounters.begin()) + 1 : 0);
    m_counterBox->setVisible(!rows.empty());
}

void HotSpotsPage::fillContextBox()
{
    if (m_contextBox->view()->isVisible()) {
        return;
    }
    const Profile &profile = m_shown->profile;
    QStringList names{tr("All tasks and IRQs")};
    std::vector<SampleContext> contexts;
    for (const std::uint32_t context : profile.contexts) {
        names.append(functionName(profile.functions[context]));
        contexts.push_back(profile.functions[context].context);
    }
    if (m_context && std::ranges::count(contexts, *m_context) == 0) {
        // The time range has no sample of the chosen one, which must still show.
        names.append(m_contextBox->currentText());
        contexts.push_back(*m_context);
    }
    if (std::exchange(m_listedContexts, contexts) != contexts || m_contextBox->count() == 0) {
        m_contextBox->clear();
        m_contextBox->addItems(names);
    }
    m_contextBox->setCurrentIndex(
        m_context ? static_cast<int>(std::ranges::find(contexts, *m_context) - contexts.begin()) + 1 : 0);
    m_contextBox->setVisible(contexts.size() > 1 || m_context);
}

void HotSpotsPage::selectFunction(quint64 key)
{
    if (const std::optional<std::uint32_t> function = m_shown->profile.findFunction(key);
        key == 0 || (function && !m_shown->profile.functions[*function].takesTime())) {
        return;
    }
    m_grouping->setCurrentIndex(static_cast<int>(ProfileGrouping::Function));
    m_selected = key;
    m_revealsSelected = true;
    describeAgain();
}

void HotSpotsPage::zoomTo(quint64 key)
{
    m_zoom = key;
    describeAgain();
}

void HotSpotsPage::describeAgain()
{
    m_describeQuery.cancel();
    describe();
}

void HotSpotsPage::describe()
{
    m_describeQuery.run(
        [shown = m_profile.result(), grouping = static_cast<ProfileGrouping>(m_grouping->currentIndex()),
         selected = m_selected, zoom = m_zoom, search = m_search->text().trimmed()] {
            const ColouredProfile &profile = shown->profile;
            Described described{shown, grouping, profileRows(profile, grouping)};
            const auto keyOf = [&](const ProfileRow &row) { return ProfileTable::keyOf(profile, row, grouping); };
            auto row = std::ranges::find(described.rows, selected, keyOf);
            if (row == described.rows.end()) {
                row = std::ranges::find_if(described.rows, [&](const ProfileRow &each) {
                    return !isIdleFunction(profile.functions[each.function]) &&
                           !profile.functions[each.function].isProbe();
                });
            }
            row = row != described.rows.end() ? row : described.rows.begin();
            if (row != described.rows.end()) {
                described.selected = keyOf(*row);
                described.place = sourcePlaceOf(profile, *row, grouping);
            }
            described.flame = describeSampledFlame(profile, zoom, search);
            described.history = describeFunctionHistory(profile, shown->range);
            if (const std::uint32_t function = described.place.function; function != 0) {
                described.flame.selected = described.history.selected = profile.colourOf(function);
                if (profile.hasCallers) {
                    described.callers = neighboursOf(profile, function, CallDirection::Callers);
                    described.callees = neighboursOf(profile, function, CallDirection::Callees);
                }
            }
            return described;
        },
        [this](Described described) { showDescribed(std::move(described)); });
}

void HotSpotsPage::showDescribed(Described described)
{
    m_shown = described.shown;
    const Profile &profile = m_shown->profile;
    m_notice->showProfile(*m_shown);
    fillContextBox();
    m_table->showRows(m_shown, described.grouping, std::move(described.rows));
    if (described.selected != 0) {
        // The first few samples do not tell the hottest function yet.
        constexpr std::uint64_t enoughSamples = 200;
        const QModelIndex row = m_table->selectedRow();
        if (std::exchange(m_revealsSelected, false) || !row.isValid() ||
            m_table->tableModel().keyAt(row) != described.selected) {
            m_table->reveal({described.selected});
        }
        m_selected = m_selected == 0 && profile.all.samples >= enoughSamples ? described.selected : m_selected;
    }
    m_source->showSource(m_shown, described.place.file, described.place.line, described.selected);
    const QString name =
        described.place.function != 0 ? functionName(profile.functions[described.place.function]) : QString();
    for (NeighboursPanel *panel : {m_callers, m_callees}) {
        panel->setCaption(name.isEmpty() ? name : tr("of %1").arg(name));
        panel->showRows(m_shown, std::move(panel == m_callers ? described.callers : described.callees));
    }

    m_summary->setText(profileSummaryText(profile));
    m_zoomOut->setVisible(m_zoom != 0 && std::ranges::count(profile.nodes, m_zoom, &ProfileNode::key) != 0);
    m_flame->setFlame(std::move(described.flame), m_zoom);
    m_history->setDescription(std::move(described.history));
    m_findings->setNotes(notesOfFindings(*m_shown));
    m_graphKinds.button(static_cast<int>(HotSpotGraph::Findings))
        ->setText(m_shown->findings.empty() ? tr("Findings") : tr("Findings (%1)").arg(m_shown->findings.size()));
}

} // namespace cyclesight

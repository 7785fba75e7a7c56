#include "gui/compare/runs_page.h"

#include "charts/describe/flame_charts.h"
#include "charts/widgets/flame_widget.h"
#include "charts/widgets/widget_theme.h"
#include "gui/compare/change_table.h"
#include "gui/compare/function_change_panel.h"
#include "gui/compare/side_button.h"
#include "gui/help/advice_list.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/panel.h"
#include "report/comparison_report.h"
#include "text/comparison_text.h"
#include "text/warning_text.h"

#include <QFileInfo>
#include <QMenu>
#include <QScrollArea>
#include <QSettings>

namespace cyclesight {

namespace {

constexpr std::size_t maxShownWarnings = 3;

struct ComparedRuns {
    std::shared_ptr<const RunComparison> comparison;
    std::vector<FunctionChange> functions;
    CounterColours colours;
};

} // namespace

RunsPage::RunsPage(ViewState &state)
    : Page(state, "runs", tr("Two runs")), m_comparisonQuery(state), m_chartQuery(state),
      m_before(new SideButton(state, "runsBefore", tr("The runs before the change"))),
      m_after(new SideButton(state, "runsAfter", tr("The runs after the change"))), m_minimumEffect(new QDoubleSpinBox),
      m_conclusion(new ElidedLabel({}, "heading")), m_verdictCounts(plainLabel({}, "dim")),
      m_summary(plainLabel({}, "dim")), m_warnings(new AdviceList(state, "caution")), m_table(new ChangeTable),
      m_functions(new FunctionChangePanel), m_histogramPanel(new Panel), m_histogram(new ChartWidget),
      m_flamePanel(new Panel), m_flame(new FlameWidget), m_changes(new QFrame), m_details(new QStackedWidget),
      m_showFunctions(
          textButton("showFunctionChanges", tr("Functions"), tr("Show which sampled functions grew or shrank"))),
      m_showCalls(textButton("showCallChanges", tr("Counters"), tr("Show which counters changed, by caller"))),
      m_stack(new QStackedWidget), m_pinBoot(new QPushButton(tr("Compare the last two boots"))),
      m_controls(makeControls())
{
    m_before->pairWith(*m_after);
    m_after->pairWith(*m_before);
    m_stack->addWidget(makeEmptyState());
    m_stack->addWidget(makeResults());
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_stack);

    connect(m_before, &SideButton::changed, this, &RunsPage::refreshFigures);
    connect(m_after, &SideButton::changed, this, &RunsPage::refreshFigures);
    connect(m_minimumEffect, &QDoubleSpinBox::valueChanged, this, &RunsPage::refreshFigures);
    connect(m_table, &TableView::rowPicked, this, &RunsPage::describeCharts);
    connect(m_flame, &FlameWidget::zoomRequested, this, [this](quint64 key) {
        m_zoom = key;
        describeCharts();
    });
}

QWidget *RunsPage::makeControls()
{
    m_minimumEffect->setObjectName("minimumEffect");
    m_minimumEffect->setAccessibleName(tr("Minimum effect"));
    m_minimumEffect->setToolTip(tr("A smaller change counts as the same"));
    m_minimumEffect->setLocale(QLocale::c());
    m_minimumEffect->setDecimals(1);
    m_minimumEffect->setRange(0, 50);
    m_minimumEffect->setSingleStep(0.5);
    m_minimumEffect->setSuffix(" %");
    m_minimumEffect->setValue(defaultMinimumEffect * 100);
    QToolButton *swap = iconButton("swapRuns", "swap", tr("Swap before and after"));
    connect(swap, &QToolButton::clicked, m_before, &SideButton::swapSides);

    auto *controls = new QWidget;
    auto *row = new QHBoxLayout(controls);
    row->setContentsMargins(20, 0, 0, 0);
    row->setSpacing(panelGap);
    row->addWidget(plainLabel(tr("Before"), "dim"));
    row->addWidget(m_before);
    row->addWidget(swap);
    row->addWidget(plainLabel(tr("After"), "dim"));
    row->addWidget(m_after);
    row->addStretch();
    row->addWidget(plainLabel(tr("Minimum effect"), "dim"));
    row->addWidget(m_minimumEffect);
    return controls;
}

QWidget *RunsPage::makeEmptyState()
{
    QLabel *advice = plainLabel(tr("Pin this session, or a range selected in its history, as the baseline.\nThen flash "
                                   "the new build or open its recording, and each counter gets a verdict."),
                                "dim");
    advice->setAlignment(Qt::AlignCenter);
    auto *pin = new QPushButton(tr("Pin as the baseline"));
    pin->setObjectName("pinBaseline");
    pin->setProperty("role", "primary");
    m_pinBoot->setObjectName("pinBootBefore");
    connect(m_pinBoot, &QPushButton::clicked, m_before, &SideButton::pinBootBefore);
    auto *open = new QPushButton(tr("Open a baseline…"));
    open->setObjectName("openBaseline");
    connect(pin, &QPushButton::clicked, m_before, &SideButton::pin);
    connect(open, &QPushButton::clicked, m_before, &SideButton::askForFiles);

    auto *buttons = new QHBoxLayout;
    buttons->setSpacing(panelGap);
    buttons->addStretch();
    buttons->addWidget(pin);
    buttons->addWidget(m_pinBoot);
    buttons->addWidget(open);
    buttons->addStretch();
    auto *emptyState = new QFrame;
    emptyState->setProperty("role", "panel");
    auto *layout = new QVBoxLayout(emptyState);
    layout->setSpacing(14);
    layout->addStretch(2);
    layout->addWidget(plainLabel(tr("Did the change help?"), "heading"), 0, Qt::AlignHCenter);
    layout->addWidget(advice);
    layout->addLayout(buttons);
    layout->addStretch(3);
    return emptyState;
}

QWidget *RunsPage::makeResults()
{
    m_conclusion->setObjectName("runsConclusion");
    m_verdictCounts->setObjectName("runsTally");
    m_summary->setObjectName("runsSummary");
    m_summary->setWordWrap(true);
    m_summary->setContentsMargins(8, 0, 8, 4);
    m_warnings->setObjectName("runsWarnings");
    m_warnings->setContentsMargins(8, 0, 8, 4);
    auto *answer = new QHBoxLayout;
    answer->setContentsMargins(8, 6, 8, 4);
    answer->addWidget(m_conclusion, 1);
    answer->addWidget(m_verdictCounts);
    m_changes->setProperty("role", "panel");
    auto *layout = new QVBoxLayout(m_changes);
    layout->setContentsMargins(4, 4, 4, 4);
    layout->setSpacing(0);
    layout->addLayout(answer);
    layout->addWidget(m_summary);
    layout->addWidget(m_warnings);
    layout->addWidget(m_table, 1);

    m_histogram->setObjectName("changedTimes");
    m_histogram->setAccessibleName(tr("Times before and after"));
    m_histogram->setTitleShown(false);
    m_histogramPanel->body()->addWidget(m_histogram, 1);
    m_flame->setObjectName("changedCalls");
    m_flame->setTitleShown(false);
    auto *scroller = new QScrollArea;
    scroller->setWidget(m_flame);
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    m_flamePanel->body()->addWidget(scroller, 1);
    m_details->addWidget(m_flamePanel);
    m_details->addWidget(m_functions);
    const auto addSwitch = [this](QToolButton *button, Panel *from, Panel *to) {
        button->setProperty("role", "link");
        from->addControl(button);
        connect(button, &QToolButton::clicked, this, [this, to] { m_details->setCurrentWidget(to); });
    };
    addSwitch(m_showFunctions, m_flamePanel, m_functions);
    addSwitch(m_showCalls, m_functions, m_flamePanel);
    QSplitter *charts = panelSplitter("runsCharts", Qt::Horizontal, {{m_histogramPanel, 2}, {m_details, 3}});
    return panelSplitter("runsSplit", Qt::Vertical, {{m_changes, 6}, {charts, 5}});
}

void RunsPage::refreshFigures()
{
    m_pinBoot->setVisible(state().session().status().boots > 1);
    if (m_before->runs().empty() && m_after->runs().empty()) {
        m_comparisonQuery.cancel();
        showComparison(nullptr);
        return;
    }
    const Session session = state().figures()->session;
    Scope scope = state().scope();
    const std::optional<Seconds> pinnedUntil = m_before->pinnedUntil();
    if (!scope.range && (pinnedUntil || state().feed().live)) {
        scope.range = rangeToJudge(session, pinnedUntil);
    }
    m_comparisonQuery.run(
        [before = m_before->runs(), after = m_after->runs(), session, scope, effect = m_minimumEffect->value() / 100,
         file = state().fileName(), colours = state().theme().counters] {
            const auto orSession = [&](const Runs &runs) {
                return runs.empty() ? Runs{measureRun(runTitle(session, scope, file), session, scope)} : runs;
            };
            auto comparison =
                std::make_shared<const RunComparison>(compareRuns(orSession(before), orSession(after), effect));
            // The ids in a comparison are those of its first run after, which need not be the open session.
            return ComparedRuns{comparison, compareSamples(*comparison, true).functions,
                                colours.forSession(comparison->after.front()->session)};
        },
        [this](ComparedRuns result) {
            setCounterColours(*this, result.colours);
            // Runs with samples and no counters need nothing but the functions.
            const bool onlyFunctions = result.comparison->counters.empty() && !result.functions.empty();
            for (QWidget *part : std::initializer_list<QWidget *>{m_changes, m_histogramPanel, m_showCalls}) {
                part->setHidden(onlyFunctions);
            }
            m_showFunctions->setHidden(result.functions.empty());
            if (onlyFunctions || result.functions.empty()) {
                m_details->setCurrentWidget(onlyFunctions ? m_functions : m_flamePanel);
            }
            m_functions->showChanges(std::move(result.functions));
            showComparison(std::move(result.comparison));
        });
}

void RunsPage::showComparison(std::shared_ptr<const RunComparison> comparison)
{
    m_comparison = std::move(comparison);
    m_stack->setCurrentIndex(m_comparison ? 1 : 0);
    if (!m_comparison) {
        m_chartQuery.cancel();
        return;
    }
    const bool waits = m_after->runs().empty() && m_comparison->after.front()->table.calls == 0;
    m_conclusion->setText(!waits                ? conclusionText(*m_comparison)
                          : state().feed().live ? tr("Waiting for calls after the baseline…")
                                                : tr("Now open the run after the change, or select another range."));
    setRole(m_conclusion, m_comparison->problem ? "dim" : "heading");
    m_verdictCounts->setText(waits ? QString() : verdictCountsText(*m_comparison));
    m_summary->setText(summaryLines(*m_comparison).join(' '));
    m_summary->setHidden(waits || m_summary->text().isEmpty());
    m_conclusion->setToolTip(plainToolTip(rangesText(*m_comparison)));
    std::vector<Advice> advice = adviceOn(m_comparison->warnings);
    advice.resize(std::min(advice.size(), maxShownWarnings));
    m_warnings->setAdvice(advice);
    m_warnings->setToolTip(plainToolTip(warningTexts(m_comparison->warnings).join('\n')));
    m_table->showComparison(waits ? std::make_shared<const RunComparison>() : m_comparison, state().unit());
    describeCharts();
}

void RunsPage::describeCharts()
{
    const CounterChange *selected = m_table->selectedChange();
    m_chartQuery.run(
        [comparison = m_comparison, name = selected != nullptr ? selected->name : "", unit = state().unit(),
         zoom = m_zoom] {
            return std::pair(describeChangedTimes(*comparison, name, unit),
                             describeChangedCalls(*comparison, unit, zoom));
        },
        [this, zoom = m_zoom](std::pair<ChartDescription, ChartDescription> charts) {
            m_histogramPanel->setTitle(charts.first.title);
            m_histogramPanel->setCaption(charts.first.caption);
            m_histogram->setDescription(std::move(charts.first));
            m_flamePanel->setTitle(charts.second.title);
            m_flamePanel->setCaption(charts.second.caption);
            m_flame->setFlame(std::move(charts.second), zoom);
        });
}

void RunsPage::addExports(QMenu &menu)
{
    menu.addSeparator();
    menu.addAction(tr("Comparison as &HTML…"), this, &RunsPage::exportReport)->setEnabled(m_comparison != nullptr);
}

void RunsPage::exportReport()
{
    askForFileToSave(
        this, tr("Export the comparison"), tr("HTML page (*.html)"), "comparison.html",
        [this, comparison = m_comparison](const QString &file) {
            state().files().write(file, [comparison, unit = state().unit(), file, colours = themeOf(*this).counters] {
                saveComparisonReport(*comparison, unit, file, compareSamples(*comparison).functions, colours);
                return tr("Exported %1").arg(QFileInfo(file).fileName());
            });
        });
}

void RunsPage::saveSettings(QSettings &settings) const
{
    settings.setValue("minimumEffect", m_minimumEffect->value());
}

void RunsPage::restoreSettings(const QSettings &settings)
{
    m_minimumEffect->setValue(settings.value("minimumEffect", m_minimumEffect->value()).toDouble());
}

} // namespace cyclesight

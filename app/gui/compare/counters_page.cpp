#include "gui/compare/counters_page.h"

#include "analysis/compare/counter_comparison.h"
#include "charts/painting/labels.h"
#include "gui/widgets/appearance.h"
#include "gui/widgets/chart_panel.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/counter_box.h"
#include "report/html_report.h"
#include "text/comparison_text.h"
#include "text/trend_text.h"

namespace cyclesight {

class FigureStrip;

/// One of two compared counters: the choice of it, its figures and its history.
class ComparedSide : public Panel {
    Q_OBJECT

public:
    /// `name` starts the object names of its parts.
    ComparedSide(ViewState &state, const QString &name, const QString &purpose);

    /// `counter` is one of the table's, or `noCounter`.
    void showCounter(const Table &table, CounterId counter, TimeUnit unit, bool faster);
    ChartWidget &history() const { return *m_history; }

signals:
    void counterPicked(cyclesight::CounterId);

private:
    CounterBox *m_picker;
    QLabel *m_verdict;
    FigureStrip *m_figures;
    ChartWidget *m_history;
};

/// Labelled figures in two rows.
class FigureStrip : public QWidget {
public:
    using Entries = std::vector<std::pair<QString, QString>>;

    FigureStrip() { setFixedHeight(2 * entryHeight + 10); }

    void setEntries(Entries entries)
    {
        m_entries = std::move(entries);
        QStringList spokenText;
        for (const auto &[label, figure] : m_entries) {
            spokenText.append(label + ' ' + figure);
        }
        setAccessibleName(spokenText.join(", "));
        update();
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        const int perRow = static_cast<int>(m_entries.size() + 1) / 2;
        for (int index = 0; index < std::ssize(m_entries); ++index) {
            const auto &[label, figure] = m_entries[index];
            const int cellWidth = (width() - 2 * margin) / perRow;
            const QPoint corner(margin + index % perRow * cellWidth, 6 + index / perRow * entryHeight);
            painter.setFont(interfaceFont(12));
            painter.setPen(currentTheme().dimText);
            painter.drawText(QRect(corner, QSize(cellWidth, 16)), Qt::AlignVCenter, label);
            painter.setFont(interfaceFont(15, QFont::Medium));
            painter.setPen(currentTheme().text);
            drawFigure(painter, QRectF(corner + QPoint(0, 16), QSizeF(figureWidth(painter.font(), figure), 22)),
                       figure);
        }
    }

private:
    static constexpr int entryHeight = 44;
    static constexpr int margin = 10;
    Entries m_entries;
};

ComparedSide::ComparedSide(ViewState &state, const QString &name, const QString &purpose)
    : m_picker(new CounterBox(state, name + "Counter", purpose)), m_verdict(plainLabel(tr("faster"), "good")),
      m_figures(new FigureStrip), m_history(linkedChart(state, name + "History"))
{
    m_picker->setPlaceholderText(tr("Choose a counter"));
    m_figures->setObjectName(name + "Figures");
    m_verdict->setContentsMargins(0, 0, 8, 0);
    addLeadingControl(m_picker);
    addControl(m_verdict);
    body()->addWidget(m_figures);
    body()->addWidget(m_history, 1);
    connect(m_picker, &CounterBox::picked, this, &ComparedSide::counterPicked);
}

void ComparedSide::showCounter(const Table &table, CounterId counter, TimeUnit unit, bool faster)
{
    m_picker->showCounter(table, counter);
    m_verdict->setVisible(faster);
    const CounterRow *found = table.find(counter);
    const CounterRow row = found != nullptr ? *found : CounterRow();
    const auto duration = [&](const Figure<Cycles> &figure) { return durationText(figure, table.rate, unit); };
    m_figures->setEntries({{tr("Mean"), duration(row.mean)},
                           {tr("Min"), duration(row.min)},
                           {tr("p50"), duration(row.p50)},
                           {tr("p99"), duration(row.p99)},
                           {tr("Max"), duration(row.max)},
                           {tr("Calls"), countText(row.calls)},
                           {tr("Share"), shareText(row.share)},
                           {tr("Total"), duration(row.total)},
                           {tr("Deviation"), duration(row.deviation)},
                           {tr("Stability"), stabilityText(row.stability)}});
}

namespace {

CounterId largestExcept(const Table &table, CounterId taken)
{
    const CounterRow *largest = nullptr;
    for (const CounterRow &row : table.rows) {
        if (row.id != taken && (largest == nullptr || row.share.orZero() > largest->share.orZero())) {
            largest = &row;
        }
    }
    return largest != nullptr ? largest->id : noCounter;
}

} // namespace

CountersPage::CountersPage(ViewState &state)
    : Page(state, "compare", tr("Compare")), m_historyQuery(state), m_histogramQuery(state),
      m_sentence(new ElidedLabel({}, "heading")), m_firstSide(new ComparedSide(state, "first", tr("First counter"))),
      m_secondSide(new ComparedSide(state, "second", tr("Second counter"))),
      m_histogram(new ChartPanel(state, "comparedHistograms"))
{
    m_sentence->setObjectName("comparison");
    QToolButton *swap = iconButton("swap", "swap", tr("Swap the two counters"));
    auto *verdict = new QFrame;
    verdict->setProperty("role", "panel");
    auto *verdictRow = new QHBoxLayout(verdict);
    verdictRow->setContentsMargins(13, 9, 8, 9);
    verdictRow->addWidget(m_sentence, 1);
    verdictRow->addWidget(swap);

    auto *sides = new QWidget;
    auto *sidesRow = new QHBoxLayout(sides);
    sidesRow->setContentsMargins(0, 0, 0, 0);
    sidesRow->setSpacing(panelGap);
    for (ComparedSide *side : {m_firstSide, m_secondSide}) {
        side->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        sidesRow->addWidget(side, 1);
    }
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(panelGap);
    layout->addWidget(verdict);
    layout->addWidget(panelSplitter("compareSplit", Qt::Vertical, {{sides, 7}, {m_histogram, 5}}), 1);

    // Picking the other side's counter swaps them, so the two are never the same.
    connect(m_firstSide, &ComparedSide::counterPicked, this,
            [this](CounterId picked) { choose(picked, picked == m_second ? m_first : m_second); });
    connect(m_secondSide, &ComparedSide::counterPicked, this,
            [this](CounterId picked) { choose(picked == m_first ? m_second : m_first, picked); });
    connect(swap, &QToolButton::clicked, this, [this] { choose(m_second, m_first); });
    connect(&state.events(), &WindowEvents::comparisonRequested, this, [this](CounterId counter) {
        choose(counter, m_second != counter ? m_second : noCounter);
        emit showRequested();
    });
    connect(&state, &ViewState::sessionReplaced, this, [this] {
        m_first = noCounter;
        m_second = noCounter;
        m_chosenByUser = false;
    });
}

void CountersPage::choose(CounterId first, CounterId second)
{
    m_first = first;
    m_second = second;
    m_chosenByUser = true;
    refreshFigures();
    refreshCharts();
}

void CountersPage::completePair()
{
    const Table &table = state().figures()->table;
    if (m_first == noCounter) {
        const bool selected = table.find(state().selectedCounter()) != nullptr;
        m_first = selected ? state().selectedCounter() : largestExcept(table, m_second);
    }
    if (m_second == noCounter) {
        m_second = largestExcept(table, m_first);
    }
}

std::vector<CounterId> CountersPage::pairIn(const Session &session) const
{
    if (indexOf(m_first) < session.counterCount() && indexOf(m_second) < session.counterCount()) {
        return {m_first, m_second};
    }
    return {};
}

void CountersPage::refreshFigures()
{
    completePair();
    state().wantDetail(this, std::vector{m_first, m_second});
    const std::shared_ptr<const Figures> &figures = state().figures();
    const std::vector<CounterId> pair = pairIn(figures->session);
    CounterComparison comparison;
    if (!pair.empty()) {
        comparison = compareCounters(figures->table, m_first, m_second);
    }
    m_sentence->setText(pair.empty() ? tr("Two counters can be compared here, once the session has them.")
                                     : counterComparisonText(comparison));
    setRole(m_sentence, pair.empty() ? "dim" : "heading");
    m_firstSide->showCounter(figures->table, m_first, state().unit(), comparison.faster == m_first);
    m_secondSide->showCounter(figures->table, m_second, state().unit(), comparison.faster == m_second);

    ChartOptions options = state().chartOptions();
    options.selected = noCounter;
    m_histogramQuery.run(
        [figures, pair, options] {
            constexpr int bins = 96;
            const Distribution histogram = makeDistribution(figures->session, pair, figures->scope, bins);
            return describeHistogram(figures->session, histogram, options);
        },
        [this](ChartDescription description) { m_histogram->setDescription(std::move(description)); });
}

void CountersPage::refreshCharts()
{
    ChartOptions options = state().chartOptions();
    options.selected = noCounter;
    m_historyQuery.run(
        [session = state().session(), pair = pairIn(state().session()), range = state().viewedRange(),
         columns = chartColumns(m_firstSide->history()),
         options] { return describeHistories(session, makeHistory(session, pair, range, columns), options); },
        [this](std::vector<ChartDescription> histories) {
            histories.resize(2);
            m_firstSide->history().setDescription(std::move(histories[0]));
            m_secondSide->history().setDescription(std::move(histories[1]));
        });
}

void CountersPage::addToReport(ReportOptions &options) const
{
    if ((m_chosenByUser || isVisible()) && !pairIn(state().session()).empty()) {
        options.compared = {m_first, m_second};
    }
}

} // namespace cyclesight

#include "counters_page.moc"

#include "gui/window/page_tabs.h"

#include "gui/widgets/controls.h"
#include "gui/window/pages.h"
#include "gui/window/range_chip.h"

#include <QSettings>
#include <QShortcut>

namespace cyclesight {

namespace {

constexpr int figuresPeriodMilliseconds = 250;

} // namespace

PageTabs::PageTabs(ViewState &state)
    : m_state(state), m_figuresQuery(state), m_tabs(new QTabBar), m_stack(new QStackedWidget)
{
    m_tabs->setObjectName("tabs");
    m_tabs->setAccessibleName(QObject::tr("Pages"));
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_tabs->setUsesScrollButtons(false);
    for (Page *page : makePages(state)) {
        addPage(page);
    }

    auto *tabRow = new QHBoxLayout;
    tabRow->addWidget(m_tabs);
    tabRow->addStretch();
    tabRow->addWidget(new RangeChip(state), 0, Qt::AlignVCenter);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(panelGap);
    layout->addLayout(tabRow);
    layout->addWidget(m_stack, 1);

    connect(m_tabs, &QTabBar::currentChanged, this, [this](int index) {
        m_stack->setCurrentIndex(index);
        refreshPage(true);
    });
    connect(&state, &ViewState::figuresChanged, this, [this] { refreshPage(true); });
    connect(&state, &ViewState::momentRequested, this, &PageTabs::showMoment);
    connect(&state, &ViewState::sessionReplaced, this, [this] {
        m_figuredSession = {};
        m_sinceFigures.invalidate();
        m_tabs->setCurrentIndex(0);
    });
    const auto step = [this](int by) {
        return
            [this, by] { m_tabs->setCurrentIndex((m_tabs->currentIndex() + m_tabs->count() + by) % m_tabs->count()); };
    };
    connect(new QShortcut(QKeySequence::NextChild, this), &QShortcut::activated, this, step(1));
    connect(new QShortcut(QKeySequence::PreviousChild, this), &QShortcut::activated, this, step(-1));
}

void PageTabs::addPage(Page *page)
{
    m_pages.push_back(page);
    m_stack->addWidget(page);
    const int index = m_tabs->addTab(page->windowTitle());
    const auto bringForward = [this, index] { m_tabs->setCurrentIndex(index); };
    connect(page, &Page::attentionWanted, this, bringForward);
    const QKeySequence keys(QString("Ctrl+%1").arg(index + 1));
    m_tabs->setTabToolTip(index, keys.toString(QKeySequence::NativeText));
    connect(new QShortcut(keys, this), &QShortcut::activated, this, bringForward);
}

void PageTabs::refresh()
{
    requestFigures();
    refreshPage(false);
}

void PageTabs::requestFigures()
{
    const bool sameScope = m_figuredScope == m_state.scope() && m_figuredBudgets == m_state.budgets();
    const bool tooSoon =
        m_state.feed().advancing && m_sinceFigures.isValid() && !m_sinceFigures.hasExpired(figuresPeriodMilliseconds);
    if (sameScope && (tooSoon || m_figuredSession == m_state.session())) {
        return;
    }
    m_figuredSession = m_state.session();
    m_figuredScope = m_state.scope();
    m_figuredBudgets = m_state.budgets();
    m_sinceFigures.start();
    m_figuresQuery.run(
        [session = m_figuredSession, scope = m_figuredScope, baud = m_state.feed().baud, budgets = m_figuredBudgets] {
            return std::make_shared<const Figures>(makeFigures(session, scope, baud, budgets));
        },
        [this](std::shared_ptr<const Figures> figures) { m_state.setFigures(std::move(figures)); });
}

void PageTabs::refreshPage(bool everything)
{
    const bool figuresDue = everything || m_drawnFigureChoices != m_state.figureChoiceRevision();
    const bool chartsDue =
        figuresDue || m_drawnChoices != m_state.choiceRevision() || m_drawnSession != m_state.session();
    m_drawnSession = m_state.session();
    m_drawnChoices = m_state.choiceRevision();
    m_drawnFigureChoices = m_state.figureChoiceRevision();
    if (figuresDue) {
        currentPage().refreshFigures();
    }
    if (chartsDue) {
        currentPage().refreshCharts();
    }
}

void PageTabs::showMoment(Seconds moment, CounterId counter)
{
    for (int index = m_tabs->count() - 1; index >= 0; --index) {
        if (m_pages[index]->showMoment(moment, counter)) {
            m_tabs->setCurrentIndex(index);
            return;
        }
    }
}

void PageTabs::saveSettings(QSettings &settings) const
{
    for (const Page *page : m_pages) {
        settings.beginGroup(page->objectName());
        page->saveSettings(settings);
        for (const QSplitter *splitter : page->findChildren<QSplitter *>()) {
            if (!splitter->objectName().isEmpty()) {
                settings.setValue(splitter->objectName(), splitter->saveState());
            }
        }
        settings.endGroup();
    }
}

void PageTabs::restoreSettings(QSettings &settings)
{
    for (Page *page : m_pages) {
        settings.beginGroup(page->objectName());
        page->restoreSettings(settings);
        for (QSplitter *splitter : page->findChildren<QSplitter *>()) {
            if (!splitter->objectName().isEmpty()) {
                splitter->restoreState(settings.value(splitter->objectName()).toByteArray());
            }
        }
        settings.endGroup();
    }
}

} // namespace cyclesight

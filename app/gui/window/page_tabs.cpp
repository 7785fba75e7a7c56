#include "gui/window/page_tabs.h"

#include "gui/compare/compare_page.h"
#include "gui/console/console_page.h"
#include "gui/flame/flame_page.h"
#include "gui/hot_spots/hot_spots_page.h"
#include "gui/overview/overview_page.h"
#include "gui/size/size_page.h"
#include "gui/stages/stages_page.h"
#include "gui/system/system_page.h"
#include "gui/timeline/timeline_page.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QSettings>
#include <QShortcut>

namespace cyclesight {

namespace {

/// In the order of their tabs. A new page needs one line here.
std::vector<Page *> makePages(ViewState &state)
{
    std::vector<Page *> pages;
    pages.push_back(new OverviewPage(state));
    pages.push_back(new TimelinePage(state));
    pages.push_back(new FlamePage(state));
    pages.push_back(new HotSpotsPage(state));
    pages.push_back(new ComparePage(state));
    pages.push_back(new StagesPage(state));
    pages.push_back(new SystemPage(state));
    pages.push_back(new SizePage(state));
    pages.push_back(new ConsolePage(state));
    return pages;
}

/// Says, on every page, that the figures cover only a selected range, and clears it. Hidden while none is selected.
QWidget *makeRangeChip(ViewState &state)
{
    auto *chip = new QFrame;
    chip->setObjectName("rangeChip");
    chip->setProperty("role", "chip");
    QLabel *label = plainLabel();
    QToolButton *zoom = textButton("zoomToRange", QObject::tr("Zoom to it"), QObject::tr("Zoom to the selected range"));
    zoom->setProperty("role", "link");
    QToolButton *clear = iconButton("clearRange", "close", QObject::tr("Clear the selected range (Ctrl+Shift+A)"));
    clear->setShortcut(QKeySequence("Ctrl+Shift+A"));
    auto *layout = new QHBoxLayout(chip);
    layout->setContentsMargins(10, 0, 0, 0);
    layout->setSpacing(4);
    layout->addWidget(label);
    layout->addWidget(zoom);
    layout->addWidget(clear);
    chip->hide();

    QObject::connect(clear, &QToolButton::clicked, chip, [&state] { state.selectRange(std::nullopt); });
    QObject::connect(zoom, &QToolButton::clicked, chip,
                     [&state] { state.setViewedRange(state.scope().range.value_or(state.viewedRange())); });
    QObject::connect(&state, &ViewState::choicesChanged, chip, [chip, label, &state] {
        const std::optional<TimeRange> range = state.scope().range;
        if (range) {
            label->setText(QObject::tr("Figures cover %1 to %2 (%3)")
                               .arg(momentText(range->from), momentText(range->to), secondsText(range->length())));
        }
        chip->setVisible(range.has_value());
    });
    return chip;
}

/// Says that the figures include what the board had counted before the attach, and ends that.
QWidget *makeSinceBootChip(ViewState &state)
{
    auto *chip = new QFrame;
    chip->setObjectName("sinceBootChip");
    chip->setProperty("role", "chip");
    chip->setToolTip(QObject::tr("The figures include what the board had counted before Cyclesight was attached"));
    QToolButton *clear = iconButton("clearSinceBoot", "close", QObject::tr("Count only what this session saw"));
    auto *layout = new QHBoxLayout(chip);
    layout->setContentsMargins(10, 0, 0, 0);
    layout->setSpacing(4);
    layout->addWidget(plainLabel(QObject::tr("Since boot")));
    layout->addWidget(clear);
    chip->hide();
    QObject::connect(clear, &QToolButton::clicked, chip, [&state] { state.setSinceBoot(false); });
    QObject::connect(&state, &ViewState::choicesChanged, chip,
                     [chip, &state] { chip->setVisible(state.scope().sinceBoot); });
    return chip;
}

} // namespace

PageTabs::PageTabs(ViewState &state) : m_state(state), m_tabs(new QTabBar), m_stack(new QStackedWidget)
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
    tabRow->addWidget(makeSinceBootChip(state), 0, Qt::AlignVCenter);
    tabRow->addWidget(makeRangeChip(state), 0, Qt::AlignVCenter);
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
    connect(&state.events(), &WindowEvents::momentRequested, this, &PageTabs::showMoment);
    connect(&state, &ViewState::sessionReplaced, this, [this] {
        const auto first =
            std::ranges::find_if(m_pages, [this](const Page *page) { return page->isFirstPageFor(m_state.session()); });
        m_tabs->setCurrentIndex(first != m_pages.end() ? static_cast<int>(first - m_pages.begin()) : 0);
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
    connect(page, &Page::showRequested, this, bringForward);
    const QKeySequence keys(QString("Ctrl+%1").arg(index + 1));
    m_tabs->setTabToolTip(index, keys.toString(QKeySequence::NativeText));
    connect(new QShortcut(keys, this), &QShortcut::activated, this, bringForward);
}

void PageTabs::refresh()
{
    refreshPage(false);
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

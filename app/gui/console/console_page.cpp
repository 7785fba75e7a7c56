#include "gui/console/console_page.h"

#include "analysis/system/console.h"
#include "gui/console/console_view.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/panel.h"

#include <QSettings>

namespace cyclesight {

ConsolePage::ConsolePage(ViewState &state)
    : Page(state, "console", tr("Console")), m_searchQuery(state), m_rangeQuery(state), m_panel(new Panel),
      m_search(searchField("consoleSearch", tr("Search the text"))),
      m_wallClock(toggleButton("wallClock", tr("Time of day"), tr("Show the time of day, not the session's time"))),
      m_view(new ConsoleView(state))
{
    QToolButton *newest = textButton("followConsole", tr("Go to the end"), tr("Follow new lines (End)"));
    newest->setProperty("role", "link");
    newest->hide();
    m_wallClock->setProperty("role", "framed");
    m_search->setFixedWidth(280);
    m_panel->addLeadingControl(m_search);
    m_panel->addControl(newest);
    m_panel->addControl(m_wallClock);
    m_panel->body()->addSpacing(4);
    m_panel->body()->addWidget(m_view, 1);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_panel);

    connect(m_search, &QLineEdit::textChanged, this, &ConsolePage::restartSearch);
    connect(&state, &ViewState::sessionReplaced, this, &ConsolePage::restartSearch);
    connect(m_wallClock, &QToolButton::toggled, m_view, &ConsoleView::setWallClock);
    connect(newest, &QToolButton::clicked, m_view, &ConsoleView::follow);
    connect(m_view, &ConsoleView::followingChanged, newest, [this, newest] { newest->setHidden(m_view->follows()); });
}

void ConsolePage::refreshCharts()
{
    m_view->setSession(state().session());
    continueSearch();
    showCounts();
    scrollToSelectedRange();
}

void ConsolePage::restartSearch()
{
    m_searchQuery.cancel();
    m_searching = false;
    m_linesSearched = 0;
    m_view->setSearch(m_search->text());
    continueSearch();
    showCounts();
}

void ConsolePage::continueSearch()
{
    const std::uint64_t lines = state().session().status().lines;
    if (m_searching || m_search->text().isEmpty() || m_linesSearched >= lines) {
        return;
    }
    m_searching = true;
    m_searchQuery.run([session = state().session(), text = m_search->text(),
                       first = m_linesSearched] { return findLines(session, text, first); },
                      [this, lines](const std::vector<std::uint64_t> &matches) {
                          m_searching = false;
                          m_linesSearched = lines;
                          m_view->addMatches(matches);
                          continueSearch();
                          showCounts();
                      });
}

void ConsolePage::showCounts()
{
    const std::uint64_t lines = state().session().status().lines;
    const QString all = lines == 1 ? tr("1 line") : tr("%1 lines").arg(countText({lines}));
    const bool unfinished = m_searching && m_linesSearched == 0;
    if (lines == 0) {
        m_panel->setCaption({});
        m_view->setPlaceholder(tr("What the firmware prints appears here, with its time.\n"
                                  "Route printf through PERF_Text, or use PERF_LOG."));
    } else if (m_search->text().isEmpty()) {
        m_panel->setCaption(all);
    } else {
        m_panel->setCaption(tr("%1 of %2").arg(countText({m_view->rowCount()}), all));
        m_view->setPlaceholder(unfinished ? tr("Searching…") : tr("No line contains that text."));
    }
}

void ConsolePage::scrollToSelectedRange()
{
    if (m_shownRange == state().scope().range) {
        return;
    }
    m_shownRange = state().scope().range;
    if (m_shownRange) {
        m_rangeQuery.run([session = state().session(), from = m_shownRange->from] { return lineAt(session, from); },
                         [this](std::uint64_t line) { m_view->scrollToLine(line); });
    }
}

void ConsolePage::saveSettings(QSettings &settings) const
{
    settings.setValue("wallClock", m_wallClock->isChecked());
}

void ConsolePage::restoreSettings(const QSettings &settings)
{
    m_wallClock->setChecked(settings.value("wallClock").toBool());
}

} // namespace cyclesight

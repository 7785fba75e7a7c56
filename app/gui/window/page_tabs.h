#pragma once

#include "gui/state/page.h"

#include <QStackedWidget>
#include <QTabBar>

namespace cyclesight {

/// The pages under their tabs. It refreshes the one that is visible.
class PageTabs : public QWidget {
public:
    explicit PageTabs(ViewState &state);

    /// Does what has fallen due since the last call. The window calls it on each frame.
    void refresh();

    const std::vector<Page *> &pages() const { return m_pages; }
    Page &currentPage() const { return *m_pages.at(m_tabs->currentIndex()); }

    void saveSettings(QSettings &settings) const;
    void restoreSettings(QSettings &settings);

private:
    void addPage(Page *page);
    void refreshPage(bool everything);
    void showMoment(Seconds moment, CounterId counter);

    ViewState &m_state;
    std::vector<Page *> m_pages;
    QTabBar *m_tabs;
    QStackedWidget *m_stack;

    Session m_drawnSession;
    std::uint64_t m_drawnChoices = 0;
    std::uint64_t m_drawnFigureChoices = 0;
};

} // namespace cyclesight

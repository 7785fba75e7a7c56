#pragma once

#include "gui/state/view_state.h"

#include <QMenu>

namespace cyclesight {

class ManualWindow;

/// Opens the manual, also for any other part of the window that asks for help.
class HelpMenu : public QMenu {
    Q_OBJECT

public:
    /// `currentPage` gives the object name of the visible page, or nothing for the start page.
    HelpMenu(ViewState &state, std::function<QString()> currentPage, QWidget *window);

private:
    void showManual(const QString &place, const QString &message = {});
    void showAbout();

    ManualWindow *m_manual = nullptr; ///< Made on first use.
};

} // namespace cyclesight

#pragma once

#include "gui/help/advice_list.h"
#include "gui/widgets/plain_text.h"
#include "gui/workspace/workspace.h"

#include <set>

namespace cyclesight {

/// Trouble, on top of the window: the last failure, else a crash, else why the link gives nothing, else the warnings
/// about the measurement. All but the link's trouble can be dismissed; the status bar still lists the warnings.
class Banner : public QFrame {
    Q_OBJECT

public:
    Banner(ViewState &state, Workspace &workspace);

    void refresh();
    /// All that it shows; empty while it is hidden.
    QString text() const;

private:
    std::vector<Warning> shownWarnings() const;
    /// Null if there is none, or it was dismissed.
    const CrashReport *shownCrash() const;
    void dismiss();

    ViewState &m_state;
    Workspace &m_workspace;
    QLabel *m_title;
    AdviceList *m_advice;
    QToolButton *m_showCrash;
    QWidget *m_dismiss;
    QString m_failure;
    std::optional<Seconds> m_dismissedCrash;
    std::set<std::size_t> m_dismissed; ///< Kinds of warning, as indexes of Warning::Evidence.
};

} // namespace cyclesight

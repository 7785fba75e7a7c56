#pragma once

#include "analysis/compare/measured_run.h"
#include "gui/state/query.h"

#include <QPushButton>

namespace cyclesight {

/// Chooses and holds one side of a comparison: files and pinned parts of sessions, which stay when the open session is
/// closed. A side without any follows the open session.
class SideButton : public QPushButton {
    Q_OBJECT

public:
    SideButton(ViewState &state, const QString &name, const QString &purpose);

    const Runs &runs() const { return m_runs; }
    /// Both sides must be paired before they are used.
    void pairWith(SideButton &other) { m_other = &other; }
    /// Where the last run that either side pinned from the open session ends.
    std::optional<Seconds> pinnedUntil() const { return std::max(m_pinnedUntil, m_other->m_pinnedUntil); }
    void swapSides();

    /// These add to the runs that it has.
    void askForFiles();
    /// The selected range of the open session, or all of it so far.
    void pin();
    /// For a board that was flashed before anything was pinned.
    void pinBootBefore();

signals:
    void changed();

private:
    void fillMenu();
    void pinScope(const Scope &scope);
    void askForTitle(const std::shared_ptr<const MeasuredRun> &run);
    void add(const Runs &runs);
    void showRuns();

    ViewState &m_state;
    Query m_query;
    SideButton *m_other = nullptr;
    Runs m_runs;
    std::optional<Seconds> m_pinnedUntil;
};

/// "before.cys", "before.cys, boot 2" or "Run at 14:32:05 (17.1 s)". `fileName` is empty for an unsaved session.
std::string runTitle(const Session &session, const Scope &scope, const QString &fileName);

} // namespace cyclesight

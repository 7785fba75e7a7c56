#pragma once

#include "gui/window/page_tabs.h"
#include "gui/workspace/workspace.h"

#include <QMenu>

namespace cyclesight {

/// The report, the table, the session, traces for other tools, and the charts of the visible page. Each covers what the
/// window shows: the moment at which it is paused, and the selected range.
class ExportMenu : public QMenu {
    Q_OBJECT

public:
    ExportMenu(ViewState &state, Workspace &workspace, PageTabs &tabs, QWidget *window);

    QAction *saveSessionAction() const { return m_saveSession; }

private:
    QAction *makeAction(const QString &text, const QKeySequence &keys, void (ExportMenu::*slot)());
    void fill();
    QString suggestedName(const QString &ending) const;
    /// Asks for a file, and has `write` fill it off the GUI thread. `write` returns a warning, or nothing.
    void exportWith(const QString &title, const QString &filter, const QString &ending,
                    std::function<QString(const Session &, const Scope &, const std::filesystem::path &)> write);
    void exportReport();
    void exportTable();
    void exportRange();
    void exportSession();

    ViewState &m_state;
    Workspace &m_workspace;
    PageTabs &m_tabs;
    QAction *m_report;
    QAction *m_table;
    QAction *m_saveSession;
};

} // namespace cyclesight

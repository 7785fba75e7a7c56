#pragma once

#include "gui/state/query.h"
#include "gui/state/view_state.h"

class QMenu;

namespace cyclesight {

/// The Export menu's entries for other tools: the selected range as a Chrome trace or as folded stacks. Files are
/// written off the GUI thread, any number at once.
class TraceExports : public QObject {
    Q_OBJECT

public:
    TraceExports(ViewState &state, QWidget *window);

    /// `stem` is the suggested file name without an ending.
    void addTo(QMenu &menu, const QString &stem);

private:
    /// Returns a warning, or nothing.
    using Writer = QString (*)(const Session &, const Scope &, const std::filesystem::path &);

    void ask(const QString &title, const QString &filter, const QString &name, Writer write);

    ViewState &m_state;
    QWidget *m_window;
    std::vector<std::unique_ptr<Query>> m_writes;
};

} // namespace cyclesight

#include "gui/window/trace_exports.h"

#include "formats/folded_stacks.h"
#include "formats/trace_export.h"
#include "gui/widgets/file_dialogs.h"
#include "sources/paths.h"
#include "store/cancellation.h"

#include <QFileInfo>
#include <QMenu>

namespace cyclesight {

TraceExports::TraceExports(ViewState &state, QWidget *window) : m_state(state), m_window(window) {}

void TraceExports::addTo(QMenu &menu, const QString &stem)
{
    menu.addAction(tr("Tr&ace for Perfetto…"), this, [this, stem] {
        ask(tr("Export a trace"), tr("Chrome trace (*.json)"), stem + ".json", saveChromeTrace);
    });
    menu.addAction(tr("&Folded stacks…"), this, [this, stem] {
        ask(tr("Export folded stacks"), tr("Folded stacks (*.folded)"), stem + ".folded", saveFoldedStacks);
    });
}

void TraceExports::ask(const QString &title, const QString &filter, const QString &name, Writer write)
{
    askForFileToSave(m_window, title, filter, name,
                     [this, write, session = m_state.session(), scope = m_state.scope()](const QString &file) {
                         const QString shown = QFileInfo(file).fileName();
                         emit m_state.announced(tr("Exporting %1…").arg(shown));
                         std::erase_if(m_writes, [](const auto &query) { return !query->isBusy(); });
                         m_writes.emplace_back(std::make_unique<Query>(m_state))
                             ->run(
                                 [write, session, scope, file] {
                                     const CancellationScope evenIfSessionCloses({});
                                     return write(session, scope, toPath(file));
                                 },
                                 [this, shown](const QString &warning) {
                                     emit m_state.announced(warning.isEmpty()
                                                                ? tr("Exported %1").arg(shown)
                                                                : tr("Exported %1. %2").arg(shown, warning));
                                 });
                     });
}

} // namespace cyclesight

#include "gui/window/export_menu.h"

#include "analysis/budgets/budgeted_table.h"
#include "charts/widgets/chart_widget.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/plain_text.h"
#include "model/input_error.h"
#include "platform/paths.h"
#include "report/html_report.h"
#include "writers/figures/figures_csv.h"
#include "writers/figures/folded_stacks.h"
#include "writers/output/output_file.h"
#include "writers/session/excerpt.h"
#include "writers/trace/trace_export.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QUrl>

namespace cyclesight {

ExportMenu::ExportMenu(ViewState &state, Workspace &workspace, PageTabs &tabs, QWidget *window)
    : QMenu(window), m_state(state), m_workspace(workspace), m_tabs(tabs),
      m_report(makeAction(tr("HTML &report…"), QKeySequence("Ctrl+E"), &ExportMenu::exportReport)),
      m_table(makeAction(tr("&Table as CSV…"), QKeySequence("Ctrl+Shift+E"), &ExportMenu::exportTable)),
      m_saveSession(makeAction(tr("&Save session…"), QKeySequence::Save, &ExportMenu::exportSession))
{
    setObjectName("exportMenu");
    connect(this, &QMenu::aboutToShow, this, &ExportMenu::fill);
}

QAction *ExportMenu::makeAction(const QString &text, const QKeySequence &keys, void (ExportMenu::*slot)())
{
    // The window owns it, so that its keys work while the menu is shut, and it survives each refill.
    QAction *action = parentWidget()->addAction(text, keys);
    action->setEnabled(false);
    // Taking an action out of a menu cuts its connections to that menu, so the action is the context.
    connect(action, &QAction::triggered, action, [this, slot] { (this->*slot)(); });
    connect(&m_workspace, &Workspace::changed, action,
            [this, action] { action->setEnabled(m_workspace.mode() != Workspace::Mode::Empty); });
    return action;
}

void ExportMenu::fill()
{
    clear();
    qDeleteAll(findChildren<QMenu *>(Qt::FindDirectChildrenOnly));
    addActions({m_report, m_table, m_saveSession});
    addAction(tr("Selected ran&ge as a session…"), this, &ExportMenu::exportRange)
        ->setEnabled(m_state.scope().range.has_value());
    addSeparator();
    addAction(tr("Tr&ace for Perfetto…"), this,
              [this] { exportWith(tr("Export a trace"), tr("Chrome trace (*.json)"), ".json", saveChromeTrace); });
    addAction(tr("&Folded stacks…"), this, [this] {
        exportWith(tr("Export folded stacks"), tr("Folded stacks (*.folded)"), ".folded", saveFoldedStacks);
    });
    addSeparator();
    QMenu *save = addMenu(tr("Chart as &PNG or SVG"));
    QMenu *copy = addMenu(tr("&Copy chart"));
    for (ChartWidget *chart : m_tabs.currentPage().findChildren<ChartWidget *>()) {
        if (chart->isVisible() && !chart->description().isEmpty()) {
            const QString title = plainMenuText(chart->description().title);
            save->addAction(title + "…", chart, &ChartWidget::saveAs);
            copy->addAction(title, chart, [this, chart] {
                chart->copyToClipboard();
                emit m_state.events().announced(tr("Copied the chart"));
            });
        }
    }
    save->setEnabled(!save->isEmpty());
    copy->setEnabled(!copy->isEmpty());
    m_tabs.currentPage().addExports(*this);
}

QString ExportMenu::suggestedName(const QString &ending) const
{
    const QString name = m_workspace.name();
    const QString stem =
        name.contains("://") ? QUrl(name).host().replace(':', '-') : QFileInfo(name).completeBaseName();
    // To Windows, COM3.cys is the port itself.
    static const QRegularExpression noFileName(R"(^(|-|(?i:COM)\d+:?)$)");
    return (stem.contains(noFileName) ? QStringLiteral("session") : stem) + ending;
}

void ExportMenu::exportWith(const QString &title, const QString &filter, const QString &ending,
                            std::function<QString(const Session &, const Scope &, const std::filesystem::path &)> write)
{
    askForFileToSave(
        parentWidget(), title, filter, suggestedName(ending),
        [this, write = std::move(write), session = m_state.session(), scope = m_state.scope()](const QString &file) {
            m_state.files().write(file, [write, session, scope, file, source = m_workspace.savedFile()] {
                if (QFileInfo(file) == QFileInfo(source)) {
                    throw InputError(tr("The export would replace the session that it comes from. Choose another name.")
                                         .toStdString());
                }
                const QString warning = write(session, scope, toPath(file));
                const QString name = QFileInfo(file).fileName();
                return warning.isEmpty() ? tr("Exported %1").arg(name) : tr("Exported %1. %2").arg(name, warning);
            });
        });
}

void ExportMenu::exportReport()
{
    ReportOptions options{.title = m_workspace.name(),
                          .scope = m_state.scope(),
                          .unit = m_state.unit(),
                          .bottleneckShare = m_state.bottleneckShare(),
                          .budgets = m_state.budgets(),
                          .colours = m_state.theme().counters};
    for (const Page *page : m_tabs.pages()) {
        page->addToReport(options);
    }
    exportWith(tr("Export a report"), tr("HTML page (*.html)"), ".html",
               [options](const Session &session, const Scope &, const auto &file) {
                   saveHtmlReport(session, options, fromPath(file));
                   return QString();
               });
}

void ExportMenu::exportTable()
{
    exportWith(tr("Export the table"), tr("CSV table (*.csv)"), ".csv",
               [budgets = m_state.budgets()](const Session &session, const Scope &scope, const auto &file) {
                   const Table table = makeBudgetedTable(session, scope, budgets).table;
                   writeOutputFile(file, countersAsCsv(table.rows, table.rate));
                   return QString();
               });
}

void ExportMenu::exportRange()
{
    exportWith(tr("Save the selected range"), tr("Cyclesight session (*.cys)"), "-part.cys",
               [](const Session &session, const Scope &scope, const auto &file) {
                   saveExcerpt(session, scope.range.value_or(TimeRange::always()), file);
                   return QString();
               });
}

void ExportMenu::exportSession()
{
    askForFileToSave(parentWidget(), tr("Save the session"), tr("Cyclesight session (*.cys)"), suggestedName(".cys"),
                     [this](const QString &file) { m_workspace.saveAs(file); });
}

} // namespace cyclesight

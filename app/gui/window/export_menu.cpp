#include "gui/window/export_menu.h"

#include "analysis/budgets/budget_marks.h"
#include "analysis/excerpt.h"
#include "charts/chart_widget.h"
#include "formats/output_file.h"
#include "formats/table_csv.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/plain_text.h"
#include "model/input_error.h"
#include "report/html_report.h"
#include "sources/paths.h"
#include "store/cancellation.h"

#include <QFileInfo>
#include <QGuiApplication>
#include <QUrl>

namespace cyclesight {

ExportMenu::ExportMenu(ViewState &state, Workspace &workspace, PageTabs &tabs, QWidget *window)
    : QMenu(window), m_state(state), m_workspace(workspace), m_tabs(tabs), m_tableQuery(state), m_traces(state, window),
      m_report(makeAction(tr("HTML &report…"), QKeySequence("Ctrl+E"), &ExportMenu::exportReport)),
      m_table(makeAction(tr("&Table as CSV…"), QKeySequence("Ctrl+Shift+E"), &ExportMenu::exportTable)),
      m_saveSession(makeAction(tr("&Save session…"), QKeySequence::Save, &ExportMenu::exportSession))
{
    setObjectName("exportMenu");
    connect(this, &QMenu::aboutToShow, this, &ExportMenu::fill);
}

QAction *ExportMenu::makeAction(const QString &text, const QKeySequence &keys, void (ExportMenu::*slot)())
{
    // The window owns it, so that its keys work while the menu is shut, and it outlasts each refill.
    QAction *action = parentWidget()->addAction(text, keys);
    action->setEnabled(false);
    connect(action, &QAction::triggered, this, slot);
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
    m_traces.addTo(*this, suggestedName({}));
    addSeparator();
    QMenu *save = addMenu(tr("Chart as &PNG or SVG"));
    QMenu *copy = addMenu(tr("&Copy chart"));
    for (ChartWidget *chart : m_tabs.currentPage().findChildren<ChartWidget *>()) {
        if (chart->isVisible() && !chart->description().isEmpty()) {
            const QString title = plainMenuText(chart->description().title);
            save->addAction(title + "…", chart, &ChartWidget::saveAs);
            copy->addAction(title, chart, [this, chart] {
                chart->copyToClipboard();
                emit m_state.announced(tr("Copied the chart"));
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
    return (stem.isEmpty() || stem == "-" ? QStringLiteral("session") : stem) + ending;
}

void ExportMenu::exportReport()
{
    ReportOptions options{.title = m_workspace.name(),
                          .scope = m_state.scope(),
                          .unit = m_state.unit(),
                          .bottleneckShare = m_state.bottleneckShare(),
                          .budgets = m_state.budgets()};
    for (const Page *page : m_tabs.pages()) {
        page->addToReport(options);
    }
    askForFileToSave(parentWidget(), tr("Export a report"), tr("HTML page (*.html)"), suggestedName(".html"),
                     [this, options, session = m_state.session()](const QString &file) {
                         QGuiApplication::setOverrideCursor(Qt::WaitCursor);
                         const auto restoreCursor = qScopeGuard(&QGuiApplication::restoreOverrideCursor);
                         try {
                             saveHtmlReport(session, options, file);
                             emit m_state.announced(tr("Exported %1").arg(QFileInfo(file).fileName()));
                         } catch (const InputError &error) {
                             emit m_state.failed(QString::fromUtf8(error.what()));
                         }
                     });
}

void ExportMenu::exportTable()
{
    askForFileToSave(parentWidget(), tr("Export the table"), tr("CSV table (*.csv)"), suggestedName(".csv"),
                     [this, session = m_state.session(), scope = m_state.scope()](const QString &file) {
                         m_tableQuery.run(
                             [session, scope, file, budgets = m_state.budgets()] {
                                 const CancellationScope evenIfSessionCloses({});
                                 Table table = makeTable(session, scope);
                                 applyBudgets(table, budgets, session, scope);
                                 writeOutputFile(toPath(file), countersAsCsv(table.rows, table.rate));
                                 return QFileInfo(file).fileName();
                             },
                             [this](const QString &name) { emit m_state.announced(tr("Exported %1").arg(name)); });
                     });
}

void ExportMenu::exportRange()
{
    askForFileToSave(parentWidget(), tr("Save the selected range"), tr("Cyclesight session (*.cys)"),
                     suggestedName("-part.cys"),
                     [this, session = m_state.session(),
                      range = m_state.scope().range.value_or(TimeRange::always())](const QString &file) {
                         if (QFileInfo(file) == QFileInfo(m_workspace.savedFile())) {
                             emit m_state.failed(
                                 tr("The range would replace the session that it is cut from. Choose another name."));
                             return;
                         }
                         m_tableQuery.run(
                             [session, range, file] {
                                 const CancellationScope evenIfSessionCloses({});
                                 saveExcerpt(session, range, toPath(file));
                                 return QFileInfo(file).fileName();
                             },
                             [this](const QString &name) { emit m_state.announced(tr("Exported %1").arg(name)); });
                     });
}

void ExportMenu::exportSession()
{
    askForFileToSave(parentWidget(), tr("Save the session"), tr("Cyclesight session (*.cys)"), suggestedName(".cys"),
                     [this](const QString &file) { m_workspace.saveAs(file); });
}

} // namespace cyclesight

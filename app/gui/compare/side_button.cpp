#include "gui/compare/side_button.h"

#include "analysis/stats/time_ranges.h"
#include "capture/open_file.h"
#include "gui/state/view_state.h"
#include "gui/widgets/file_dialogs.h"
#include "gui/widgets/plain_text.h"
#include "model/cancellation.h"
#include "platform/paths.h"
#include "text/comparison_text.h"
#include "text/figure_text.h"
#include "text/wall_clock.h"

#include <QFileInfo>
#include <QInputDialog>
#include <QMenu>

namespace cyclesight {

namespace {

Runs measureFiles(const QStringList &files)
{
    Runs runs;
    for (const QString &file : files) {
        OpenOptions options;
        options.progress = [&](std::uint64_t read, std::optional<std::uint64_t> total) {
            const double part = total && *total > 0 ? static_cast<double>(read) / static_cast<double>(*total) : 0;
            reportProgress((static_cast<double>(runs.size()) + part) / static_cast<double>(files.size()));
        };
        runs.push_back(measureRun(QFileInfo(file).fileName().toStdString(), openFile(toPath(file), options)));
    }
    return runs;
}

} // namespace

std::string runTitle(const Session &session, const Scope &scope, const QString &fileName)
{
    const TimeRange range = scope.range.value_or(TimeRange::always()).clippedTo(session.extent());
    const QString length = lengthText(range.length());
    if (fileName.isEmpty()) {
        // Without the fraction of a second.
        const QString clock = wallClockText(session, range.from).section('.', 0, 0);
        return (clock.isEmpty() ? SideButton::tr("Run from %1 (%2)").arg(momentText(range.from, 1), length)
                                : SideButton::tr("Run at %1 (%2)").arg(clock, length))
            .toStdString();
    }
    if (range == session.extent()) {
        return fileName.toStdString();
    }
    const std::vector<Boot> boots = session.boots();
    const auto boot = std::ranges::find_if(
        boots, [range](const Boot &each) { return range.from == each.start && range.to >= each.end; });
    if (boot != boots.end() && (boot + 1 == boots.end() || range.to < (boot + 1)->end)) {
        return SideButton::tr("%1, boot %2").arg(fileName, QString::number(boot - boots.begin() + 1)).toStdString();
    }
    return SideButton::tr("%1 from %2 (%3)").arg(fileName, momentText(range.from, 1), length).toStdString();
}

SideButton::SideButton(ViewState &state, const QString &name, const QString &purpose) : m_state(state), m_query(state)
{
    setObjectName(name);
    setAccessibleName(purpose);
    setProperty("role", "menu");
    setMenu(new QMenu(this));
    showRuns();
    connect(menu(), &QMenu::aboutToShow, this, &SideButton::fillMenu);
    connect(&state, &ViewState::sessionReplaced, this, [this] { m_pinnedUntil.reset(); });
}

void SideButton::fillMenu()
{
    menu()->clear();
    menu()->addAction(m_runs.empty() ? tr("Open &files…") : tr("Add &files…"), this, &SideButton::askForFiles);
    menu()->addAction(m_state.scope().range ? tr("&Pin the selected range") : tr("&Pin this session so far"), this,
                      &SideButton::pin);
    if (m_runs.empty()) {
        return;
    }
    menu()->addSeparator();
    if (m_runs.size() == 1) {
        menu()->addAction(tr("Re&name…"), this, [this, run = m_runs.front()] { askForTitle(run); });
    }
    for (const auto &run : m_runs) {
        menu()->addAction(tr("Remove %1").arg(plainMenuText(QString::fromStdString(run->title))), this, [this, run] {
            std::erase(m_runs, run);
            add({});
        });
    }
    if (m_runs.size() > 1) {
        menu()->addAction(tr("&Clear"), this, [this] {
            m_runs.clear();
            add({});
        });
    }
}

void SideButton::askForFiles()
{
    askForFilesToOpen(
        this, tr("Choose one run or several"), tr("All files (*);;Sessions (*.cys)"), [this](const QStringList &files) {
            m_state.files().read(
                files.value(0), this, [files] { return measureFiles(files); }, [this](const Runs &runs) { add(runs); });
        });
}

void SideButton::pin()
{
    Scope scope = m_state.scope();
    if (!scope.range && m_state.feed().live) {
        scope.range = rangeToJudge(m_state.session(), pinnedUntil());
    }
    pinScope(scope);
}

void SideButton::pinBootBefore()
{
    if (const std::vector<Boot> boots = m_state.session().boots(); boots.size() > 1) {
        const Boot &boot = boots[boots.size() - 2];
        m_state.selectRange(std::nullopt);
        pinScope({withItsEnd({boot.start, boot.end}), m_state.scope().sinceBoot});
    }
}

void SideButton::pinScope(const Scope &scope)
{
    m_query.run(
        [session = m_state.session(), scope, file = m_state.fileName()] {
            return Runs{measureRun(runTitle(session, scope, file), session, scope)};
        },
        [this](const Runs &runs) {
            m_pinnedUntil = runs.front()->table.range.to;
            add(runs);
        });
}

void SideButton::askForTitle(const std::shared_ptr<const MeasuredRun> &run)
{
    auto *dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Rename the run"));
    dialog->setLabelText(tr("Its title in the comparison and in the report:"));
    dialog->setTextValue(QString::fromStdString(run->title));
    connect(dialog, &QInputDialog::textValueSelected, this, [this, run](const QString &title) {
        if (!title.trimmed().isEmpty()) {
            auto renamed = std::make_shared<MeasuredRun>(*run);
            renamed->title = title.trimmed().toStdString();
            std::ranges::replace(m_runs, run, renamed);
            add({});
        }
    });
    dialog->open();
}

void SideButton::add(const Runs &runs)
{
    m_runs.insert(m_runs.end(), runs.begin(), runs.end());
    if (m_runs.empty()) {
        m_pinnedUntil.reset();
    }
    showRuns();
    emit changed();
}

void SideButton::swapSides()
{
    std::swap(m_runs, m_other->m_runs);
    std::swap(m_pinnedUntil, m_other->m_pinnedUntil);
    showRuns();
    m_other->showRuns();
    emit changed();
}

void SideButton::showRuns()
{
    constexpr int widestText = 240;
    QStringList titles;
    for (const auto &run : m_runs) {
        titles.append(QString::fromStdString(run->title));
    }
    const QString text = m_runs.empty() ? tr("this session") : sideText(m_runs);
    setText(plainMenuText(fontMetrics().elidedText(text, Qt::ElideMiddle, widestText)));
    setToolTip(plainToolTip(titles.isEmpty() ? accessibleName() : titles.join('\n')));
}

} // namespace cyclesight

#include "gui/bars/status_line.h"

#include "gui/help/advice_list.h"
#include "gui/state/file_jobs.h"
#include "gui/widgets/appearance.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/plain_text.h"
#include "text/system_text.h"

#include <QBoxLayout>
#include <QDialog>
#include <QElapsedTimer>
#include <QFileInfo>
#include <QProgressBar>
#include <QPushButton>
#include <QWidget>

namespace cyclesight {

/// The files that are being read or written, in the status bar, with a button that cancels. So does Escape.
class ProgressStrip : public QWidget {
    Q_OBJECT

public:
    explicit ProgressStrip(FileJobs &files);

    void refresh(bool closing);

private:
    FileJobs &m_files;
    QLabel *m_label;
    QProgressBar *m_bar;
    QElapsedTimer m_sinceStart;
};

namespace {

// Work that ends at once should not flash up.
constexpr int showAfterMilliseconds = 200;
constexpr int progressSteps = 1000;

} // namespace

ProgressStrip::ProgressStrip(FileJobs &files) : m_files(files), m_label(new ElidedLabel), m_bar(new QProgressBar)
{
    setObjectName("progressStrip");
    m_label->setObjectName("workInProgress");
    m_bar->setTextVisible(false);
    m_bar->setAccessibleName(tr("Progress"));
    m_bar->setFixedWidth(140);
    QToolButton *cancel = textButton("cancelWork", tr("Cancel"), tr("Stop reading or writing the file (Esc)"));
    cancel->setProperty("role", "link");
    cancel->setShortcut(Qt::Key_Escape);
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 8, 0);
    layout->setSpacing(8);
    layout->addWidget(m_label);
    layout->addWidget(m_bar);
    layout->addWidget(cancel);
    hide();
    connect(cancel, &QToolButton::clicked, &files, &FileJobs::cancelActivity);
}

void ProgressStrip::refresh(bool closing)
{
    const auto [writing, names, progress] = m_files.activity();
    if (names.isEmpty()) {
        m_sinceStart.invalidate();
        hide();
        return;
    }
    if (!m_sinceStart.isValid()) {
        m_sinceStart.start();
    }
    const QString text = !writing ? tr("Opening %1") : closing ? tr("Closing after writing %1") : tr("Writing %1");
    m_label->setText(text.arg(names.join(", ")));
    m_bar->setMaximum(progress ? progressSteps : 0);
    m_bar->setValue(static_cast<int>(progress.value_or(0) * progressSteps));
    setVisible(m_sinceStart.hasExpired(showAfterMilliseconds));
}

namespace {

constexpr std::chrono::seconds announcementTime(6);

/// A field only ever widens, so that a changing figure does not push its neighbours to and fro.
void setFieldText(QLabel *field, const QString &text)
{
    if (field->text() != text) {
        field->setText(text);
        field->setMinimumWidth(text.isEmpty() ? 0 : std::max(field->minimumWidth(), field->sizeHint().width()));
    }
    field->setHidden(text.isEmpty());
}

} // namespace

StatusLine::StatusLine(ViewState &state, Workspace &workspace) : m_state(state), m_workspace(workspace)
{
    setSizeGripEnabled(false);
    setContentsMargins(10, 0, 10, 2);
    m_activity = addField("activity", {});
    m_link = addField("linkLoad", tr("What the board sends, and how much of the baud rate that takes."));
    m_exactness = addField("exactness", tr("Whether calls, times and extremes are exact. Estimates start with ~."));
    m_timeline = addField("timelineShare", tr("The calls whose single spans arrived. The others still count in "
                                              "every total; percentiles and histograms come from these."));
    m_probe = addField("probeCost", {});
    m_clock = addField("clock", tr("The clock that the probe counts."));
    m_notes = textButton("notes", {}, tr("Notes on this measurement"));
    m_notes->setProperty("role", "link");
    addWidget(m_notes);
    m_announcement = new ElidedLabel;
    m_announcement->setObjectName("announcement");
    m_announcement->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_announcement->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_announcement->setContentsMargins(0, 0, 12, 0);
    addWidget(m_announcement, 1);
    m_file = new ElidedLabel({}, "dim");
    m_file->setObjectName("sessionFile");
    addPermanentWidget(m_file);
    m_save = textButton("saveSession", tr("Save…"), tr("Save the session"));
    m_save->setProperty("role", "link");
    addPermanentWidget(m_save);
    m_progress = new ProgressStrip(state.files());
    addPermanentWidget(m_progress);

    m_announcementTimer.setSingleShot(true);
    connect(&m_announcementTimer, &QTimer::timeout, m_announcement, &QLabel::clear);
    connect(&state.events(), &WindowEvents::announced, this, [this](const QString &message) {
        m_announcement->setText(message);
        m_announcementTimer.start(announcementTime);
    });
    connect(&state, &ViewState::figuresChanged, this, &StatusLine::showFigures);
    connect(&workspace, &Workspace::changed, this, &StatusLine::showFigures);
    connect(m_notes, &QToolButton::clicked, this, &StatusLine::showNotes);
    connect(m_save, &QToolButton::clicked, this, &StatusLine::saveRequested);
    showFigures();
}

QLabel *StatusLine::addField(const QString &name, const QString &explanation)
{
    QLabel *field = plainLabel({}, "dim");
    field->setObjectName(name);
    field->setToolTip(plainToolTip(explanation));
    field->setContentsMargins(0, 0, 12, 0);
    addWidget(field);
    return field;
}

void StatusLine::refresh()
{
    const Workspace::Mode mode = m_workspace.mode();
    const bool live = mode == Workspace::Mode::Live;
    const bool up =
        m_workspace.capture().link.state == Link::State::Open && m_workspace.capture().session.status().boots != 0;
    if (live && !up) {
        setFieldText(m_activity, tr("○ Waiting for the board"));
    } else if (live) {
        setFieldText(m_activity, m_workspace.isPaused() ? tr("● Paused, still recording") : tr("● Live"));
    } else {
        setFieldText(m_activity, {});
    }
    m_activity->setMinimumWidth(0);
    m_link->setVisible(up && !m_link->text().isEmpty());
    setRole(m_activity, up && !m_workspace.isPaused() ? "good" : "caution");

    const QString name = QFileInfo(m_workspace.savedFile()).fileName();
    if (mode == Workspace::Mode::Empty) {
        m_file->clear();
    } else if (name.isEmpty()) {
        m_file->setText(live ? tr("recording, not saved yet") : tr("not saved yet"));
    } else {
        m_file->setText(live ? tr("recording to %1").arg(name) : name);
    }
    m_file->setToolTip(plainToolTip(m_workspace.savedFile()));
    m_save->setVisible(mode != Workspace::Mode::Empty && name.isEmpty());
}

void StatusLine::showProgress(bool closing)
{
    m_progress->refresh(closing);
}

void StatusLine::showFigures()
{
    const Figures &figures = *m_state.figures();
    const Health &health = figures.health;
    const ClockRate &rate = figures.table.rate;
    const bool measured = !figures.table.rows.empty();

    QString link;
    if (m_state.feed().live && health.bytesPerSecond) {
        const QString speed =
            QLocale::c().formattedDataSize(std::llround(*health.bytesPerSecond), 1, QLocale::DataSizeSIFormat);
        link = health.linkLoad ? tr("link %1").arg(shareText({health.linkLoad})) : tr("link %1/s").arg(speed);
    }
    setFieldText(m_link, link);
    refresh();
    const bool exact = figures.table.exact && !figures.table.measuredShare.estimated;
    const QString exactness = exact ? tr("figures exact") : tr("some figures estimated");
    setFieldText(m_exactness, measured ? exactness : QString());
    setFieldText(m_timeline,
                 health.timelineShare ? tr("timeline %1").arg(shareText({health.timelineShare})) : QString());
    QString probe = health.probeShare.value ? tr("probe %1 CPU").arg(shareText(health.probeShare)) : QString();
    if (health.idlePollShare.orZero() > 0) {
        probe = tr("%1 + %2 idle polling").arg(probe, shareText(health.idlePollShare));
    }
    setFieldText(m_probe, probe);
    m_probe->setToolTip(plainToolTip(probeCostText(health, rate, m_state.unit())));
    setFieldText(m_clock, measured ? clockRateText(rate) : QString());

    const int notes = static_cast<int>(figures.warnings.size());
    m_notes->setText(notes == 1 ? tr("1 note") : tr("%1 notes").arg(notes));
    m_notes->setVisible(notes > 0);
}

void StatusLine::showNotes()
{
    auto *dialog = new QDialog(window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Notes on this measurement"));
    auto *list = new AdviceList(m_state);
    list->setObjectName("noteList");
    list->setMinimumWidth(640);
    auto *closeButton = new QPushButton(tr("Close"));
    auto *layout = new QVBoxLayout(dialog);
    layout->setContentsMargins(16, 12, 16, 16);
    layout->addWidget(list);
    layout->addStretch();
    layout->addWidget(closeButton, 0, Qt::AlignRight);
    list->setAdvice(adviceOn(m_state.figures()->warnings));
    connect(closeButton, &QPushButton::clicked, dialog, &QDialog::reject);
    // Not modal, so that the manual can be used beside it.
    dialog->show();
}

} // namespace cyclesight

#include "status_line.moc"

#include "gui/bars/progress_strip.h"

#include "gui/widgets/controls.h"
#include "gui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QProgressBar>

namespace cyclesight {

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

} // namespace cyclesight

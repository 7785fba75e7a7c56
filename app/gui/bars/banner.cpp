#include "gui/bars/banner.h"

#include "gui/help/manual_places.h"
#include "gui/widgets/appearance.h"
#include "gui/widgets/controls.h"
#include "text/crash_text.h"

#include <QAccessible>
#include <QBoxLayout>

namespace cyclesight {

namespace {

constexpr std::size_t maxBannerWarnings = 3;

} // namespace

Banner::Banner(ViewState &state, Workspace &workspace)
    : m_state(state), m_workspace(workspace), m_title(plainLabel({}, "title")), m_advice(new AdviceList(state)),
      m_showCrash(textButton("showCrash", tr("Show the last moments"), tr("Go to the crash in the timeline")))
{
    setObjectName("banner");
    setAccessibleName(tr("Trouble"));
    setProperty("role", "trouble");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    QWidget *sign = iconPicture(themedIcon("warning", &Theme::trouble), 18);
    QToolButton *dismissButton = iconButton("dismissBanner", "close", tr("Dismiss"));
    m_dismiss = dismissButton;

    auto *texts = new QVBoxLayout;
    texts->setSpacing(0);
    m_title->setWordWrap(true);
    m_title->setMinimumWidth(1);
    m_title->setContentsMargins(0, 4, 0, 0);
    m_title->setTextInteractionFlags(Qt::TextSelectableByMouse);
    texts->addWidget(m_title);
    texts->addWidget(m_advice);
    m_showCrash->setProperty("role", "link");
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(6, 4, 4, 4);
    layout->setSpacing(4);
    layout->addWidget(sign, 0, Qt::AlignTop);
    layout->addLayout(texts, 1);
    layout->addWidget(m_showCrash, 0, Qt::AlignTop);
    layout->addWidget(m_dismiss, 0, Qt::AlignTop);
    hide();

    connect(m_showCrash, &QToolButton::clicked, this, [this] {
        if (const CrashReport *report = shownCrash()) {
            emit m_state.events().crashRequested(report->crash.at);
        }
    });
    connect(dismissButton, &QToolButton::clicked, this, &Banner::dismiss);
    connect(&state.events(), &WindowEvents::failed, this, [this](const QString &message) {
        m_failure = message;
        refresh();
    });
    connect(&state, &ViewState::sessionReplaced, this, [this] {
        m_failure.clear();
        m_dismissed.clear();
        m_dismissedCrash.reset();
    });
}

std::vector<Warning> Banner::shownWarnings() const
{
    std::vector<Warning> shown;
    for (const Warning &warning : m_state.figures()->warnings) {
        if (warning.trouble && !m_dismissed.contains(warning.evidence.index()) && shown.size() < maxBannerWarnings) {
            shown.push_back(warning);
        }
    }
    return shown;
}

const CrashReport *Banner::shownCrash() const
{
    const std::optional<CrashReport> &report = m_state.figures()->lastCrash;
    return report && m_failure.isEmpty() && report->crash.at != m_dismissedCrash ? &*report : nullptr;
}

void Banner::refresh()
{
    QString title;
    std::vector<Advice> advice;
    const std::optional<Diagnosis> &diagnosis = m_workspace.capture().diagnosis;
    const CrashReport *crash = shownCrash();
    if (!m_failure.isEmpty() || crash != nullptr) {
        advice.push_back(crash != nullptr ? Advice{crashText(*crash)} : Advice{m_failure, cureOfFailure()});
        // What was never dismissed must not hide a full disk or a pulled cable.
        if (diagnosis) {
            advice.push_back({diagnosis->text(), cureOf(*diagnosis)});
        }
    } else if (diagnosis) {
        title = diagnosis->title;
        advice.push_back({diagnosis->advice, cureOf(*diagnosis), title});
    } else {
        advice = adviceOn(shownWarnings());
    }
    const bool appears = isHidden() && !advice.empty();
    m_title->setText(title);
    m_title->setHidden(title.isEmpty());
    m_advice->setAdvice(advice);
    m_showCrash->setHidden(crash == nullptr);
    m_dismiss->setHidden(!title.isEmpty());
    setHidden(advice.empty());
    if (appears) {
        setAccessibleDescription(text());
        QAccessibleEvent alert(this, QAccessible::Alert);
        QAccessible::updateAccessibility(&alert);
    }
}

QString Banner::text() const
{
    return (m_title->text() + ' ' + m_advice->text()).trimmed();
}

void Banner::dismiss()
{
    if (const CrashReport *report = shownCrash()) {
        m_dismissedCrash = report->crash.at;
    } else if (m_failure.isEmpty()) {
        for (const Warning &warning : shownWarnings()) {
            m_dismissed.insert(warning.evidence.index());
        }
    }
    m_failure.clear();
    refresh();
}

} // namespace cyclesight

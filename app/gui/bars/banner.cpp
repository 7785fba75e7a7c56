#include "gui/bars/banner.h"

#include "gui/widgets/appearance.h"
#include "gui/widgets/controls.h"
#include "text/warning_text.h"

#include <QAccessible>
#include <QBoxLayout>

namespace cyclesight {

namespace {

constexpr std::size_t maxBannerWarnings = 3;

} // namespace

Banner::Banner(ViewState &state, Workspace &workspace)
    : m_state(state), m_workspace(workspace), m_title(plainLabel({}, "title")), m_detail(plainLabel())
{
    setObjectName("banner");
    setAccessibleName(tr("Trouble"));
    setProperty("role", "trouble");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    QWidget *sign = iconPicture(themedIcon("warning", &Theme::trouble), 18);
    QToolButton *dismissButton = iconButton("dismissBanner", "close", tr("Dismiss"));
    m_dismiss = dismissButton;

    auto *texts = new QVBoxLayout;
    texts->setContentsMargins(0, 4, 0, 4);
    texts->setSpacing(2);
    for (QLabel *label : {m_title, m_detail}) {
        label->setWordWrap(true);
        label->setMinimumWidth(1);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        texts->addWidget(label);
    }
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(6, 4, 4, 4);
    layout->setSpacing(4);
    layout->addWidget(sign, 0, Qt::AlignTop);
    layout->addLayout(texts, 1);
    layout->addWidget(m_dismiss, 0, Qt::AlignTop);
    hide();

    connect(dismissButton, &QToolButton::clicked, this, &Banner::dismiss);
    connect(&state.events(), &WindowEvents::failed, this, [this](const QString &message) {
        m_failure = message;
        refresh();
    });
    connect(&state, &ViewState::sessionReplaced, this, [this] {
        m_failure.clear();
        m_dismissed.clear();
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

void Banner::refresh()
{
    QString title;
    QStringList details;
    const std::optional<Diagnosis> &diagnosis = m_workspace.capture().diagnosis;
    if (!m_failure.isEmpty()) {
        details.append(m_failure);
        // A failure that was never dismissed must not hide a full disk or a pulled cable.
        if (diagnosis) {
            details.append(diagnosis->text());
        }
    } else if (diagnosis) {
        title = diagnosis->title;
        details.append(diagnosis->advice);
    } else {
        for (const Warning &warning : shownWarnings()) {
            details.append(warningText(warning));
        }
    }
    const bool appears = isHidden() && !details.isEmpty();
    m_title->setText(title);
    m_title->setHidden(title.isEmpty());
    m_detail->setText(details.join('\n'));
    m_dismiss->setHidden(!title.isEmpty());
    setHidden(details.isEmpty());
    if (appears) {
        setAccessibleDescription(text());
        QAccessibleEvent alert(this, QAccessible::Alert);
        QAccessible::updateAccessibility(&alert);
    }
}

QString Banner::text() const
{
    return (m_title->text() + ' ' + m_detail->text()).trimmed();
}

void Banner::dismiss()
{
    if (m_failure.isEmpty()) {
        for (const Warning &warning : shownWarnings()) {
            m_dismissed.insert(warning.evidence.index());
        }
    }
    m_failure.clear();
    refresh();
}

} // namespace cyclesight

#include "gui/bars/replay_bar.h"

#include "gui/widgets/appearance.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QMouseEvent>
#include <QStyle>

namespace cyclesight {

namespace {

constexpr int seekSteps = 100000;

/// Jumps to where it is clicked, as in a media player. A QSlider only moves one page in that direction.
class SeekSlider : public QSlider {
public:
    SeekSlider() : QSlider(Qt::Horizontal) {}

protected:
    void mousePressEvent(QMouseEvent *event) override
    {
        constexpr int handleWidth = 14;
        if (event->button() == Qt::LeftButton) {
            setValue(QStyle::sliderValueFromPosition(minimum(), maximum(), event->pos().x() - handleWidth / 2,
                                                     width() - handleWidth));
        }
        QSlider::mousePressEvent(event);
    }
};

int decimalsOf(const Replay &replay)
{
    return replay.length() < Seconds(1) ? 3 : 1;
}

} // namespace

ReplayBar::ReplayBar(Workspace &workspace)
    : m_workspace(workspace), m_play(iconButton("replayPlay", "play", tr("Play or pause the replay (Ctrl+P)"))),
      m_slider(new SeekSlider), m_position(plainLabel({}, "dim")), m_speed(choiceBox("replaySpeed", tr("Replay speed")))
{
    setObjectName("replayBar");
    m_slider->setObjectName("replaySeek");
    m_slider->setAccessibleName(tr("Replay position"));
    m_slider->setRange(0, seekSteps);
    m_slider->setSingleStep(seekSteps / 200);
    m_slider->setPageStep(seekSteps / 10);
    m_position->setObjectName("replayPosition");
    m_position->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    for (const double speed : {0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 100.0, 1000.0}) {
        m_speed->addItem(tr("%1×").arg(speed), speed);
    }
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(10);
    layout->addWidget(m_play);
    layout->addWidget(m_slider, 1);
    layout->addWidget(m_position);
    layout->addWidget(m_speed);

    connect(m_play, &QToolButton::clicked, this, [this] { m_workspace.setPaused(!m_workspace.isPaused()); });
    connect(m_slider, &QSlider::valueChanged, this, [this](int step) {
        Replay &replay = m_workspace.replay();
        replay.seek(replay.length() * (static_cast<double>(step) / seekSteps));
    });
    connect(m_speed, &QComboBox::activated, this,
            [this] { m_workspace.replay().setSpeed(m_speed->currentData().toDouble()); });
    connect(&workspace, &Workspace::changed, this, &ReplayBar::showMode);
    showMode();
}

void ReplayBar::showMode()
{
    const Replay &replay = m_workspace.replay();
    m_play->setIcon(themedIcon(replay.isPlaying() ? "pause" : "play", &Theme::text));
    m_speed->setCurrentIndex(m_speed->findData(replay.speed()));
    // Room for the widest digits, so that the slider keeps its length while the time runs.
    const QString widest(momentText(replay.length(), decimalsOf(replay)).size() * 2 + 1, '0');
    m_position->setMinimumWidth(m_position->fontMetrics().horizontalAdvance(widest));
    setVisible(m_workspace.mode() == Workspace::Mode::Recorded && replay.length() > Seconds{});
    refresh();
}

void ReplayBar::refresh()
{
    const Replay &replay = m_workspace.replay();
    if (isHidden() || replay.length() <= Seconds{}) {
        return;
    }
    m_position->setText(momentText(replay.position(), decimalsOf(replay)) + " / " +
                        momentText(replay.length(), decimalsOf(replay)));
    if (!m_slider->isSliderDown()) {
        const QSignalBlocker blocker(m_slider);
        m_slider->setValue(qRound(replay.position() / replay.length() * seekSteps));
    }
}

} // namespace cyclesight

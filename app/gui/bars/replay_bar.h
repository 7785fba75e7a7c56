#pragma once

#include "gui/workspace/workspace.h"

#include <QComboBox>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

namespace cyclesight {

/// Play, pause, seek and speed, under a finished session.
class ReplayBar : public QWidget {
    Q_OBJECT

public:
    explicit ReplayBar(Workspace &workspace);

    void refresh();

private:
    void showMode();

    Workspace &m_workspace;
    QToolButton *m_play;
    QSlider *m_slider;
    QLabel *m_position;
    QComboBox *m_speed;
};

} // namespace cyclesight

#pragma once

#include "gui/help/manual_view.h"

#include <QDialog>

namespace cyclesight {

/// The manual in a window beside the main one, with a way back and a search of the page.
class ManualWindow : public QDialog {
    Q_OBJECT

public:
    explicit ManualWindow(QWidget *parent);

    ManualView &view() const { return *m_view; }

private:
    ManualView *m_view;
};

} // namespace cyclesight

#pragma once

#include "analysis/size/usage.h"
#include "gui/widgets/panel.h"

class QLineEdit;
class QProgressBar;

namespace cyclesight {

/// How much of one memory a build takes, its change, and how full the chip is once the user has typed its capacity.
class MemoryCard : public Panel {
    Q_OBJECT

public:
    MemoryCard(const QString &name, const QString &title);

    void setBytes(std::int64_t bytes, std::optional<std::int64_t> before);
    QLineEdit &capacity() const { return *m_capacity; }

private:
    void showFill();

    QLabel *m_figure;
    ElidedLabel *m_fill;
    QLineEdit *m_capacity;
    QProgressBar *m_bar;
    std::int64_t m_bytes = 0;
};

} // namespace cyclesight

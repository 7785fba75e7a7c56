#pragma once

#include "charts/widgets/chart_widget.h"

namespace cyclesight {

/// Shows a FlameChart, and asks to zoom to the frame that is clicked. The arrows walk the frames, Enter zooms to the
/// current one, Backspace zooms out a level, and Escape or Home all the way. Its least height fits every level, so it
/// belongs in a scroll area.
class FlameWidget : public ChartWidget {
    Q_OBJECT

public:
    explicit FlameWidget(QWidget *parent = nullptr);

    /// Call it instead of setDescription. `zoom` is the key that it was described with.
    void setFlame(ChartDescription description, std::uint64_t zoom);

signals:
    void zoomRequested(quint64 key);
    /// By a click or the arrows.
    void framePicked(quint64 key);

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;

private:
    using Frame = FlameChart::Frame;

    const std::vector<Frame> &frames() const;
    const Frame *frameWith(std::uint64_t key) const;
    const Frame *neighbour(const Frame &frame, int key) const;
    void setCurrent(std::optional<std::uint64_t> key);

    std::uint64_t m_zoom = 0;
    std::optional<std::uint64_t> m_current;
};

} // namespace cyclesight

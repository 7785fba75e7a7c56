#pragma once

#include "charts/model/chart_description.h"
#include "charts/widgets/zoom_pan.h"

#include <QImage>
#include <QWidget>

#include <memory>

namespace cyclesight {

class ChartScene;

/// Shows any description on the panel colour, light or dark as its palette is. It does not store the user's choices: it
/// emits a signal, and changes when it is given a new description.
class ChartWidget : public QWidget {
    Q_OBJECT

public:
    explicit ChartWidget(QWidget *parent = nullptr);
    ~ChartWidget() override;

    /// Costs nothing until the next paint, and nothing then if the description is the same.
    void setDescription(ChartDescription description);
    const ChartDescription &description() const { return m_description; }

    /// For a panel that prints title and caption itself. Saved and copied charts keep theirs.
    void setTitleShown(bool shown);

    /// Where the data is drawn. A history needs no more columns than this is wide.
    QRectF plotArea() const;
    /// What hovering there prints, one line per row; empty where nothing is.
    QString readoutAt(QPoint position) const;

    ZoomPan &zoomPan() { return m_zoomPan; }

    /// Asks for a size and a file.
    void saveAs();
    void copyToClipboard() const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    void counterPicked(cyclesight::CounterId counter);
    /// A click on a point of a time chart or on a range chart's maximum. It follows counterPicked.
    void momentPicked(cyclesight::Seconds moment, cyclesight::CounterId counter);
    /// A click on a flame graph's frame, by its index. It follows counterPicked.
    void itemPicked(std::size_t item);
    /// These three repeat the signals of zoomPan().
    void viewRequested(cyclesight::TimeRange range);
    void wholeViewRequested();
    void rangeSelected(cyclesight::TimeRange range);
    /// Escape, or a click beside the data, while a selection is shown.
    void selectionCleared();

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;
    void leaveEvent(QEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    const ChartScene &scene() const;
    const TimeChart *timeChart() const;
    std::optional<ZoomPan::Axis> timeAxis() const;
    void click(QPointF position);

    void pickNeighbour(int step);
    void pointAt(CounterId counter);
    void showMenu(QPoint globalPosition);

    ChartDescription m_description;
    std::unique_ptr<ChartScene> m_scene;
    mutable bool m_sceneStale = true;
    mutable bool m_pictureStale = true;
    QImage m_picture;          ///< The chart without what follows the pointer.
    TimeRange m_requestedView; ///< Ahead of the description while its query runs.
    std::optional<QPointF> m_pointer;
    ZoomPan m_zoomPan;
};

} // namespace cyclesight

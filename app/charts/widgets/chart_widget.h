#pragma once

#include "charts/model/chart_description.h"

#include <QImage>
#include <QWidget>

#include <memory>

namespace cyclesight {

class ChartScene;

/// Shows any description on the panel colour, light or dark as its palette is. It keeps no state of the user's: it
/// asks by signal, and changes when it is given a new description.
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

    /// Where the data is drawn. Its width is the number of columns worth asking of a history.
    QRectF plotArea() const;
    /// What hovering there prints, a line a row; empty where nothing is.
    QString readoutAt(QPoint position) const;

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
    /// Zoom or pan. The range is not limited to the session's.
    void viewRequested(cyclesight::TimeRange range);
    /// Home, or a double click.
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
    struct Drag {
        QPointF start;
        TimeRange view; ///< When it began.
        Qt::MouseButton button = Qt::NoButton;
        bool pans = false;
        bool moved = false;
    };

    const ChartScene &scene() const;
    const TimeChart *timeChart() const;
    Seconds momentAt(double x, TimeRange view) const;
    TimeRange draggedRange(const Drag &drag, double x) const;
    void requestView(TimeRange range);
    void zoom(Seconds anchor, double factor);
    void click(QPointF position);
    bool handleTimeKey(const QKeyEvent &event);
    void pickNeighbour(int step);
    void pointAt(CounterId counter);
    void showMenu(QPoint globalPosition);

    ChartDescription m_description;
    std::unique_ptr<ChartScene> m_scene;
    mutable bool m_sceneStale = true;
    mutable bool m_pictureStale = true;
    QImage m_picture;      ///< The chart without what follows the pointer.
    TimeRange m_askedView; ///< Lets wheel steps add up when they come faster than descriptions.
    std::optional<QPointF> m_pointer;
    std::optional<Drag> m_drag;
};

} // namespace cyclesight

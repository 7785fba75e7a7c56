#pragma once

#include "charts/plots/readout.h"
#include "gui/timeline/track_layout.h"
#include "store/attachments/bookmarks.h"

#include <QCoreApplication>

namespace cyclesight {

inline constexpr double timelineRulerHeight = 38;
inline constexpr double timelineNamesWidth = 148;
inline constexpr double timelineRightMargin = 10;

/// What the user has put on the timeline.
struct TimelineMarks {
    std::optional<Span> span;
    std::optional<TimeRange> due;     ///< From when the span was due until it started, if it was late.
    std::optional<TimeRange> sought;  ///< The moment that was asked for, where no span stands for it.
    std::optional<TimeRange> cursors; ///< `from` may be the later one.
    std::vector<Bookmark> bookmarks;
};

/// All that one painting of the timeline needs. The frame may be of a slightly older view than the scale.
struct TimelineScene {
    const TimelineFrame &frame;
    const std::vector<Band> &bands;
    const TimelineMarks &marks;
    const Theme &theme;
    TimeScale scale; ///< Its area is that of the tracks: below the ruler, and right of the names.
    double scrolled = 0;
    TimeUnit unit = TimeUnit::Time;
    std::optional<TimeRange> selection;

    /// From a band's place to the widget's.
    double y(double place) const { return scale.area.top() + place - scrolled; }
    QString nameOf(CounterId counter) const { return QString::fromStdString(frame.session.counter(counter).name); }
    QString text(Cycles duration) const { return durationText({duration}, frame.session.rate(), unit); }
    TimelineHit hit(QPointF point) const
    {
        return point.y() < scale.area.top() ? TimelineHit{} : hitAt(frame, bands, scale, point - QPointF(0, y(0)));
    }
};

struct TimelineWording {
    Q_DECLARE_TR_FUNCTIONS(cyclesight::Timeline)
};

/// The whole picture, ruler and names included.
void paintTimeline(QPainter &painter, const TimelineScene &scene);

/// The parts of it that have files of their own. Each paints one band's data, within the scale's area.
void paintSpanBand(QPainter &painter, const TimelineScene &scene, const Band &band);
void paintValueBand(QPainter &painter, const TimelineScene &scene, const Band &band);
void paintConsoleBand(QPainter &painter, const TimelineScene &scene, const Band &band);

/// What hovering there prints.
Readout timelineReadout(const TimelineScene &scene, QPointF point);

/// A bookmark's flag in the ruler.
QRectF bookmarkFlag(const TimelineScene &scene, std::size_t index);

QColor translucent(QColor colour, double opacity);
/// The sign of a missed budget, with its tip at the point.
void drawMissSign(QPainter &painter, QPointF tip, const Theme &theme);
/// Signs that are closer would blur into a smear, so the first stands for its neighbours.
inline constexpr double missSignWidth = 10;
/// A few words on a plate, centred in what shows of the box. Nothing if they do not fit.
void drawPlate(QPainter &painter, const TimelineScene &scene, const QRectF &box, const QString &text);

} // namespace cyclesight

#pragma once

#include "charts/model/theme.h"
#include "model/ids.h"
#include "model/units.h"

#include <QString>

#include <functional>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

class QPainter;
class QSizeF;

/// What a chart shows, as plain values that any thread may build. Every text is plain, never markup.
namespace cyclesight {

/// What the numbers along an axis are. Durations are in seconds, and shares run from 0 to 1.
enum class Quantity : std::uint8_t { Duration, CycleCount, Share, Bytes, Number };

/// Names a line, slice, row or frame. The counter gives the colour, and a click selects it.
struct CounterLabel {
    CounterId counter = noCounter;
    QString name;

    bool operator==(const CounterLabel &) const = default;
};

struct ValueRange {
    double low = 0;
    double high = 0;

    bool operator==(const ValueRange &) const = default;
};

/// Values over the session's time: one line per series, in a band from its min to its max.
struct TimeChart {
    struct Point {
        Seconds at{};
        double value = 0;
        double min = 0;
        double max = 0;
        bool afterGap = false; ///< No line leads to it.

        bool operator==(const Point &) const = default;
    };
    struct BudgetLine {
        double value = 0;
        QString label;
        bool missed = false;

        bool operator==(const BudgetLine &) const = default;
    };
    struct Series {
        CounterLabel counterLabel;
        std::vector<Point> points; ///< In time order; they may reach past the range.
        std::optional<double> budget;
        bool estimated = false;
        std::vector<BudgetLine> otherBudgets; ///< Those of a mean or a percentile. `budget` applies to each call.

        bool operator==(const Series &) const = default;
    };

    Quantity quantity = Quantity::Duration;
    TimeRange range;
    std::vector<Series> series;
    std::vector<TimeRange> gaps;
    std::vector<Seconds> reboots;
    bool logScale = false;
    std::optional<ValueRange> minValueRange; ///< Widens the value axis, so that several charts can share one.
    std::optional<TimeRange> selection;
    std::optional<Seconds> marker; ///< The moment that the user jumped to.
    /// Columns instead of lines: each from a point to the next, and from its `min` up to its `max`. They must lie
    /// within the range.
    bool stacked = false;

    bool operator==(const TimeChart &) const = default;
};

/// Parts of a whole, clockwise from the top.
struct PieChart {
    struct Slice {
        CounterLabel counterLabel;
        double share = 0;
        QString figure;
        bool highlighted = false; ///< A bottleneck.
        bool remainder = false;   ///< Unmeasured or idle, and so drawn faintly.
        bool idle = false;        ///< Drawn faintest.

        bool operator==(const Slice &) const = default;
    };

    std::vector<Slice> slices;

    bool operator==(const PieChart &) const = default;
};

/// One bar per row. A last line counts the rows that do not fit.
struct BarChart {
    struct Row {
        CounterLabel counterLabel;
        double value = 0;
        QString figure;

        bool operator==(const Row &) const = default;
    };

    Quantity quantity = Quantity::Duration;
    std::vector<Row> rows;
    std::size_t moreRows = 0; ///< Those after `rows`, which are only counted.

    bool operator==(const BarChart &) const = default;
};

/// A row's extremes as a whisker, with its mean on it. The rows that do not fit are counted in a last line.
struct RangeChart {
    struct Row {
        CounterLabel counterLabel;
        double min = 0;
        double mean = 0;
        double max = 0;
        QString minFigure;
        QString meanFigure;
        QString maxFigure;
        std::optional<double> budget;
        std::optional<Seconds> maxAt;

        bool operator==(const Row &) const = default;
    };

    Quantity quantity = Quantity::Duration;
    std::vector<Row> rows;
    std::size_t moreRows = 0; ///< Those after `rows`, which are only counted.
    bool logScale = false;

    bool operator==(const RangeChart &) const = default;
};

/// One distribution, or several overlaid on the same bins.
struct HistogramChart {
    struct Mark {
        double value = 0;
        QString label;

        bool operator==(const Mark &) const = default;
    };
    struct Series {
        CounterLabel counterLabel;
        std::vector<std::uint64_t> counts; ///< One per bin.
        std::vector<double> fractions;     ///< One per bin; these are the heights.
        std::vector<Mark> marks;

        bool operator==(const Series &) const = default;
    };

    Quantity quantity = Quantity::Duration;
    std::vector<double> edges; ///< Rising; one more than the bins.
    std::vector<Series> series;
    bool logScale = false; ///< Of the edges.
    bool legendShown = true;

    bool operator==(const HistogramChart &) const = default;
};

/// A line of what hovering prints.
struct ChartDetail {
    QString label;
    QString figure;
    QString annotation;

    bool operator==(const ChartDetail &) const = default;
};

/// A call tree with its root on top. A frame is as wide as its time, and lies under its parent.
struct FlameChart {
    /// Replaces the counter's colour: the panel's colour mixed with `amount`, from 0 to 1, of a theme colour.
    struct Tint {
        QColor Theme::*colour = nullptr;
        double amount = 0;

        bool operator==(const Tint &) const = default;
    };
    struct Frame {
        CounterLabel counterLabel;
        std::uint64_t key = 0; ///< Its CallNode's.
        std::size_t node = 0;  ///< That node's index in the tree.
        int depth = 0;
        double start = 0; ///< From 0 to 1 across the chart, as is the width.
        double width = 0;
        QString figure;
        std::vector<ChartDetail> details;
        bool heading = false; ///< No counter, but a context or the root.
        bool faded = false;   ///< Above the frame zoomed to, or missed by a search.
        std::optional<Tint> tint;

        bool operator==(const Frame &) const = default;
    };

    std::vector<Frame> frames;            ///< A parent before its children, and those from left to right.
    std::optional<std::uint64_t> current; ///< The key of the frame that the keyboard is on.
    QString footnote;

    int levels() const;
    bool operator==(const FlameChart &) const = default;
};

/// The stages of a sequence, each a bar that starts where the one above it ends.
struct WaterfallChart {
    struct Row {
        CounterLabel counterLabel;
        double start = 0;
        double length = 0;
        QString figure;
        std::vector<ChartDetail> details;
        bool slowest = false;

        bool operator==(const Row &) const = default;
    };

    Quantity quantity = Quantity::Duration;
    std::vector<Row> rows;

    bool operator==(const WaterfallChart &) const = default;
};

/// Areas in proportion, in groups. Groups and tiles come largest first.
struct TreemapChart {
    struct Tile {
        QString name;
        double value = 0;
        QString figure;
        QString annotation;
        double growth = 0;      ///< From -1 to 1; it tints the tile.
        bool remainder = false; ///< A remainder without a name of its own.
        bool marked = false;

        bool operator==(const Tile &) const = default;
    };
    struct Group {
        QString name;
        double value = 0;
        std::vector<Tile> tiles;

        bool operator==(const Group &) const = default;
    };

    std::vector<Group> groups;
    bool compares = false; ///< Only what changed has a colour.

    bool operator==(const TreemapChart &) const = default;
};

/// A picture that paints itself at the size that it is given, such as the timeline. It reads no file.
struct Drawing {
    using Paint = std::function<void(QPainter &, const QSizeF &, const Theme &)>;
    std::shared_ptr<const Paint> paint;

    bool operator==(const Drawing &) const = default;
};

struct ChartDescription {
    QString title;       ///< Drawn above the chart, unless it and the caption are empty.
    QString caption;     ///< Dimly, beside the title.
    QString placeholder; ///< Shown while there is no data: what would fill the chart.
    std::variant<TimeChart, PieChart, BarChart, RangeChart, HistogramChart, FlameChart, WaterfallChart, TreemapChart,
                 Drawing>
        content;
    CounterId selected = noCounter; ///< Stands out from the others.

    bool isEmpty() const;
    bool operator==(const ChartDescription &) const = default;
};

} // namespace cyclesight

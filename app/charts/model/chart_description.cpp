#include "charts/model/chart_description.h"

#include <algorithm>

namespace cyclesight {
namespace {

bool hasData(const TimeChart &chart)
{
    return std::ranges::any_of(chart.series, [](const auto &series) { return !series.points.empty(); });
}

bool hasData(const PieChart &chart)
{
    return std::ranges::any_of(chart.slices, [](const auto &slice) { return slice.share > 0; });
}

bool hasData(const BarChart &chart)
{
    return !chart.rows.empty();
}

bool hasData(const RangeChart &chart)
{
    return !chart.rows.empty();
}

bool hasData(const HistogramChart &chart)
{
    return chart.edges.size() > 1 && !chart.series.empty();
}

bool hasData(const TreemapChart &chart)
{
    return !chart.groups.empty();
}

bool hasData(const FlameChart &chart)
{
    return !chart.frames.empty();
}

bool hasData(const WaterfallChart &chart)
{
    return !chart.rows.empty();
}

bool hasData(const Drawing &drawing)
{
    return drawing.paint != nullptr;
}

} // namespace

int FlameChart::levels() const
{
    return frames.empty() ? 0 : std::ranges::max_element(frames, {}, &Frame::depth)->depth + 1;
}

bool ChartDescription::isEmpty() const
{
    return !std::visit([](const auto &chart) { return hasData(chart); }, content);
}

} // namespace cyclesight

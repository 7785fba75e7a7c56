#include "charts/describe/size_chart.h"

#include "text/figure_text.h"
#include "text/size_text.h"

#include <QObject>

#include <algorithm>
#include <map>

namespace cyclesight {

ChartDescription describeSizes(std::span<const SizeRow> rows, Memory memory, bool compares, const SizeRow *marked)
{
    std::uint64_t whole = 0;
    for (const SizeRow &row : rows) {
        whole += static_cast<std::uint64_t>(row.usage.of(memory));
    }
    TreemapChart chart{.compares = compares};
    std::map<std::string, std::size_t> groupsByPlace;
    for (const SizeRow &row : rows) {
        const std::int64_t bytes = row.usage.of(memory);
        if (bytes == 0) {
            continue;
        }
        const std::size_t place = row.place.empty()
                                      ? chart.groups.size()
                                      : groupsByPlace.try_emplace(row.place, chart.groups.size()).first->second;
        if (place == chart.groups.size()) {
            chart.groups.push_back({QString::fromStdString(row.place)});
        }
        const std::int64_t change = compares ? row.change().of(memory) : 0;
        chart.groups[place].value += static_cast<double>(bytes);
        chart.groups[place].tiles.push_back(
            {.name = sizeRowName(row),
             .value = static_cast<double>(bytes),
             .figure = sizeText(bytes) + (change != 0 ? "  " + sizeChangeText(change) : QString()),
             .annotation = shareText({fillLevel(bytes, whole)}),
             .growth = std::clamp(static_cast<double>(change) / static_cast<double>(bytes), -1.0, 1.0),
             .remainder = row.isRemainder(),
             .marked = &row == marked});
    }
    std::ranges::stable_sort(chart.groups, std::greater(), &TreemapChart::Group::value);
    for (TreemapChart::Group &group : chart.groups) {
        std::ranges::stable_sort(group.tiles, std::greater(), &TreemapChart::Tile::value);
    }
    return {.title = memory == Memory::Flash ? QObject::tr("What takes the flash") : QObject::tr("What takes the RAM"),
            .caption = compares ? QObject::tr("amber grew, green shrank") : QString(),
            .placeholder = QObject::tr("Nothing here takes this memory."),
            .content = std::move(chart)};
}

} // namespace cyclesight

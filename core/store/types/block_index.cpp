#include "store/types/block_index.h"

namespace cyclesight {

std::vector<BlockIndex::Step> BlockIndex::plan(std::uint64_t items, TimeRange range,
                                               const std::function<bool(const Extent &)> &suffices) const
{
    // A stack with the oldest block on top. It starts with the blocks that have no summary yet.
    std::vector<BlockId> waiting;
    for (std::size_t level = 0; level < levels.size(); ++level) {
        const std::uint64_t summarised = level + 1 < levels.size() ? levels[level + 1].end() * BlockId::fanOut : 0;
        for (std::uint64_t end = levels[level].end(); end > std::max(summarised, levels[level].first); --end) {
            waiting.push_back({stream, static_cast<std::uint8_t>(level), end - 1});
        }
    }

    std::vector<Step> steps;
    while (!waiting.empty()) {
        const BlockId block = waiting.back();
        waiting.pop_back();
        const Extent &extent = levels[block.level].extents.at(block.number - levels[block.level].first);
        if (extent.firstItem >= items || !extent.touches(range)) {
            continue;
        }
        const std::uint64_t firstChild = block.number * BlockId::fanOut;
        if (block.level == 0 || (extent.firstItem + extent.items <= items && suffices(extent))) {
            steps.push_back({block, extent, false});
        } else if (const Level &below = levels[block.level - 1];
                   firstChild < below.first || firstChild + BlockId::fanOut > below.end()) {
            steps.push_back({block, extent, true});
        } else {
            for (std::uint64_t end = firstChild + BlockId::fanOut; end > firstChild; --end) {
                waiting.push_back({stream, static_cast<std::uint8_t>(block.level - 1), end - 1});
            }
        }
    }
    return steps;
}

} // namespace cyclesight

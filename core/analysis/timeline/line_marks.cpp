#include "analysis/timeline/line_marks.h"

#include "analysis/spans/span_walk.h"
#include "analysis/system/console.h"
#include "store/read/stream.h"

#include <algorithm>

namespace cyclesight {

std::vector<LineMark> lineMarksIn(const Session &session, TimeRange range, Seconds apart)
{
    // Lines have no summaries, so beyond this only the index is read.
    constexpr std::size_t maxBlocksRead = 12;
    const Stream<Line> &stream = session.streams().lines;
    const std::uint64_t count = session.status().lines;
    std::vector<Extent> blocks;
    for (const BlockIndex::Step &step : stream.index->plan(count, range, [](const Extent &) { return false; })) {
        blocks.push_back(step.extent);
    }
    if (const Extent &tail = stream.tailExtent; tail.items != 0 && tail.firstItem < count && tail.touches(range)) {
        blocks.push_back(tail);
    }

    std::vector<LineMark> pieces;
    for (const Extent &block : blocks) {
        if (blocks.size() > maxBlocksRead) {
            pieces.push_back({{block.firstEnd, std::min(block.lastEnd, session.extent().to)},
                              std::min(block.items, count - block.firstItem),
                              block.firstItem});
            continue;
        }
        linesOf(session).forEachNumbered(block.firstItem, block.firstItem + block.items,
                                         [&](const Line &line, std::uint64_t number) {
                                             if (line.at >= range.from && line.at <= range.to) {
                                                 pieces.push_back({{line.at, line.at}, 1, number});
                                             }
                                         });
    }
    // A log line carries the board's time, and so may arrive after later text.
    std::ranges::stable_sort(pieces, {}, [](const LineMark &mark) { return mark.when.from; });

    std::vector<LineMark> marks;
    for (const LineMark &piece : pieces) {
        if (marks.empty() || piece.when.from - marks.back().when.to >= apart) {
            marks.push_back(piece);
        } else {
            marks.back().when.to = std::max(marks.back().when.to, piece.when.to);
            marks.back().count += piece.count;
        }
    }
    for (LineMark &mark : marks) {
        if (mark.count == 1) {
            mark.text = readLines(session, mark.first, 1).at(0).text;
        }
    }
    return marks;
}

} // namespace cyclesight

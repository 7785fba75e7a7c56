#pragma once

#include "charts/model/chart_description.h"

#include <functional>

namespace cyclesight {

/// The frames of a tree whose root is node 0: the way down to `zoomed`, faded, and then that node's branch. Frames
/// narrower than `narrowest` are left out. `frameOf` gives all of a frame but its place.
template <typename Node>
std::vector<FlameChart::Frame> layOutFlame(const std::vector<Node> &nodes, std::size_t zoomed, double narrowest,
                                           const std::function<double(const Node &)> &weightOf,
                                           const std::function<FlameChart::Frame(std::size_t)> &frameOf)
{
    std::vector<FlameChart::Frame> frames;
    const auto add = [&](std::size_t node, int depth, double start, double width) {
        FlameChart::Frame &frame = frames.emplace_back(frameOf(node));
        frame.depth = depth;
        frame.start = start;
        frame.width = width;
    };
    std::vector<std::size_t> above;
    for (std::size_t node = zoomed; node != 0; node = nodes[node].parent) {
        above.insert(above.begin(), nodes[node].parent);
    }
    for (const std::size_t node : above) {
        add(node, static_cast<int>(frames.size()), 0, 1);
        frames.back().faded = true;
    }
    const double whole = weightOf(nodes[zoomed]);
    const std::function<void(std::size_t, int, double)> addBranch = [&](std::size_t node, int depth, double start) {
        if (const double width = weightOf(nodes[node]) / whole; width >= narrowest) {
            add(node, depth, start, width);
            for (const std::size_t child : nodes[node].children) {
                addBranch(child, depth + 1, start);
                start += weightOf(nodes[child]) / whole;
            }
        }
    };
    if (whole > 0) {
        addBranch(zoomed, static_cast<int>(above.size()), 0);
    }
    return frames;
}

} // namespace cyclesight

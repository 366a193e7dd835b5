// Places the nodes of a tree in rows, each subtree as close to the next as its outline allows.
#include "ui/program/tree_layout.h"

#include <algorithm>

namespace evofilter::ui {
namespace {

struct Extent {
    double left = 0;
    double right = 0;
};

/// The extent of each row of one or more subtrees, from the top.
using Outline = std::vector<Extent>;

/// Puts `next` to the right of `outline`, and returns how far that moved it.
double append(Outline& outline, const Outline& next, double gap) {
    const std::size_t shared = std::min(outline.size(), next.size());
    double shift = 0;
    for (std::size_t row = 0; row < shared; ++row)
        shift = std::max(shift, outline[row].right + gap - next[row].left);
    for (std::size_t row = 0; row < next.size(); ++row) {
        if (row >= shared)
            outline.push_back({.left = next[row].left + shift});
        outline[row].right = next[row].right + shift;
    }
    return shift;
}

} // namespace

std::vector<NodePlace> layOutTree(Tree tree, std::span<const double> widths, double gap) {
    // Upwards, each node is placed relative to its parent.
    std::vector<NodePlace> places(tree.size());
    std::vector<std::pair<std::size_t, Outline>> subtrees;
    for (std::size_t node = 0; node < tree.size(); ++node) {
        const auto operands = std::span(subtrees).last(arity(tree[node].op));
        Outline outline;
        for (const auto& [root, own] : operands)
            places[root] = {.x = append(outline, own, gap), .parent = node};
        const double middle = operands.empty() ? 0 : places[operands.back().first].x / 2;
        for (const auto& [root, own] : operands)
            places[root].x -= middle;
        for (Extent& extent : outline)
            extent = {extent.left - middle, extent.right - middle};
        outline.insert(outline.begin(), {-widths[node] / 2, widths[node] / 2});
        subtrees.resize(subtrees.size() - operands.size());
        subtrees.emplace_back(node, std::move(outline));
    }
    places.back().parent = tree.size() - 1;
    for (std::size_t node = tree.size() - 1; node-- > 0;) {
        places[node].x += places[places[node].parent].x;
        places[node].row = places[places[node].parent].row + 1;
    }
    return places;
}

} // namespace evofilter::ui

// Places the nodes of a tree in rows, each subtree as close to the next as its outline allows.
#pragma once

#include "core/program/program.h"

namespace evofilter::ui {

struct NodePlace {
    /// Of its centre, from that of the root.
    double x = 0;
    int row = 0;
    /// The root is its own parent.
    std::size_t parent = 0;
};

/// `widths` and the result are in the order of the nodes. A parent is centred over its operands.
std::vector<NodePlace> layOutTree(Tree tree, std::span<const double> widths, double gap);

} // namespace evofilter::ui

// The front of error against size: the best program of each size that beats all smaller ones.
#pragma once

#include "core/program/program.h"

namespace evofilter {

struct FrontPoint {
    Program program{};
    double loss = 0;

    bool operator==(const FrontPoint&) const = default;
};

/// From the smallest program to the one with the least loss.
using Front = std::vector<FrontPoint>;

/// Adds the point if it belongs on the front, and drops those that it beats.
void offer(Front& front, FrontPoint point);

/// A loss with a price on each node, by which programs of different sizes are compared. A node must
/// gain a share of the loss, and also of the loss that rounding the target alone would leave.
double pricedLoss(double loss, std::size_t nodes, double roundingLoss);

/// The point with the least priced loss.
const FrontPoint& bestOf(const Front& front, double roundingLoss);

} // namespace evofilter

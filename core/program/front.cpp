// The front of error against size.
#include "core/program/front.h"

#include <algorithm>
#include <cmath>

namespace evofilter {
namespace {

bool beats(const FrontPoint& a, const FrontPoint& b) {
    // A larger program that gains less than the rounding of a sum is no gain.
    constexpr double rounding = 1e-5;
    return a.program.size() < b.program.size()
               ? a.loss <= b.loss * (1 + rounding)
               : a.program.size() == b.program.size() && a.loss <= b.loss;
}

} // namespace

void offer(Front& front, FrontPoint point) {
    if (!std::isfinite(point.loss) ||
        std::ranges::any_of(front, [&](const FrontPoint& other) { return beats(other, point); }))
        return;
    std::erase_if(front, [&](const FrontPoint& other) { return beats(point, other); });
    const auto larger = std::ranges::find_if(front, [&](const FrontPoint& other) {
        return other.program.size() > point.program.size();
    });
    front.insert(larger, std::move(point));
}

double pricedLoss(double loss, std::size_t nodes, double roundingLoss) {
    constexpr double ofLoss = 5e-4; // fifty nodes cost 0.1 dB
    constexpr double ofRounding = 0.01;
    return loss + static_cast<double>(nodes) * (ofLoss * loss + ofRounding * roundingLoss);
}

const FrontPoint& bestOf(const Front& front, double roundingLoss) {
    return *std::ranges::min_element(front, {}, [=](const FrontPoint& point) {
        return pricedLoss(point.loss, point.program.size(), roundingLoss);
    });
}

} // namespace evofilter

// The front of error against size.
#include "core/program/front.h"

#include <algorithm>
#include <cmath>

namespace evofilter {
namespace {

/// Of the loss. A hundred nodes cost 0.1 dB.
constexpr double nodePrice = 2.5e-4;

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

double pricedLoss(double loss, std::size_t nodes) {
    constexpr double nextToNothing = 1e-200; // so that size also decides among exact programs
    return (loss + nextToNothing) * (1 + nodePrice * static_cast<double>(nodes));
}

const FrontPoint& bestOf(const Front& front) {
    return *std::ranges::min_element(front, {}, [](const FrontPoint& point) {
        return pricedLoss(point.loss, point.program.size());
    });
}

} // namespace evofilter

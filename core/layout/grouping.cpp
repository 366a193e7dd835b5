// Groups superpixels into coarser segments.
#include "core/layout/grouping.h"

#include "core/layout/disjoint_sets.h"

#include <opencv2/core.hpp>

#include <queue>
#include <set>

namespace evofilter {
namespace {

std::vector<std::set<int>> neighboursOf(const Superpixels& superpixels) {
    const cv::Mat1i& numbers = superpixels.numbers;
    std::vector<std::set<int>> neighbours(superpixels.count);
    for (int y = 0; y < numbers.rows; ++y) {
        for (int x = 0; x < numbers.cols; ++x) {
            const int own = numbers(y, x);
            for (const int other : {numbers(y, std::max(x - 1, 0)), numbers(std::max(y - 1, 0), x)})
                if (other != own && neighbours[own].insert(other).second)
                    neighbours[other].insert(own);
        }
    }
    return neighbours;
}

struct Merge {
    double cost = 0;
    int first = 0;
    int second = 0;
    /// Of both, when the cost was found. It is out of date once either has grown.
    double area = 0;

    auto operator<=>(const Merge&) const = default;
};

} // namespace

cv::Mat1i groupSuperpixels(const Superpixels& superpixels, std::vector<Segment> segments,
                           std::span<const int> counts) {
    std::vector<std::set<int>> neighbours = neighboursOf(superpixels);
    std::vector<Look> looks;
    std::ranges::transform(segments, std::back_inserter(looks), lookOf);
    std::priority_queue<Merge, std::vector<Merge>, std::greater<>> merges;
    const auto offer = [&](int a, int b) {
        const double area = segments[a].area() + segments[b].area();
        const Look difference = looks[a] - looks[b];
        merges.push({difference.dot(difference) * segments[a].area() * segments[b].area() / area, a,
                     b, area});
    };
    for (int a = 0; a < superpixels.count; ++a)
        for (const int b : neighbours[a])
            if (a < b)
                offer(a, b);

    DisjointSets sets(superpixels.count);
    cv::Mat1i rows(static_cast<int>(counts.size()) + 1, superpixels.count);
    int left = sets.number(rows[0]);
    for (int row = 1; row < rows.rows; ++row) {
        while (left > counts[row - 1] && !merges.empty()) {
            const auto [cost, a, b, area] = merges.top();
            merges.pop();
            if (!neighbours[a].contains(b) || segments[a].area() + segments[b].area() != area)
                continue;
            sets.join(a, b);
            --left;
            looks[a] = lookOf(segments[a] += segments[b]);
            for (const int other : std::exchange(neighbours[b], {})) {
                neighbours[other].erase(b);
                if (other != a && neighbours[a].insert(other).second)
                    neighbours[other].insert(a);
            }
            for (const int other : neighbours[a])
                offer(a, other);
        }
        sets.number(rows[row]);
    }
    return rows;
}

} // namespace evofilter

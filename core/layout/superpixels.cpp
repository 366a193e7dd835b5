// Cuts a photo into small regions of even colour.
#include "core/layout/superpixels.h"

#include "core/layout/disjoint_sets.h"

#include <opencv2/imgproc.hpp>

namespace evofilter {
namespace {

/// Distances between colours are counted in these steps to a level, so that edges sort by counting.
constexpr int stepsALevel = 8;
constexpr int distances = 442 * stepsALevel + 1;

/// Edge 2 i joins pixel i to its right neighbour, and 2 i + 1 to the one below.
struct SortedEdges {
    std::vector<int> edges;
    /// For each distance, where its edges end.
    std::vector<int> ends;
};

SortedEdges sortEdges(std::span<const cv::Mat> colours) {
    constexpr double sigma = 0.8;
    const auto [width, height] = colours.front().size();
    std::array<cv::Mat1f, 3> smooth;
    for (int channel = 0; channel < 3; ++channel)
        cv::GaussianBlur(cv::Mat1f(colours[channel]), smooth[channel], {5, 5}, sigma);

    std::array<cv::Mat1w, 2> steps;
    for (const int down : {0, 1}) {
        cv::Mat1f squares(height - down, width - 1 + down, 0.0F);
        for (const cv::Mat1f& plane : smooth) {
            for (int y = 0; y < squares.rows; ++y) {
                const float* own = plane[y];
                const float* next = plane[y + down] + 1 - down;
                for (int x = 0; x < squares.cols; ++x)
                    squares(y, x) += (own[x] - next[x]) * (own[x] - next[x]);
            }
        }
        if (!squares.empty()) {
            cv::sqrt(squares, squares);
            squares.convertTo(steps[down], CV_16U, stepsALevel);
        }
    }

    const auto forEachEdge = [&, width = width](const auto& use) {
        for (const int down : {0, 1})
            for (int y = 0; y < steps[down].rows; ++y)
                for (int x = 0; x < steps[down].cols; ++x)
                    use(steps[down](y, x), 2 * (y * width + x) + down);
    };
    SortedEdges sorted{std::vector<int>(steps[0].total() + steps[1].total()),
                       std::vector<int>(distances)};
    forEachEdge([&](int step, int) { ++sorted.ends[step]; });
    std::exclusive_scan(sorted.ends.begin(), sorted.ends.end(), sorted.ends.begin(), 0);
    forEachEdge([&](int step, int edge) { sorted.edges[sorted.ends[step]++] = edge; });
    return sorted;
}

} // namespace

Superpixels findSuperpixels(std::span<const cv::Mat> colours, double coarseness, int smallest) {
    const cv::Size size = colours.front().size();
    const auto [edges, ends] = sortEdges(colours);
    struct Region {
        int pixels = 1;
        /// The longest edge that may still join it.
        float reach = 0;
    };
    const auto slack = static_cast<float>(coarseness * stepsALevel);
    std::vector regions(size.area(), Region{.reach = slack});
    DisjointSets sets(size.area());
    const auto join = [&](int a, int b, int step) {
        if (regions[a].pixels < regions[b].pixels)
            std::swap(a, b);
        sets.join(a, b);
        regions[a].pixels += regions[b].pixels;
        regions[a].reach = static_cast<float>(step) + slack / static_cast<float>(regions[a].pixels);
    };

    std::vector<std::pair<int, int>> boundaries;
    for (int step = 0, next = 0; step < distances; ++step) {
        for (; next < ends[step]; ++next) {
            const int pixel = edges[next] / 2;
            const int a = sets.rootOf(pixel);
            const int b = sets.rootOf(pixel + (edges[next] % 2 == 0 ? 1 : size.width));
            if (a != b && static_cast<float>(step) <= std::min(regions[a].reach, regions[b].reach))
                join(a, b, step);
            else if (a != b)
                boundaries.emplace_back(a, b);
        }
    }
    for (const auto& [first, second] : boundaries) {
        const int a = sets.rootOf(first);
        const int b = sets.rootOf(second);
        if (a != b && std::min(regions[a].pixels, regions[b].pixels) < smallest)
            join(a, b, 0);
    }

    Superpixels superpixels{cv::Mat1i(size)};
    superpixels.count = sets.number(superpixels.numbers[0]);
    return superpixels;
}

} // namespace evofilter

// Images whose values stand for classes.
#include "core/image/label_map.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/image/no_data.h"
#include "core/image/pages.h"

#include <opencv2/core.hpp>

#include <algorithm>
#include <set>

namespace evofilter {
namespace {

/// Calls `use(y, first, end, label)` for each run of equal pixels that can be seen and have data.
void forEachRun(const Image& map, const auto& use) {
    const cv::Mat known = visiblePixels(map);
    withSampleType(map.depth(), [&](auto zero) {
        using Sample = decltype(zero);
        for (int y = 0; y < map.size().height; ++y) {
            std::array<const Sample*, 3> rows{};
            for (int channel = 0; channel < 3; ++channel)
                rows[channel] = map.planes[channel % map.channels()].ptr<Sample>(y);
            const auto pixelAt = [&](int x) {
                return std::tuple(known.empty() || known.at<std::uint8_t>(y, x) != 0, rows[0][x],
                                  rows[1][x], rows[2][x]);
            };
            for (int first = 0, end = 1; first < map.size().width; first = end++) {
                const auto pixel = pixelAt(first);
                while (end < map.size().width && pixelAt(end) == pixel)
                    ++end;
                if (const auto [seen, red, green, blue] = pixel; seen)
                    use(y, first, end, Label{{1.0F * red, 1.0F * green, 1.0F * blue}});
            }
        }
    });
}

} // namespace

std::vector<Label> findLabels(std::span<const Image> maps, const std::optional<Label>& unlabelled) {
    std::set<Label> labels;
    std::vector<Image> pages;
    for (const Image& map : maps)
        std::ranges::move(pagesOf(map), std::back_inserter(pages));
    for (const Image& map : pages) {
        forEachRun(map, [&](int, int, int, const Label& label) {
            if (label != unlabelled && labels.insert(label).second &&
                labels.size() > limits::classes)
                throw Error(
                    "'{}' brings the labels to more than {} different values, which is the "
                    "limit. A label map needs one exact value for each class, so it must not "
                    "be saved as JPEG, resized smoothly or painted with a soft brush.",
                    map.name, limits::classes);
        });
    }
    return {labels.begin(), labels.end()};
}

cv::Mat1b classNumbers(const Image& map, std::span<const Label> classes) {
    cv::Mat1b numbers(map.size(), noClass);
    forEachRun(map, [&](int y, int first, int end, const Label& label) {
        if (const auto found = std::ranges::find(classes, label); found != classes.end())
            std::fill(numbers[y] + first, numbers[y] + end, found - classes.begin());
    });
    return numbers;
}

std::vector<cv::Mat> labelPlanes(const cv::Mat1b& numbers, std::span<const Label> classes,
                                 Depth depth) {
    std::vector<cv::Mat> planes(std::ranges::all_of(classes, &Label::isGrey) ? 1 : 3);
    for (std::size_t channel = 0; channel < planes.size(); ++channel) {
        cv::Mat table = cv::Mat::zeros(1, 256, matType(depth));
        for (int number = 0; number < std::ssize(classes); ++number)
            table.col(number) = classes[number].samples[channel];
        cv::LUT(numbers, table, planes[channel]);
    }
    return planes;
}

} // namespace evofilter

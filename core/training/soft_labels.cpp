// Tells a label map whose values were smeared, by JPEG or by anti-aliasing, from one that is exact.
#include "core/training/soft_labels.h"

#include "core/base/error.h"
#include "core/image/label_map.h"
#include "core/image/metadata.h"

#include <opencv2/imgproc.hpp>

#include <numeric>

namespace evofilter {
namespace {

double distance(const Label& a, const Label& b) {
    return cv::norm(cv::Vec3f(a.samples.data()) - cv::Vec3f(b.samples.data()), cv::NORM_INF);
}

/// The least and the greatest number in the square around each pixel.
std::pair<cv::Mat1b, cv::Mat1b> extremesAround(const cv::Mat1b& numbers, int side) {
    std::pair<cv::Mat1b, cv::Mat1b> extremes;
    cv::erode(numbers, extremes.first, cv::Mat::ones(side, side, CV_8U));
    cv::dilate(numbers, extremes.second, cv::Mat::ones(side, side, CV_8U));
    return extremes;
}

/// Smearing leaves a few values that fill areas and lie far apart, and strays along the edges
/// between those. Thin or dotted classes have values next to the others', or lie anywhere.
bool hasStraysAlongEdges(const cv::Mat1b& numbers, const std::vector<Label>& labels, double apart) {
    const auto [least, greatest] = extremesAround(numbers, 3);
    std::vector<double> counts(noClass + 1);
    std::vector<double> inner(noClass + 1);
    for (int y = 0; y < numbers.rows; ++y) {
        for (int x = 0; x < numbers.cols; ++x) {
            ++counts[numbers(y, x)];
            inner[numbers(y, x)] += least(y, x) == greatest(y, x) ? 1 : 0;
        }
    }
    std::vector<int> order(labels.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int number) { return counts[number]; });
    std::vector<int> solid;
    cv::Mat1b solidFromOne = cv::Mat1b::zeros(1, 256);
    double strays = 0;
    double innerStrays = 0;
    for (const int number : order) {
        const auto near = [&](int other) {
            return distance(labels[number], labels[other]) < apart;
        };
        if (inner[number] > 0 && std::ranges::none_of(solid, near)) {
            solid.push_back(number);
            solidFromOne(number) = static_cast<uchar>(solid.size());
        } else {
            strays += counts[number];
            innerStrays += inner[number];
        }
    }
    if (solid.size() < 2 || labels.size() < solid.size() + 2 || innerStrays > 0.3 * strays)
        return false;

    constexpr int acrossAJpegBlock = 17;
    cv::Mat1b areas;
    cv::LUT(numbers, solidFromOne, areas);
    const cv::Mat1b stray = (areas == 0) & (numbers != noClass);
    const cv::Mat1b highest = extremesAround(areas, acrossAJpegBlock).second;
    const cv::Mat1b lowest = extremesAround(areas | (areas == 0), acrossAJpegBlock).first;
    return cv::countNonZero(stray & (highest > lowest)) > 0.8 * strays;
}

} // namespace

void requireExactLabels(const Image& map, const std::optional<Label>& unlabelled) {
    std::vector<Label> labels = findLabels({&map, 1}, unlabelled);
    if (unlabelled)
        labels.push_back(*unlabelled);
    const bool lossy = metadataOf(map).lossy && labels.size() > 2;
    // A sixteenth of the scale is beyond JPEG's ringing.
    if (lossy || (labels.size() >= 4 &&
                  hasStraysAlongEdges(classNumbers(map, labels), labels, whiteOf(map) / 16)))
        throw Error("'{}' has {} values, and some of them seem to come from {}. A label map needs "
                    "one exact value for each class: save it as PNG, without smoothing. If each "
                    "value is a class, give --as-is.",
                    map.name, labels.size(),
                    lossy ? "its lossy compression" : "soft or compressed edges");
}

} // namespace evofilter

// Tells a label map whose values were smeared, by JPEG or by anti-aliasing, from one that is exact.
#include "core/pairs/soft_labels.h"

#include "core/base/error.h"
#include "core/image/label_map.h"
#include "core/image/metadata.h"

#include <opencv2/imgproc.hpp>

namespace evofilter {
namespace {

/// Of the pixels that have one value.
struct Tally {
    double all = 0;
    /// With at least two neighbours of that value, as in an area or a line.
    double joined = 0;
    /// With both a lower and a higher neighbour, as on a soft edge.
    double between = 0;
};

void count(const cv::Mat1b& numbers, cv::Point at, Tally& tally) {
    const int own = numbers(at);
    int same = 0;
    bool lower = false;
    bool higher = false;
    for (int tap = 0; tap < 9; ++tap) {
        const int other = numbers(at.y + tap / 3 - 1, at.x + tap % 3 - 1);
        same += other == own ? 1 : 0;
        lower |= other < own;
        higher |= other > own && other != noClass;
    }
    ++tally.all;
    tally.joined += same > 2 ? 1 : 0;
    tally.between += lower && higher ? 1 : 0;
}

std::vector<Tally> talliesOf(const cv::Mat1b& numbers, std::size_t labels) {
    std::vector<Tally> tallies(labels);
    for (int y = 1; y + 1 < numbers.rows; ++y)
        for (int x = 1; x + 1 < numbers.cols; ++x)
            if (numbers(y, x) != noClass)
                count(numbers, {x, y}, tallies[numbers(y, x)]);
    return tallies;
}

double distance(const Label& a, const Label& b) {
    return cv::norm(cv::Vec3f(a.samples.data()) - cv::Vec3f(b.samples.data()), cv::NORM_INF);
}

/// JPEG is off by far less than the step from a class to the next.
bool justMisses(const Label& value, const Label& own, const std::vector<Label>& classes) {
    return std::ranges::all_of(classes, [&](const Label& other) {
        return other == own || 16 * distance(value, own) < distance(other, own);
    });
}

/// Where two of the classes, which `isClass` marks by number, lie within a block of JPEG's.
cv::Mat1b nearEdges(const cv::Mat1b& numbers, const cv::Mat1b& isClass) {
    const cv::Mat block = cv::Mat::ones(15, 15, CV_8U);
    cv::Mat1b counted;
    cv::Mat1b lowest;
    cv::Mat1b highest;
    cv::LUT(numbers, isClass, counted);
    cv::erode(numbers | ~counted, lowest, block);
    cv::dilate(numbers & counted, highest, block);
    return highest > lowest;
}

/// Classes form areas or lines, or are dots that lie anywhere. Smearing leaves scattered values
/// that lie between those of their neighbours, or that just miss a class's near its edges.
bool isSmeared(const cv::Mat1b& numbers, const std::vector<Label>& labels) {
    constexpr double most = 0.8;
    constexpr double fewest = 20;
    const std::vector<Tally> tallies = talliesOf(numbers, labels.size());
    std::vector<Label> classes;
    cv::Mat1b isClass = cv::Mat1b::zeros(1, 256);
    double scattered = 0;
    for (int number = 0; number < std::ssize(labels); ++number) {
        isClass(number) = tallies[number].joined > most * tallies[number].all ? 255 : 0;
        if (isClass(number) != 0)
            classes.push_back(labels[number]);
        else
            scattered += tallies[number].all;
    }
    if (scattered < fewest || classes.empty())
        return false;

    // Among many strays, some ringing forms lines too, and would pass for a class beside its own.
    if (constexpr std::size_t many = 8; labels.size() >= classes.size() + many) {
        const auto pixels = [&](const Label& each) {
            return tallies[std::ranges::find(labels, each) - labels.begin()].all;
        };
        std::ranges::sort(classes, std::greater(), pixels);
        classes.resize(std::min<std::size_t>(classes.size(), 2));
    }
    const cv::Mat1b edges = nearEdges(numbers, isClass);
    double explained = 0;
    for (int number = 0; number < std::ssize(labels); ++number) {
        const auto near = [&](const Label& each) {
            return justMisses(labels[number], each, classes);
        };
        if (isClass(number) == 0)
            explained += std::max<double>(tallies[number].between,
                                          std::ranges::any_of(classes, near)
                                              ? cv::countNonZero(edges & (numbers == number))
                                              : 0);
    }
    // Thin shapes may leave only the background whole, and then many values.
    return explained > most * scattered && (classes.size() >= 2 || labels.size() >= 8);
}

} // namespace

void requireExactLabels(const Image& map, const std::optional<Label>& unlabelled) {
    std::vector<Label> labels = findLabels({&map, 1}, unlabelled);
    if (unlabelled)
        labels.insert(std::ranges::lower_bound(labels, *unlabelled), *unlabelled);
    const bool lossy = metadataOf(map).lossy;
    if (labels.size() > 2 && (lossy || isSmeared(classNumbers(map, labels), labels)))
        throw Error("'{}' has {} values, and some of them seem to come from {}. A label map needs "
                    "one exact value for each class: save it as PNG, without smoothing. If each "
                    "value is a class, give --as-is.",
                    map.name, labels.size(),
                    lossy ? "its lossy compression" : "soft or compressed edges");
}

} // namespace evofilter

// Tells a label map whose values were smeared, by JPEG or by anti-aliasing, from one that is exact.
#include "core/pairs/soft_labels.h"

#include "core/base/error.h"
#include "core/image/label_map.h"
#include "core/image/metadata.h"

#include <opencv2/core.hpp>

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

std::vector<Tally> talliesOf(const cv::Mat1b& numbers, std::size_t labels) {
    std::vector<Tally> tallies(labels);
    for (int y = 1; y + 1 < numbers.rows; ++y) {
        for (int x = 1; x + 1 < numbers.cols; ++x) {
            const int own = numbers(y, x);
            if (own == noClass)
                continue;
            int same = 0;
            int lower = 0;
            int higher = 0;
            for (int tap = 0; tap < 9; ++tap) {
                const int other = numbers(y + tap / 3 - 1, x + tap % 3 - 1);
                same += other == own ? 1 : 0;
                lower += other < own ? 1 : 0;
                higher += other > own && other != noClass ? 1 : 0;
            }
            ++tallies[own].all;
            tallies[own].joined += same > 2 ? 1 : 0;
            tallies[own].between += lower > 0 && higher > 0 ? 1 : 0;
        }
    }
    return tallies;
}

double distance(const Label& a, const Label& b) {
    return cv::norm(cv::Vec3f(a.samples.data()) - cv::Vec3f(b.samples.data()), cv::NORM_INF);
}

/// Classes form areas or lines, or are dots that lie anywhere. Smearing leaves scattered values
/// that lie between those of their neighbours, or several that just miss a class's.
bool isSmeared(const cv::Mat1b& numbers, const std::vector<Label>& labels) {
    constexpr double most = 0.8;
    constexpr double ringing = 1.0 / 16; // of the whole span, beyond what JPEG adds
    const std::vector<Tally> tallies = talliesOf(numbers, labels.size());
    std::vector<Label> classes;
    std::vector<std::size_t> strays;
    for (std::size_t number = 0; number < labels.size(); ++number) {
        if (tallies[number].joined > most * tallies[number].all)
            classes.push_back(labels[number]);
        else
            strays.push_back(number);
    }
    double scattered = 0;
    double explained = 0;
    for (const std::size_t number : strays) {
        const bool misses =
            strays.size() > 2 && std::ranges::any_of(classes, [&](const Label& each) {
                return distance(each, labels[number]) <
                       ringing * distance(labels.front(), labels.back());
            });
        scattered += tallies[number].all;
        explained += misses ? tallies[number].all : tallies[number].between;
    }
    return classes.size() >= 2 && explained > most * scattered;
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

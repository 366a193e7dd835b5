// A photo as a table of segments.
#include "core/apply/segmented_photo.h"

#include "core/apply/gaps.h"
#include "core/cpu/derive.h"
#include "core/image/metadata.h"
#include "core/image/no_data.h"
#include "core/layout/grouping.h"
#include "core/numeric/bulk_random.h"

#include <opencv2/imgproc.hpp>

namespace evofilter {
namespace {

/// Red, green and blue in 8 bits, of at most about so many pixels.
std::vector<cv::Mat> workingCopy(const Image& photo, double white, int pixels) {
    requireGreyOrColour(photo, "cut into segments");
    if (const auto filled = withGapsFilled(photo, {{}, photo.size()},
                                           std::max(photo.size().width, photo.size().height), {}))
        return workingCopy(filled->image, white, pixels);
    const double share = std::min(1.0, std::sqrt(1.0 * pixels / photo.size().area()));
    const auto reduced = [&](int side) {
        return std::clamp(static_cast<int>(std::lround(share * side)), 1, 4096);
    };
    std::vector<cv::Mat> colours;
    for (const cv::Mat& samples : photo.planes) {
        cv::Mat small;
        cv::resize(finiteSamples(samples), small, {reduced(samples.cols), reduced(samples.rows)}, 0,
                   0, cv::INTER_AREA);
        small.convertTo(colours.emplace_back(), CV_8U, 255 / white);
    }
    colours.resize(3, cv::Mat(colours.front()));
    return colours;
}

std::vector<Segment> measure(std::span<const cv::Mat> colours, const Superpixels& superpixels,
                             const Engine& engine) {
    std::array<cv::Mat, CueInputs::octaves> lumas;
    cv::merge(colours.data(), 3, lumas[0]);
    cv::cvtColor(lumas[0], lumas[0], cv::COLOR_RGB2GRAY);
    for (int octave = 1; octave < CueInputs::octaves; ++octave)
        cv::pyrDown(lumas[octave - 1], lumas[octave]);
    const auto viewOf = [](const cv::Mat& samples) { return Plane{samples}.view(); };
    CueInputs inputs{{}, {}, superpixels.numbers[0], superpixels.count};
    std::ranges::transform(colours, inputs.colours, viewOf);
    std::ranges::transform(lumas, inputs.lumas, viewOf);

    const std::vector<std::int64_t> sums = engine.sumCues(inputs);
    std::vector<Segment> segments(superpixels.count);
    for (int number = 0; number < superpixels.count; ++number)
        std::copy_n(&sums[number * cue_sum::count], cue_sum::count, segments[number].sums.begin());
    for (int y = 0; y < superpixels.numbers.rows; ++y) {
        const int* row = superpixels.numbers[y];
        for (int x = 0; x < superpixels.numbers.cols; ++x)
            if (x == 0 || x + 1 == superpixels.numbers.cols || row[x - 1] != row[x] ||
                row[x + 1] != row[x])
                segments[row[x]].bounds |= cv::Rect(x, y, 1, 1);
    }
    return segments;
}

} // namespace

SegmentedPhoto::SegmentedPhoto(const Image& photo, double white, const Layout& layout,
                               const Engine& engine)
    : size_(photo.size()) {
    const std::vector<cv::Mat> colours = workingCopy(photo, white, layout.pixels);
    superpixels_ = findSuperpixels(colours, layout.coarseness, layout.smallest);
    const std::vector<Segment> smallest = measure(colours, superpixels_, engine);
    segments_ = groupSuperpixels(superpixels_, smallest, layout.groups);

    const SceneCues scene(smallest);
    std::generate_n(std::back_inserter(cues_), layoutCues.size(),
                    [&] { return cv::Mat1f(segments_.size()); });
    for (int row = 0; row < segments_.rows; ++row) {
        const std::span numbers(segments_[row], smallest.size());
        std::vector<Segment> segments(std::ranges::max(numbers) + 1);
        for (std::size_t superpixel = 0; superpixel < smallest.size(); ++superpixel)
            segments[numbers[superpixel]] += smallest[superpixel];
        std::vector<std::vector<float>> cues;
        std::ranges::transform(segments, std::back_inserter(cues),
                               [&](const Segment& segment) { return scene.cuesOf(segment); });
        for (std::size_t cue = 0; cue < cues_.size(); ++cue)
            std::ranges::transform(numbers, cues_[cue][row],
                                   [&](int number) { return cues[number].at(cue); });
    }
    for (int row = 0; row < segments_.rows; ++row) {
        cv::Mat1f shades(1, segments_.cols);
        std::transform(segments_[row], segments_[row] + segments_.cols, shades.begin(),
                       [](int number) { return scramble(number) * 0x1p-32F; });
        cues_.emplace_back(cv::repeat(shades, segments_.rows, 1));
    }
}

std::vector<cv::Mat> SegmentedPhoto::tablesOf(const Recipe& recipe) const {
    std::vector<Plane> cues;
    std::ranges::transform(cues_, std::back_inserter(cues),
                           [](const cv::Mat& table) { return Plane{table}; });
    return deriveOnCpu(recipe, cues, {});
}

std::vector<cv::Mat> SegmentedPhoto::channelsOf(const Recipe& recipe) const {
    std::vector<cv::Mat> rows;
    for (const cv::Mat& table : tablesOf(recipe))
        cv::reduce(table, rows.emplace_back(), 0, cv::REDUCE_AVG);
    return rows;
}

cv::Mat1i SegmentedPhoto::numbersIn(cv::Rect region) const {
    const cv::Mat1i& own = superpixels_.numbers;
    const auto nearest = [](std::int64_t at, int from, int to) {
        return static_cast<int>((2 * at + 1) * to / (2 * from));
    };
    std::vector<int> columns(region.width);
    for (int x = 0; x < region.width; ++x)
        columns[x] = nearest(region.x + x, size_.width, own.cols);
    cv::Mat1i numbers(region.size());
    for (int y = 0; y < region.height; ++y) {
        const int* row = own[nearest(region.y + y, size_.height, own.rows)];
        std::ranges::transform(columns, numbers[y], [&](int x) { return row[x]; });
    }
    return numbers;
}

std::vector<cv::Mat> painted(std::span<const cv::Mat> rows, const cv::Mat1i& numbers) {
    std::vector<cv::Mat> planes =
        allocatePlanes(numbers.size(), Depth::Float32, static_cast<int>(rows.size()));
    for (std::size_t plane = 0; plane < planes.size(); ++plane) {
        const auto* values = rows[plane].ptr<float>();
        for (int y = 0; y < numbers.rows; ++y)
            std::transform(numbers[y], numbers[y] + numbers.cols, planes[plane].ptr<float>(y),
                           [&](int number) { return values[number]; });
    }
    return planes;
}

} // namespace evofilter

// The pairs' segments and their labels.
#include "core/learn/labels/labelled_segments.h"

#include "core/apply/apply.h"
#include "core/base/error.h"
#include "core/numeric/split_mix.h"
#include "core/pairs/counted_labels.h"

#include <opencv2/core.hpp>
#include <tbb/parallel_for.h>

#include <numeric>

namespace evofilter {
namespace {

cv::Mat1d areasIn(const ImagePair& pair, const SegmentedPhoto& photo,
                  std::span<const Label> classes) {
    const cv::Rect whole({}, pair.source.size());
    const cv::Mat1i numbers = photo.numbersIn(whole);
    cv::Mat1d areas(photo.superpixels(), static_cast<int>(classes.size()), 0.0);
    CountedLabels(pair, classes).forEach(whole, [&](cv::Point place, int number, int weight) {
        areas(numbers(place), number) += weight;
    });
    return areas / (255.0 * whole.area());
}

/// For each segment, which are numbered as they first appear: that superpixel, and its classes'
/// areas.
std::vector<std::pair<int, cv::Mat1d>> areasOfSegments(const cv::Mat1i& numbers,
                                                       const cv::Mat1d& areas) {
    std::vector<std::pair<int, cv::Mat1d>> segments;
    for (int superpixel = 0; superpixel < areas.rows; ++superpixel) {
        if (numbers(superpixel) == std::ssize(segments))
            segments.emplace_back(superpixel, cv::Mat1d(1, areas.cols, 0.0));
        for (int label = 0; label < areas.cols; ++label)
            segments[numbers(superpixel)].second(label) += areas(superpixel, label);
    }
    return segments;
}

/// The photo as if in other light: with another exposure and a colour cast.
Image relit(Image photo, SplitMix random) {
    const double exposure = std::exp2(2 * random.uniform() - 1);
    for (cv::Mat& plane : photo.planes)
        plane = cv::Mat(plane * (exposure * std::exp2(0.4 * random.uniform() - 0.2)));
    return photo;
}

} // namespace

LabelledSegments::LabelledSegments(std::span<const ImagePair> pairs, const Filter& frame,
                                   double holdOut, const Engine& engine,
                                   const std::stop_token& stop)
    : classes_(static_cast<int>(frame.classes.size())), photos_(pairs.size()) {
    std::vector<std::size_t> order(pairs.size());
    std::iota(order.begin(), order.end(), 0);
    shuffle(order, SplitMix(0));
    const auto segment = [&](std::span<Photo> photos, bool inOtherLight) {
        tbb::parallel_for(std::size_t{0}, photos.size(), [&](std::size_t index) {
            if (stop.stop_requested())
                return;
            const ImagePair& pair = pairs[order[index]];
            auto& [segmented, areas] = photos[index];
            segmented.emplace(inOtherLight ? relit(pair.source, SplitMix(index)) : pair.source,
                              inputScale(frame, pair.source), *frame.channels->layout, engine);
            areas = areasIn(pair, *segmented, frame.classes);
        });
        throwIfStopped(stop);
    };
    segment(photos_, false);

    const auto totalsOfFirst = [&](std::size_t photos) {
        std::vector<double> totals(classes_);
        for (const Photo& photo : std::span(photos_).first(photos))
            for (int number = 0; number < classes_; ++number)
                totals[number] += cv::sum(photo.areas.col(number))[0];
        return totals;
    };
    const std::vector<double> all = totalsOfFirst(photos_.size());
    requireTwoClasses(all);
    // No class may lose nearly all of its area.
    training_ = photos_.size() - static_cast<std::size_t>(holdOut * std::ssize(photos_));
    if (!std::ranges::equal(totalsOfFirst(training_), all, [&](double kept, double total) {
            return kept >= total * (1 - holdOut) / 2;
        }))
        training_ = photos_.size();

    // Light differs more between outings than classes do, so each photo is also learned in another.
    photos_.insert(photos_.begin(), training_, Photo());
    segment(std::span(photos_).first(training_), true);
    training_ *= 2;
}

LabelledSamples LabelledSegments::gather(std::span<const Photo> photos, const Recipe& recipe,
                                         bool combined) const {
    struct Sample {
        const std::vector<cv::Mat>* tables;
        cv::Point place;
        int label;
        double area;
    };
    std::vector<std::vector<cv::Mat>> tables(photos.size());
    std::vector<Sample> chosen;
    for (std::size_t index = 0; index < photos.size(); ++index) {
        const auto& [photo, areas] = photos[index];
        tables[index] = combined ? photo->channelsOf(recipe) : photo->tablesOf(recipe);
        for (int row = 0; row < tables[index].front().rows; ++row) {
            const cv::Mat1i numbers = photo->segments().row(row);
            for (const auto& [superpixel, labelled] : areasOfSegments(numbers, areas))
                for (int label = 0; label < classes_; ++label)
                    if (labelled(label) > 0)
                        chosen.push_back(
                            {&tables[index], {superpixel, row}, label, labelled(label)});
        }
    }
    shuffle(chosen, SplitMix(0));

    LabelledSamples samples{classes_,
                            Eigen::MatrixXf(recipe.channels.size(), chosen.size()),
                            {},
                            Eigen::VectorXf(chosen.size())};
    for (const auto& [own, place, label, area] : chosen) {
        for (int channel = 0; channel < std::ssize(*own); ++channel)
            samples.features(channel, samples.count()) = (*own)[channel].at<float>(place);
        samples.weights[samples.count()] = static_cast<float>(area);
        samples.labels.push_back(label);
    }
    return samples;
}

LabelledSamples LabelledSegments::segments(const Recipe& recipe) const {
    return gather(std::span(photos_).first(training_), recipe, false);
}

LabelledPixels::Samples LabelledSegments::superpixels(const Recipe& recipe) const {
    return {gather(std::span(photos_).first(training_), recipe, true),
            gather(std::span(photos_).subspan(training_), recipe, true)};
}

} // namespace evofilter

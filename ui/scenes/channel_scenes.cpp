// The scenes that are drawn from derived channels.
#include "ui/scenes/channel_scenes.h"

#include "core/apply/apply.h"
#include "core/apply/apply_channels.h"
#include "core/image/label_map.h"
#include "core/image/no_data.h"
#include "ui/scenes/scene_parts.h"

#include <opencv2/core.hpp>

namespace evofilter::ui {
namespace {

using Pictures = std::array<Picture, 2>;

cv::Size pictureSize(const Patch& kept, const Patch& wanted) {
    return Patch{kept.region, std::max(kept.step, wanted.step)}.size();
}

Picture pictureWithSamples(const cv::Mat& rgba, const Patch& patch, const Image& samples) {
    Picture picture = pictureOf(rgba, patch);
    if (keepsSamples(patch) && rgba.size() == samples.size())
        picture.samples = samples;
    return picture;
}

/// A draft would take as long as the exact picture, so there is none.
class DerivedScene : public Scene {
public:
    DerivedScene(ChannelCache& cache, ImagePair pair, Filter filter)
        : cache_(cache), pair_(std::move(pair)), filter_(std::move(filter)) {}

    Drawing draw(const Patch& patch, Quality /*quality*/, const std::stop_token& stop) final {
        const cv::Size size = pair_.source.size();
        const Patch wanted = patch.within(size);
        // Of a large image, only what is looked at is worth deriving.
        if (!drawn_ && wanted.region.size() != size && ChannelCache::holdsAll(filter_, size.area()))
            add(overviewOf(size), stop);
        if (drawn_ != wanted && !wanted.region.empty())
            add(wanted, stop);
        return drawing_;
    }

protected:
    virtual Pictures pictures(const Patch& wanted, const std::stop_token& stop) = 0;

    [[nodiscard]] Samples output(const Patch& wanted, const std::stop_token& stop,
                                 const ChannelCache::Apply& apply) const {
        return cache_.output(filter_, pair_.source, wanted, apply, stop);
    }

    [[nodiscard]] cv::Mat weightsAt(const Patch& patch) const {
        return pair_.weight.size() == pair_.source.size()
                   ? samplesOf({.planes = {pair_.weight}}, patch).planes[0]
                   : cv::Mat();
    }

    ChannelCache& cache_;
    ImagePair pair_;
    Filter filter_;
    Drawing drawing_;

private:
    void add(const Patch& patch, const std::stop_token& stop) {
        for (std::size_t layer = 0; const Picture& picture : pictures(patch, stop))
            setDetail(drawing_.layers.at(layer++), picture);
        drawn_ = patch;
    }

    std::optional<Patch> drawn_;
};

/// A few extreme values must not leave the rest grey.
DisplayRange rangeToShow(const Image& channel) {
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(channel.planes[0], mean, deviation);
    const DisplayRange used = usedRange(channel);
    const DisplayRange range{std::max(used.black, mean[0] - 3 * deviation[0]),
                             std::min(used.white, mean[0] + 3 * deviation[0])};
    return range.usable() ? range : DisplayRange{mean[0], mean[0] + 1};
}

class ChannelScene final : public DerivedScene {
public:
    ChannelScene(ChannelCache& cache, const Image& source, const ShownChannel& channel)
        : DerivedScene(cache, {source, {}}, channel.frame), number_(channel.number) {}

private:
    Pictures pictures(const Patch& wanted, const std::stop_token& stop) override {
        auto [patch, all] = cache_.channels(filter_, pair_.source, wanted, stop);
        Image channel{.planes = {all.planes[number_]}};
        if (!range_)
            range_ = rangeToShow(channel);
        if (patch.step == 1) {
            channel = cropped(channel, wanted.region - patch.region.tl());
            patch.region = wanted.region;
        }
        return {pictureWithSamples(renderImage(channel, *range_, pictureSize(patch, wanted)), patch,
                                   channel)};
    }

    int number_;
    std::optional<DisplayRange> range_;
};

class DerivedOutputScene final : public DerivedScene {
public:
    DerivedOutputScene(ChannelCache& cache, const ImagePair& pair, const Filter& filter,
                       DisplayRange target, std::optional<double> errorLimit)
        : DerivedScene(cache, pair, filter),
          gain_(outputGain(pair, filter)),
          range_(target.scaled(1 / gain_)) {
        drawing_.errorLimit = errorLimit.value_or(0);
    }

private:
    Pictures pictures(const Patch& wanted, const std::stop_token& stop) override {
        const ValueRange saved = outputRange(filter_, pair_.source);
        const auto [patch, image] =
            output(wanted, stop, [&](const Filter& filter, const Image& input, cv::Rect region) {
                // Float channels give a float output.
                Image made{.planes = applyToChannels(filter, input, region, stop)};
                for (cv::Mat& plane : made.planes)
                    plane.convertTo(plane, matType(saved.depth),
                                    saved.scale / outputRange(filter, input).scale);
                return made;
            });
        const Image target = samplesOf(pair_.target, patch);
        const cv::Mat weights = weightsAt(patch);
        if (drawing_.errorLimit == 0)
            drawing_.errorLimit = errorLimitFor(image, target, gain_, weights);
        const cv::Size size = pictureSize(patch, wanted);
        return {pictureWithSamples(renderImage(image, range_, size), patch, image),
                pictureWithSamples(
                    dimmed(renderError(image, target, {gain_, drawing_.errorLimit}, size), weights),
                    patch, keepsSamples(patch) ? errorsOf(image, target, gain_) : Image())};
    }

    double gain_;
    DisplayRange range_;
};

class PredictionScene final : public DerivedScene {
public:
    PredictionScene(ChannelCache& cache, const ImagePair& pair, const Filter& filter,
                    ClassLooks looks, std::vector<Label> labelled, std::optional<int> confidence)
        : DerivedScene(cache, pair, filter),
          looks_(std::move(looks)),
          labelled_(std::move(labelled)),
          confidence_(confidence) {
        drawing_.layers[0].overlay = !confidence;
        drawing_.layers[1].overlay = true;
    }

private:
    Pictures pictures(const Patch& wanted, const std::stop_token& stop) override {
        const auto [patch, answers] =
            output(wanted, stop, [&](const Filter& filter, const Image& input, cv::Rect region) {
                cv::Mat1b numbers = classify(filter, input, region, stop);
                if (const cv::Mat known = visiblePixels(cropped(input, region)); !known.empty())
                    numbers.setTo(noClass, known == 0);
                return Image{.planes = {numbers}};
            });
        const cv::Mat& numbers = answers.planes[0];
        const cv::Size size = pictureSize(patch, wanted);
        const std::array verdictLooks{ClassLook{.colour = rightColour},
                                      ClassLook{.colour = wrongColour}};
        return {confidence_ ? confidenceIn(*confidence_, wanted, stop)
                            : pictureOf(renderClasses(numbers, looks_, size), patch),
                pictureOf(renderClasses(verdictsOn(numbers, patch), verdictLooks, size), patch)};
    }

    Picture confidenceIn(int number, const Patch& wanted, const std::stop_token& stop) const {
        const auto [patch, shares] =
            output(wanted, stop, [&](const Filter& filter, const Image& input, cv::Rect region) {
                return Image{.planes = {classScores(filter, input, region, stop).planes[number]}};
            });
        return pictureWithSamples(renderImage(shares, {0, 1}, pictureSize(patch, wanted)), patch,
                                  shares);
    }

    /// 0 for right, 1 for wrong, and noClass where nothing counts.
    [[nodiscard]] cv::Mat verdictsOn(const cv::Mat& numbers, const Patch& patch) const {
        cv::Mat1b verdicts(numbers.size(), noClass);
        if (pair_.target.size() != pair_.source.size())
            return verdicts;
        const Image labels = samplesOf(pair_.target, patch);
        cv::Mat counted = (classNumbers(labels, labelled_) != noClass) & (numbers != noClass);
        if (const cv::Mat weights = weightsAt(patch); !weights.empty())
            counted &= weights > 0;
        verdicts.setTo(1, counted);
        verdicts.setTo(0, counted & (classNumbers(labels, filter_.classes) == numbers));
        return verdicts;
    }

    ClassLooks looks_;
    std::vector<Label> labelled_;
    std::optional<int> confidence_;
};

} // namespace

std::shared_ptr<Scene> channelScene(ChannelCache& cache, const Image& source,
                                    const ShownChannel& channel) {
    return std::make_shared<ChannelScene>(cache, source, channel);
}

std::shared_ptr<Scene> derivedOutputScene(ChannelCache& cache, const ImagePair& pair,
                                          const Filter& filter, DisplayRange target,
                                          std::optional<double> errorLimit) {
    return std::make_shared<DerivedOutputScene>(cache, pair, filter, target, errorLimit);
}

std::shared_ptr<Scene> predictionScene(ChannelCache& cache, const ImagePair& pair,
                                       const Filter& filter, const ClassLooks& looks,
                                       const std::vector<Label>& labelled,
                                       std::optional<int> confidence) {
    return std::make_shared<PredictionScene>(cache, pair, filter, looks, labelled, confidence);
}

} // namespace evofilter::ui

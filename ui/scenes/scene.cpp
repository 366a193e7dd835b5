// The pictures of two panes, for any part of the pair.
#include "ui/scenes/scene.h"

#include "core/apply/apply.h"
#include "core/base/error.h"
#include "core/image/metadata.h"
#include "ui/scenes/scene_parts.h"

#include <opencv2/core.hpp>

namespace evofilter::ui {
namespace {

std::vector<Patch> partsOf(const Patch& patch, Quality quality) {
    return quality == Quality::Draft ? std::vector{patch} : bandsOf(patch);
}

Image read(const PixelSource& pixels, const Patch& part, Quality quality) {
    return quality == Quality::Draft ? sampled(pixels, part) : pixels(part.region);
}

cv::Mat readWeights(const cv::Mat& weights, const Patch& part, Quality quality) {
    return weights.empty() ? weights
                           : read(pixelsOf({.planes = {weights}}), part, quality).planes[0];
}

class InputScene : public Scene {
public:
    InputScene(const ImagePair& pair, DisplayRange source, DisplayRange target)
        : images_{pair.source, pair.target}, ranges_{source, target}, weights_(pair.weight) {}

    Drawing draw(const Patch& patch, Quality quality, const std::stop_token& stop) override {
        for (std::size_t i = 0; i < images_.size(); ++i) {
            const cv::Size size = images_[i].size();
            Layer& layer = drawing_.layers[i];
            if (layer.empty())
                layer.overview = picture(i, overviewOf(size), Quality::Draft, stop);
            setDetail(layer, picture(i, patch.within(size), quality, stop));
        }
        return drawing_;
    }

private:
    Picture picture(std::size_t i, const Patch& patch, Quality quality,
                    const std::stop_token& stop) const {
        if (patch.region.empty())
            return {};
        const Image& image = images_[i];
        const cv::Mat weights = weights_.size() == image.size() ? weights_ : cv::Mat();
        cv::Mat rgba;
        for (const Patch& part : partsOf(patch, quality)) {
            throwIfStopped(stop);
            const Image pixels = read(pixelsOf(image), part, quality);
            rgba.push_back(dimmed(renderImage(pixels, ranges_[i], part.size()),
                                  readWeights(weights, part, quality)));
        }
        Picture made = pictureOf(rgba, patch);
        if (keepsSamples(patch))
            made.samples = cropped(image, patch.region);
        return made;
    }

    std::array<Image, 2> images_;
    std::array<DisplayRange, 2> ranges_;
    cv::Mat weights_;
    Drawing drawing_;
};

class LabelScene : public Scene {
public:
    LabelScene(Image map, ClassLooks classes)
        : map_(std::move(map)), classes_(std::move(classes)) {}

    Drawing draw(const Patch& patch, Quality quality, const std::stop_token& stop) override {
        constexpr double mostOfSparse = 0.25;
        Layer& layer = drawing_.layers[1];
        if (layer.empty()) {
            const Patch all = overviewOf(map_.size());
            const cv::Mat rgba = render(all, Quality::Draft, stop);
            layer = {.overview = pictureOf(rgba, all),
                     .overlay = true,
                     .sparse = cv::mean(rgba)[3] < 255 * mostOfSparse};
        }
        if (const Patch part = patch.within(map_.size()); !part.region.empty())
            setDetail(layer, pictureOf(render(part, quality, stop), part));
        return drawing_;
    }

private:
    cv::Mat render(const Patch& patch, Quality quality, const std::stop_token& stop) const {
        cv::Mat rgba;
        for (const Patch& part : partsOf(patch, quality)) {
            throwIfStopped(stop);
            Image labels = read(pixelsOf(map_), part, quality);
            labels.metadata = map_.metadata;
            rgba.push_back(renderLabels(labels, classes_, part.size()));
        }
        return rgba;
    }

    Image map_;
    ClassLooks classes_;
    Drawing drawing_;
};

class OutputScene : public Scene {
public:
    OutputScene(const ImagePair& pair, const Filter& filter, DisplayRange target,
                std::optional<double> errorLimit)
        : pair_(pair),
          filter_(filter),
          gain_(outputGain(pair, filter)),
          range_(target.scaled(1 / gain_)),
          errorLimit_(errorLimit) {}

    Drawing draw(const Patch& patch, Quality quality, const std::stop_token& stop) override {
        const cv::Size size = pair_.source.size();
        if (output_.empty() && size.area() <= quickPixels)
            output_ = applyFilter(filter_, pair_.source, {{}, size}, stop);
        auto& [output, error] = drawing_.layers;
        if (output.empty())
            std::tie(output.overview, error.overview) =
                pictures(overviewOf(size), Quality::Draft, stop);
        const auto [outputDetail, errorDetail] = pictures(patch.within(size), quality, stop);
        setDetail(output, outputDetail);
        setDetail(error, errorDetail);
        drawing_.errorLimit = errorLimit_.value_or(0);
        return drawing_;
    }

private:
    /// The first call, which is for the overview, settles the error limit.
    std::pair<Picture, Picture> pictures(const Patch& patch, Quality quality,
                                         const std::stop_token& stop) {
        if (patch.region.empty())
            return {};
        const PixelSource filtered = [&](cv::Rect region) {
            return output_.empty() ? applyFilter(filter_, pair_.source, region, stop)
                                   : cropped(output_, region);
        };
        cv::Mat outputRgba;
        cv::Mat errorRgba;
        for (const Patch& part : partsOf(patch, quality)) {
            throwIfStopped(stop);
            const Image output = read(filtered, part, quality);
            const Image target = read(pixelsOf(pair_.target), part, quality);
            const cv::Mat weights = readWeights(pair_.weight, part, quality);
            if (!errorLimit_)
                errorLimit_ = errorLimitFor(output, target, gain_, weights);
            outputRgba.push_back(renderImage(output, range_, part.size()));
            errorRgba.push_back(
                dimmed(renderError(output, target, {gain_, *errorLimit_}, part.size()), weights));
        }
        std::pair made{pictureOf(outputRgba, patch), pictureOf(errorRgba, patch)};
        if (keepsSamples(patch)) {
            made.first.samples = filtered(patch.region);
            made.second.samples =
                errorsOf(made.first.samples, cropped(pair_.target, patch.region), gain_);
        }
        return made;
    }

    ImagePair pair_;
    Filter filter_;
    double gain_;
    DisplayRange range_;
    std::optional<double> errorLimit_;
    /// Kept whole only for a small image.
    Image output_;
    Drawing drawing_;
};

class DeferredScene : public Scene {
public:
    explicit DeferredScene(std::function<std::shared_ptr<Scene>()> make) : make_(std::move(make)) {}

    Drawing draw(const Patch& patch, Quality quality, const std::stop_token& stop) override {
        if (!scene_)
            scene_ = make_();
        return scene_->draw(patch, quality, stop);
    }

private:
    std::function<std::shared_ptr<Scene>()> make_;
    std::shared_ptr<Scene> scene_;
};

} // namespace

std::shared_ptr<Scene> deferredScene(std::function<std::shared_ptr<Scene>()> make) {
    return std::make_shared<DeferredScene>(std::move(make));
}

std::shared_ptr<Scene> inputScene(const ImagePair& pair, DisplayRange source, DisplayRange target) {
    return std::make_shared<InputScene>(pair, source, target);
}

std::shared_ptr<Scene> labelScene(const Image& map, const ClassLooks& classes) {
    return std::make_shared<LabelScene>(map, classes);
}

std::shared_ptr<Scene> outputScene(const ImagePair& pair, const Filter& filter, DisplayRange target,
                                   std::optional<double> errorLimit) {
    return std::make_shared<OutputScene>(pair, filter, target, errorLimit);
}

double outputGain(const ImagePair& pair, const Filter& filter) {
    // The output and this target may each have another depth than the filter was trained for.
    const Depth depth = pair.target.depth();
    const double scale = depth == filter.target.depth ? filter.target.scale : whiteOf(pair.target);
    return scale / outputRange(filter, pair.source).scale;
}

} // namespace evofilter::ui

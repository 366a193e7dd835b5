// Makes an input like the images that a filter was trained on, or refuses it.
#include "core/apply/conform.h"

#include "core/apply/apply.h"
#include "core/apply/channels.h"
#include "core/base/text.h"
#include "core/channels/recipe.h"
#include "core/filter/bare_mask.h"
#include "core/filter/levels.h"
#include "core/image/metadata.h"
#include "core/image/no_data.h"
#include "core/image/pages.h"

#include <numeric>
#include <set>

namespace evofilter {
namespace {

/// How far a band may lie from one of these and still be that one: less than half the way to the
/// next, unless they all but coincide, as where two spectrometers overlap.
double toleranceAt(const std::vector<double>& wavelengths, std::size_t band) {
    const double own = wavelengths[band];
    double tolerance = own / 20;
    for (std::size_t other = 0; other < wavelengths.size(); ++other)
        if (other != band)
            tolerance = std::min(tolerance, std::abs(wavelengths[other] - own) / 2);
    return std::max(tolerance, own / 500);
}

std::vector<int> bandsAt(const std::vector<double>& wanted, std::vector<double> own,
                         const std::string& name) {
    bool same = own.size() == wanted.size();
    for (std::size_t band = 0; same && band < own.size(); ++band)
        same = std::abs(own[band] - wanted[band]) <= toleranceAt(wanted, band);
    std::vector<int> bands;
    for (std::size_t band = 0; !same && band < wanted.size(); ++band) {
        const auto distance = [&](double each) { return std::abs(each - wanted[band]); };
        const auto nearest = std::ranges::min_element(own, {}, distance);
        if (distance(*nearest) > toleranceAt(wanted, band))
            throw Error(
                "'{}' has no band at {:g} nm, as the training images have. --as-is takes its "
                "bands in the order that they have.",
                name, wanted[band]);
        bands.push_back(static_cast<int>(nearest - own.begin()));
        *nearest = HUGE_VAL; // taken
    }
    return bands;
}

/// Empty unless each name is there. Tools name the same bands in many ways.
std::vector<int> bandsNamed(const std::vector<std::string>& wanted,
                            const std::vector<std::string>& own) {
    std::vector<int> bands;
    for (const std::string& name : wanted)
        if (std::ranges::count(own, name) == 1)
            bands.push_back(static_cast<int>(std::ranges::find(own, name) - own.begin()));
    return bands.size() == wanted.size() && wanted != own ? bands : std::vector<int>();
}

void requireGoodBands(const Filter& filter, const Image& image) {
    const std::vector<Band>& bands = metadataOf(image).bands;
    // A filter that remembers no levels may itself have been trained on such bands.
    if (!filter.channels || filter.trainedOn.levels.empty() ||
        std::ssize(bands) != filter.channels->bands)
        return;
    for (const int band : bandsRead(*filter.channels))
        if (bands[band].bad)
            throw Error("The filter reads band {}, which '{}' marks as bad. Train on a cube with "
                        "the same bad bands, or give --as-is to read it anyway.",
                        band + 1, image.name);
}

/// The sample value that was white in the training images. Data of 10 or 14 bits is rarer than a
/// dim picture of 12 or 16, so it must reach that far.
double trainedWhite(const Filter& filter) {
    const ValueRange& source = filter.source;
    if (filter.trainedOn.levels.empty() ||
        (source.clips() && source.scale < nominalScale(source.depth)))
        return source.scale;
    const Levels& levels = filter.trainedOn.levels.front();
    const double white = likelyWhite(levels, source.depth);
    return (white == 1023 || white == 16383) && levels.top < 0.9 * white ? 4 * white + 3 : white;
}

Image onTrainedScale(const Filter& filter, const Image& page, SampleRange range) {
    const Depth depth = std::max(page.depth(), filter.source.depth);
    const double white =
        trainedWhite(filter) *
        (depth == filter.source.depth ? 1 : nominalScale(depth) / filter.source.scale);
    const double gain = white / (range.high - range.low);
    Image scaled{.name = page.name};
    Metadata metadata = metadataOf(page);
    if (metadata.noData && depth == Depth::Float32)
        metadata.noData = NAN;
    else if (metadata.noData)
        metadata.noData = *metadata.noData >= range.high ? nominalScale(depth) : 0;
    for (const cv::Mat& plane : page.planes) {
        plane.convertTo(scaled.planes.emplace_back(), matType(depth), gain, -range.low * gain);
        if (metadata.noData)
            markNoData(scaled.planes.back(), knownSamples(plane, metadataOf(page).noData),
                       *metadata.noData, nominalScale(depth));
    }
    page.alpha.convertTo(scaled.alpha, matType(depth),
                         nominalScale(depth) / nominalScale(page.depth()));
    metadata.declaredWhite = 0;
    for (Calibration& line : metadata.calibration)
        line = {line.scale / gain, line.offset + line.scale * range.low, line.unit};
    return withMetadata(std::move(scaled), std::move(metadata));
}

/// Masks without a bias do the same on any scale, unless the output clips.
bool minds(const Filter& filter, ScaleFault fault, const ScaledLevels& input) {
    const double toTarget = input.gain * filter.target.scale / filter.source.scale;
    const bool clips = input.levels.high * toTarget > filter.target.high ||
                       input.levels.low * toTarget < filter.target.low;
    if (filter.channels || !filter.program.empty() || filter.linearLight ||
        (clips && fault != ScaleFault::FewerBits))
        return true;
    const Levels& trained = filter.trainedOn.levels.front();
    const double span =
        std::min(trained.high - trained.low, (input.levels.high - input.levels.low) * input.gain);
    constexpr double unseen = 0.005;
    return std::ranges::any_of(filter.masks, [&](const Mask& mask) {
        return std::abs(mask.bias) / filter.target.scale > unseen * span / filter.source.scale;
    });
}

void requireTrainedScale(const Filter& filter, const Image& image) {
    const Depth depth = filter.source.depth;
    if (filter.trainedOn.levels.empty() || std::max(depth, image.depth()) == Depth::UInt8)
        return;
    const ScaledLevels input{levelsOf(image), image.depth(),
                             filter.source.scale / inputScale(filter, image)};
    std::optional<ScaleFault> fault;
    for (const Levels& trained : filter.trainedOn.levels) {
        const std::optional<ScaleFault> own = scaleFault(input, {trained, depth});
        if (!own || !minds(filter, *own, input))
            return;
        fault = fault ? fault : own;
    }
    const Levels& trained = filter.trainedOn.levels.front();
    const double white = trainedWhite(filter);
    const double ownWhite = likelyWhite(input.levels, input.depth);
    const auto alike = [&](double Levels::* level) {
        return std::abs(input.levels.*level / ownWhite - trained.*level / white) < 0.25;
    };
    const std::string advice =
        fault != ScaleFault::Signs && alike(&Levels::low) && alike(&Levels::high)
            ? fmt::format("If its white is {0}, give --input-range 0,{0}", ownWhite)
            : fmt::format("Give --input-range with its two values that stand for their 0 and {}",
                          white);
    throw Error("'{}' seems to be on another scale than the filter was trained on{}: most of its "
                "values run {}, and those of the training images ran {}, where white is taken to "
                "be {}. {}. "
                "If it is on the right scale, give --as-is.",
                image.name,
                fault == ScaleFault::Signs ? ", as signed or standardised values are" : "",
                describe(input.levels), describe(trained), white, advice);
}

/// To a filter for whole numbers, a float image's white is 1. But signed samples are read as
/// floats, and beside unsigned ones of 16 bits they count as they are.
Image withKnownWhite(const Filter& filter, const Image& image) {
    constexpr double farBrighter = 4;
    if (isBare(filter) || filter.source.depth == Depth::Float32 ||
        image.depth() != Depth::Float32 || metadataOf(image).declaredWhite > 0)
        return image;
    const double typical = typicalValue(image);
    if (typical <= farBrighter)
        return image;
    if (filter.source.depth == Depth::UInt8 || filter.trainedOn.levels.empty())
        throw Error(
            "The filter was made for whole numbers, so it takes a float or signed image to run "
            "from 0 to 1, but the values of '{}' are around {:.3g}. Give its black and white, "
            "as in --input-range 0,{}.",
            image.name, typical, likelyWhite(levelsOf(image), Depth::Float32));
    return withEachPage(image, [&](const Image& page) {
        return withEditedMetadata(page, [&](Metadata& metadata) {
            metadata.declaredWhite = static_cast<int>(filter.source.scale);
        });
    });
}

} // namespace

SourceTraits bandTraitsOf(const Image& image) {
    const Metadata& metadata = metadataOf(image);
    SourceTraits traits{.rows = metadata.rows};
    for (const Band& band : metadata.bands) {
        traits.wavelengths.push_back(band.wavelength);
        traits.bandNames.push_back(band.name);
    }
    if (image.channels() == 1 || std::ranges::count(traits.bandNames, "") > 0 ||
        std::set(traits.bandNames.begin(), traits.bandNames.end()).size() < traits.bandNames.size())
        traits.bandNames.clear();
    if (image.channels() == 1 || std::ranges::any_of(traits.wavelengths, [](double each) {
            return !(each > 0 && each < 1e30);
        }))
        traits.wavelengths.clear();
    // Files spell their unit in many ways or leave it out, but no camera sees below 100 nm.
    if (!traits.wavelengths.empty() && std::ranges::max(traits.wavelengths) < 100)
        for (double& wavelength : traits.wavelengths)
            wavelength *= 1000;
    return traits;
}

Image withBandsLike(const SourceTraits& traits, const Image& image) {
    const SourceTraits own = bandTraitsOf(image);
    const std::vector<int> bands = traits.wavelengths.size() < 2 || own.wavelengths.empty()
                                       ? bandsNamed(traits.bandNames, own.bandNames)
                                       : bandsAt(traits.wavelengths, own.wavelengths, image.name);
    return bands.empty()
               ? image
               : withEachPage(image, [&](const Image& page) { return withBands(page, bands); });
}

Filter inRowOrder(Filter filter, RowOrder rows) {
    if (!opposed(filter.trainedOn.rows, rows))
        return filter;
    filter.trainedOn.rows = rows;
    return upsideDown(std::move(filter));
}

bool runsBandByBand(const Filter& filter) {
    if (filter.channels)
        return filter.channels->bands == 1 && filter.classes.empty() &&
               outputChannels(filter, 1) == 1;
    return filter.colour <= ColourModel::Luma;
}

Image conformed(const Filter& filter, Image image, const InputScale& scale) {
    if (const int bands = filter.channels ? filter.channels->bands : 0;
        bands == image.channels() + 1 && bands != 3)
        image = withEachPage(image, withAlphaAsBand);
    if (!scale.asIs && !runsBandByBand(filter)) {
        image = withBandsLike(filter.trainedOn, image);
        requireGoodBands(filter, image);
    }
    if (scale.range)
        return withEachPage(
            image, [&](const Image& page) { return onTrainedScale(filter, page, *scale.range); });
    image = withKnownWhite(filter, image);
    if (!scale.asIs)
        requireTrainedScale(filter, image);
    return image;
}

} // namespace evofilter

// Where, in the source, a target's pixels come from. Dividing the pair's cross spectrum by the
// source's own leaves the mask, whatever it is: a blur, a derivative, or a negative.
#include "core/pairs/mask_response.h"

#include "core/base/limits.h"
#include "core/image/no_data.h"
#include "core/pairs/pixel_weights.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <map>

namespace evofilter {
namespace {

constexpr int patchSide = 256;
constexpr int leastSide = 16;
constexpr std::size_t mostPatches = 6;
constexpr int mostPlacesAcross = 8;

/// In standard deviations of the noise: of a tap that counts, of a peak that can be trusted, and
/// of one that is so clear that more damping would only smear it.
constexpr double clearTap = 6.5;
constexpr double clearPeak = 9;
constexpr double amplePeak = 30;
/// Taps below this share of the largest are left out.
constexpr double faintTap = 0.08;

cv::Mat1f floatsOf(const cv::Mat& samples) {
    cv::Mat1f values;
    finiteSamples(samples).convertTo(values, CV_32F);
    return values;
}

/// Scaled, so that squares of spectra stay within FP32 whatever the image's units.
cv::Mat1f withUnitContrast(const cv::Mat1f& values, Feature feature) {
    cv::Mat1f result;
    cv::normalize(values, result, 0, 1, cv::NORM_MINMAX);
    if (feature == Feature::EdgeStrength) {
        cv::Mat across;
        cv::Mat down;
        cv::Sobel(result, across, CV_32F, 1, 0);
        cv::Sobel(result, down, CV_32F, 0, 1);
        cv::magnitude(across, down, result);
    }
    return result;
}

cv::Mat1f patchOf(const Image& image, cv::Rect place, Feature feature) {
    cv::Mat1f sum(place.size(), 0.0F);
    for (const cv::Mat& plane : image.planes)
        sum += floatsOf(plane(place));
    return withUnitContrast(sum, feature);
}

cv::Size transformSize(cv::Size size) {
    return {cv::getOptimalDFTSize(size.width), cv::getOptimalDFTSize(size.height)};
}

cv::Mat2f spectrumOf(const cv::Mat1f& values, cv::Size size) {
    cv::Mat1f padded(size, 0.0F);
    values.copyTo(padded(cv::Rect({}, values.size())));
    cv::Mat2f spectrum;
    cv::dft(padded, spectrum, cv::DFT_COMPLEX_OUTPUT);
    return spectrum;
}

cv::Mat2f timesConjugate(const cv::Mat2f& a, const cv::Mat2f& b) {
    cv::Mat2f product;
    cv::mulSpectrums(a, b, product, 0, true);
    return product;
}

cv::Mat1f powerOf(const cv::Mat2f& spectrum) {
    cv::Mat1f power;
    cv::extractChannel(timesConjugate(spectrum, spectrum), power, 0);
    return power;
}

/// Of some thousands of the values.
float medianOf(const cv::Mat1f& values) {
    std::vector<float> some;
    for (std::size_t i = 0; i < values.total(); i += (values.total() / 4096) | 1U)
        some.push_back(values[0][i]);
    const auto middle = some.begin() + std::ssize(some) / 2;
    std::ranges::nth_element(some, middle);
    return *middle;
}

/// The magnitudes of a correlation, which wraps around.
struct Surface {
    cv::Mat1f values{};
    /// The offset that the first value stands for.
    cv::Point corner{};
    cv::Point peakAt{};
    double peak = 0;
    /// A standard deviation.
    double noise = 0;

    [[nodiscard]] double clarity() const { return peak > 0 ? peak / noise : 0; }
};

/// The inverse transform of `cross / divisor`, with the offset `middle` in its middle.
Surface surfaceOf(const cv::Mat2f& cross, const cv::Mat1f& divisor, cv::Point middle) {
    cv::Mat2f both;
    cv::merge(std::vector<cv::Mat>(2, divisor), both);
    cv::Mat1f wrapped;
    cv::idft(cross / both, wrapped, cv::DFT_REAL_OUTPUT);

    const cv::Size size = wrapped.size();
    Surface surface{.corner = middle - cv::Point(size.width / 2, size.height / 2)};
    const cv::Point first(cv::borderInterpolate(surface.corner.x, size.width, cv::BORDER_WRAP),
                          cv::borderInterpolate(surface.corner.y, size.height, cv::BORDER_WRAP));
    surface.values = cv::abs(cv::repeat(wrapped, 2, 2)(cv::Rect(first, size)));
    cv::minMaxLoc(surface.values, nullptr, &surface.peak, nullptr, &surface.peakAt);
    constexpr double deviationsPerMedian = 1.4826;
    // Tapered patches overlap less further out, so there is less noise there.
    const cv::Rect inner(cv::Point(size / 4), size / 2);
    surface.noise = deviationsPerMedian * medianOf(surface.values(inner).clone());
    return surface;
}

/// How much changes along a few of the rows.
double detailIn(const Image& image, cv::Rect place) {
    double detail = 0;
    for (int y = place.height / 16; y < place.height; y += place.height / 8) {
        const cv::Mat1f row = floatsOf(image.planes[image.channels() / 2](place).row(y));
        detail += cv::norm(row.colRange(1, row.cols), row.colRange(0, row.cols - 1), cv::NORM_L1);
    }
    return detail;
}

/// The places in the target where both images have the most detail.
std::vector<cv::Rect> choosePatches(const ImagePair& pair, cv::Point offset, cv::Rect overlap) {
    const cv::Size size(std::min(patchSide, overlap.width), std::min(patchSide, overlap.height));
    const auto starts = [](int first, int length, int side) {
        const int count = std::min(mostPlacesAcross, 1 + 2 * (length - side) / side);
        std::vector<int> all(count);
        for (int i = 0; i < count; ++i)
            all[i] = first + (length - side) * (2 * i + 1) / (2 * count);
        return all;
    };
    std::multimap<double, cv::Rect, std::greater<>> places;
    for (const int y : starts(overlap.y, overlap.height, size.height)) {
        for (const int x : starts(overlap.x, overlap.width, size.width)) {
            const cv::Rect place({x, y}, size);
            places.emplace(detailIn(pair.source, place + offset) * detailIn(pair.target, place),
                           place);
        }
    }
    std::vector<cv::Rect> best;
    for (const auto& [detail, place] : places)
        if (best.size() < mostPatches)
            best.push_back(place);
    return best;
}

/// Damps the frequencies that the source lacks no more than the noise calls for.
Surface clearestSurface(const cv::Mat2f& cross, const cv::Mat1f& power) {
    const double typical = std::max(1e-4F, medianOf(power));
    Surface best;
    for (const double damping : {0.1, 1.0, 10.0, 100.0, 1000.0}) {
        const Surface surface = surfaceOf(cross, power + damping * typical, {});
        if (surface.clarity() > 1.2 * best.clarity())
            best = surface;
        if (best.clarity() >= amplePeak)
            break;
    }
    return best;
}

/// Without low frequencies, so that the copy's edges do not match anything.
cv::Mat1f reducedDetail(const Image& image, int factor, Feature feature) {
    const cv::Size size = image.size() / factor;
    cv::Mat small;
    cv::resize(finiteSamples(image.planes[image.channels() / 2](cv::Rect({}, size * factor))),
               small, size, 0, 0, cv::INTER_AREA);
    cv::Mat1f detail;
    cv::Laplacian(withUnitContrast(floatsOf(small), feature), detail, CV_32F);
    return detail;
}

} // namespace

cv::Rect overlapOf(const ImagePair& pair, cv::Point offset) {
    return cv::Rect({}, pair.target.size()) & cv::Rect(-offset, pair.source.size());
}

std::optional<MaskResponse> responseNear(const ImagePair& pair, cv::Point offset, Feature feature) {
    const cv::Rect overlap = overlapOf(pair, offset);
    if (std::min(overlap.width, overlap.height) < leastSide)
        return std::nullopt;
    const std::vector<cv::Rect> places = choosePatches(pair, offset, overlap);
    const cv::Size size = transformSize(places.front().size());
    cv::Mat1f taper;
    cv::createHanningWindow(taper, places.front().size(), CV_32F);
    const auto tapered = [&](const cv::Mat1f& patch) {
        return spectrumOf((patch - patch.dot(taper) / cv::sum(taper)[0]).mul(taper), size);
    };

    cv::Mat2f cross(size, {});
    cv::Mat1f power(size, 0.0F);
    for (const cv::Rect place : places) {
        const cv::Mat2f source = tapered(patchOf(pair.source, place + offset, feature));
        cross += timesConjugate(source, tapered(patchOf(pair.target, place, Feature::Samples)));
        power += powerOf(source);
    }
    const Surface surface = clearestSurface(cross, power);
    if (surface.clarity() < clearPeak)
        return std::nullopt;

    const cv::Mat clear =
        surface.values >= std::max(clearTap * surface.noise, faintTap * surface.peak);
    const cv::Rect box = cv::boundingRect(clear);
    // A pattern that repeats, or does not change along one direction, matches in many places.
    if (box.width > std::min(limits::maskSide, size.width / 2) ||
        box.height > std::min(limits::maskSide, size.height / 2))
        return std::nullopt;
    MaskResponse response{.corner = offset + surface.corner + box.tl(),
                          .clarity = surface.clarity()};
    surface.values(box).copyTo(response.taps, clear(box));
    constexpr int nearby = 6;
    const cv::Rect around =
        (box - cv::Point(nearby, nearby) + cv::Size(2 * nearby, 2 * nearby)) & cv::Rect({}, size);
    const double energy = cv::norm(surface.values(around), cv::NORM_L2SQR) -
                          around.area() * surface.noise * surface.noise;
    response.unplaced = energy / cv::norm(response.taps, cv::NORM_L2SQR) - 1;
    return response;
}

std::optional<cv::Point> roughOffset(const ImagePair& pair, Feature feature) {
    constexpr int enoughSide = 128;
    constexpr double mostPixels = 8e6;
    const cv::Size source = pair.source.size();
    const cv::Size target = pair.target.size();
    const cv::Size whole(std::max(source.width, target.width),
                         std::max(source.height, target.height));
    const int shortest = std::min({source.width, source.height, target.width, target.height});
    const int factor =
        std::max(std::min(shortest / enoughSide, patchSide / 16),
                 cvCeil(std::sqrt(static_cast<double>(whole.width) * whole.height / mostPixels)));
    if (shortest / factor < leastSide)
        return std::nullopt;

    const cv::Size size = transformSize(whole / factor);
    const cv::Mat2f cross =
        timesConjugate(spectrumOf(reducedDetail(pair.source, factor, feature), size),
                       spectrumOf(reducedDetail(pair.target, factor, Feature::Samples), size));
    cv::Mat1f magnitude;
    cv::sqrt(powerOf(cross), magnitude);
    Surface surface = surfaceOf(cross, magnitude + (cv::mean(magnitude)[0] + 1e-9),
                                cv::Point(source - target) / (2 * factor));

    const int reach = 3 + limits::maskSide / (2 * factor);
    cv::circle(surface.values, surface.peakAt, std::min(reach, shortest / factor / 4), 0,
               cv::FILLED);
    constexpr double rivalShare = 0.75;
    if (!(cv::norm(surface.values, cv::NORM_INF) < rivalShare * surface.peak))
        return std::nullopt;
    return (surface.corner + surface.peakAt) * factor;
}

} // namespace evofilter

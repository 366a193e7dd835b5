// Notices a pair that is shifted by whole pixels or cropped, and lines it up.
#include "core/pairs/alignment.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/image/pages.h"
#include "core/image/patch.h"
#include "core/pairs/mask_response.h"

#include <opencv2/imgproc.hpp>
#include <tbb/parallel_for.h>

namespace evofilter {
namespace {

int chessboardLength(cv::Point step) {
    return std::max(std::abs(step.x), std::abs(step.y));
}

/// What tells where a mask's centre is. Centres may lie between pixels, so they are doubled.
struct Shape {
    cv::Rect box;
    cv::Point peak{};
    cv::Point twiceBoxCentre;
    /// The point about which a half turn changes the taps least, and how much of them it keeps.
    cv::Point twiceTurningPoint{};
    double symmetry = 0;
    /// The share of the box that has taps, and the share of their energy in the peak's blob.
    double filled = 0;
    double connected = 0;
    double unplaced;

    explicit Shape(const MaskResponse& response)
        : box(response.corner, response.taps.size()),
          twiceBoxCentre(box.tl() + box.br() - cv::Point(1, 1)),
          unplaced(response.unplaced) {
        const cv::Mat1f taps = response.taps / cv::norm(response.taps);
        cv::minMaxLoc(taps, nullptr, nullptr, nullptr, &peak);
        cv::Mat blobs;
        cv::connectedComponents(taps > 0, blobs);
        connected = cv::norm(taps, cv::NORM_L2SQR, blobs == blobs.at<int>(peak));
        filled = static_cast<double>(cv::countNonZero(taps)) / box.area();
        peak += box.tl();

        cv::Mat padded;
        cv::Mat turned;
        cv::Mat likeness;
        cv::copyMakeBorder(taps, padded, taps.rows - 1, taps.rows - 1, taps.cols - 1, taps.cols - 1,
                           cv::BORDER_CONSTANT);
        cv::flip(taps, turned, -1);
        cv::matchTemplate(padded, turned, likeness, cv::TM_CCORR);
        cv::minMaxLoc(likeness, nullptr, &symmetry, nullptr, &twiceTurningPoint);
        twiceTurningPoint += 2 * box.tl();
    }

    /// Less symmetry will do where the box has the same centre.
    [[nodiscard]] bool symmetric() const {
        const int fromBoxCentre = chessboardLength(twiceTurningPoint - twiceBoxCentre);
        return symmetry >= 0.97 || (symmetry >= 0.9 && fromBoxCentre <= 2) ||
               (symmetry >= 0.75 && fromBoxCentre == 0);
    }

    /// Half pixels go towards `expected`.
    [[nodiscard]] cv::Point centre(cv::Point expected) const {
        const bool turns = symmetric() || (symmetry >= 0.75 && filled < 0.8);
        const cv::Point twice = (turns ? twiceTurningPoint : twiceBoxCentre) - 2 * expected;
        return expected + cv::Point(twice.x / 2, twice.y / 2);
    }

    /// Whether no likely mask that is centred on `expected` looks like this.
    [[nodiscard]] bool rulesOut(cv::Point expected) const {
        if (twiceBoxCentre == 2 * expected || peak == expected)
            return false;
        // What was seen may be just one side of a large mask.
        if (unplaced > 0.3)
            return chessboardLength(centre(expected) - expected) > limits::maskSide / 4;
        const bool solidSquare = box.width == box.height && box.width % 2 == 1 && filled >= 0.6;
        const bool far = chessboardLength(centre(expected) - expected) > 2;
        return symmetric() || solidSquare || (far && (connected >= 0.8 || !box.contains(expected)));
    }
};

/// The offset of a target that has lost as much at each side, as in a "valid" convolution.
cv::Point centredOffset(const ImagePair& pair) {
    const cv::Size lost = pair.source.size() - pair.target.size();
    return {lost.width / 2, lost.height / 2};
}

bool isCentred(const ImagePair& pair, cv::Point offset) {
    return cv::Point(pair.source.size() - pair.target.size()) == 2 * offset;
}

std::optional<MaskResponse> responseTo(const ImagePair& pair, Feature feature) {
    const auto near = [&](cv::Point offset) -> std::optional<MaskResponse> {
        std::optional<MaskResponse> response = responseNear(pair, offset, feature);
        if (!response)
            return std::nullopt;
        // Patches that lie far apart share too little to show the mask undistorted.
        const cv::Point middle = response->corner + cv::Point(response->taps.size() / 2);
        return chessboardLength(middle - offset) > 4 ? responseNear(pair, middle, feature)
                                                     : response;
    };
    // A small crop of a pattern that repeats matches in the middle too, but by chance.
    if (chessboardLength(centredOffset(pair)) <= limits::maskSide / 2)
        if (auto response = near(centredOffset(pair)))
            return response;
    const std::optional<cv::Point> rough = roughOffset(pair, feature);
    return rough ? near(*rough) : std::nullopt;
}

std::optional<MaskResponse> findResponse(const ImagePair& pair) {
    constexpr double beyondDoubt = 30;
    auto linear = responseTo(pair, Feature::Samples);
    if (linear && linear->clarity >= beyondDoubt && linear->unplaced < 0.1)
        return linear;
    const auto edges = responseTo(pair, Feature::EdgeStrength);
    return edges && (!linear || edges->clarity > linear->clarity) ? edges : linear;
}

/// Such as "3 pixels right and 1 up".
std::string inWords(cv::Point shift) {
    const char* across = shift.x > 0 ? "right" : "left";
    const char* down = shift.y > 0 ? "down" : "up";
    const int first = std::abs(shift.x != 0 ? shift.x : shift.y);
    return fmt::format(
        "{} pixel{} {}{}", first, first == 1 ? "" : "s", shift.x != 0 ? across : down,
        shift.x != 0 && shift.y != 0 ? fmt::format(" and {} {}", std::abs(shift.y), down) : "");
}

} // namespace

std::optional<Alignment> findMisalignment(const ImagePair& pair) {
    const std::optional<MaskResponse> response = findResponse(pair);
    if (!response)
        return std::nullopt;
    const Shape shape(*response);
    const cv::Point expected = centredOffset(pair);
    const bool moved = !isCentred(pair, expected) || shape.rulesOut(expected);
    const cv::Point offset = moved ? shape.centre(expected) : expected;
    if (offset == cv::Point() && pair.source.size() == pair.target.size())
        return std::nullopt;

    int reach = std::max(chessboardLength(shape.box.tl() - offset),
                         chessboardLength(shape.box.br() - cv::Point(1, 1) - offset));
    // Faint taps lie beyond those that were seen. A "valid" convolution tells how far.
    reach += (reach + 1) / 2;
    if (isCentred(pair, offset) && chessboardLength(offset) <= limits::maskSide / 2)
        reach = chessboardLength(offset);
    return Alignment{offset, reach};
}

std::vector<std::optional<Alignment>> findMisalignments(std::span<const ImagePair> pairs,
                                                        const std::stop_token& stop) {
    std::vector<std::optional<Alignment>> found(pairs.size());
    tbb::parallel_for(std::size_t{0}, pairs.size(), [&](std::size_t i) {
        throwIfStopped(stop);
        found[i] = findMisalignment(pairs[i]);
    });
    return found;
}

ImagePair aligned(const ImagePair& pair, const Alignment& alignment) {
    const cv::Rect inTarget = overlapOf(pair, alignment.offset);
    const cv::Rect inSource = inTarget + alignment.offset;
    const auto crop = [](const Image& image, cv::Rect part) {
        return withEachPage(image, [&](const Image& page) {
            return cropped(page, part & cv::Rect({}, page.size()));
        });
    };
    ImagePair result{crop(pair.source, inSource), crop(pair.target, inTarget)};
    const cv::Size size = inTarget.size();
    const int rim = std::min({alignment.reach, size.width / 4, size.height / 4});
    if (rim == 0 && pair.weight.empty())
        return result;

    const cv::Rect inner(rim, rim, size.width - 2 * rim, size.height - 2 * rim);
    result.weight = cv::Mat::zeros(size, CV_8U);
    if (pair.weight.empty())
        result.weight(inner) = 255;
    else
        pair.weight(pair.weight.size() == pair.source.size() ? inSource : inTarget)(inner).copyTo(
            result.weight(inner));
    return result;
}

std::string describe(const ImagePair& pair, const Alignment& alignment) {
    const auto& [source, target, weight] = pair;
    const cv::Point offset = alignment.offset;
    const cv::Size common = overlapOf(pair, offset).size();
    if (source.size() == target.size() || (common != target.size() && common != source.size()))
        return fmt::format("The target {} is shifted {} from the source {}.", target.name,
                           offset == cv::Point() ? "0 pixels" : inWords(-offset), source.name);
    if (common != target.size())
        return fmt::format("The source {} matches the part of the target {} at x {}, y {}.",
                           source.name, target.name, -offset.x, -offset.y);
    if (isCentred(pair, offset) && chessboardLength(offset) <= limits::maskSide / 2)
        return fmt::format("The target {} matches the middle of the source {}, as after a "
                           "\"valid\" convolution with a {} x {} mask.",
                           target.name, source.name, 2 * offset.x + 1, 2 * offset.y + 1);
    return fmt::format("The target {} matches the part of the source {} at x {}, y {}.",
                       target.name, source.name, offset.x, offset.y);
}

} // namespace evofilter

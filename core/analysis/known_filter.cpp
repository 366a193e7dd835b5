// Names the well-known filter that a mask is close to, by fitting each family's parameters.
#include "core/analysis/known_filter.h"

#include "core/analysis/known_shapes.h"
#include "core/analysis/taps.h"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

namespace evofilter {
namespace {

/// What is left after a fit, as a share of the mask's norm.
constexpr double farthest = 0.06;
/// The same for a single tap, whose neighbours soon make a visible blur.
constexpr double farthestFromOneTap = 0.02;
/// As a share of the norm off the centre, since a large centre would hide any shape around it.
constexpr double farthestOffCentre = 0.1;
/// The sum of what is left, as a share of the sum of magnitudes: the error in flat areas.
constexpr double farthestSum = 0.02;
/// A family replaces a simpler one only if it is nearer by this factor.
constexpr double clearlyNearer = 0.7;
constexpr double exactly = 1e-6;

/// A multiple of a shape, fitted by least squares.
struct Fit {
    double gain = 0;
    /// The norm of what is left.
    double miss = 0;
};

class Fitter {
public:
    explicit Fitter(const Mask& mask) : mask_(mask), energy_(energyOf(mask)) {}

    Fit operator()(const Mask& shape) const {
        double overlap = 0;
        forEachTap(shape,
                   [&](int x, int y, double weight) { overlap += weight * tapAt(mask_, x, y); });
        const double gain = overlap == 0 ? 0 : overlap / energyOf(shape);
        return {gain, std::sqrt(std::max(0.0, energy_ - gain * overlap))};
    }

private:
    const Mask& mask_;
    double energy_;
};

Mask offCentre(Mask mask) {
    mask.weights[mask.weights.size() / 2] = 0;
    return mask;
}

/// Where a smooth cost is least: a grid, and then finer ones around its best point.
double minimise(double low, double high, auto cost) {
    constexpr int steps = 8;
    double best = low;
    for (int round = 0; round < 6; ++round) {
        const double step = (high - low) / steps;
        double least = std::numeric_limits<double>::infinity();
        for (int i = 0; i <= steps; ++i) {
            if (const double value = cost(low + i * step); value < least) {
                least = value;
                best = low + i * step;
            }
        }
        low = std::max(low, best - step);
        high = std::min(high, best + step);
    }
    return best;
}

/// With at most this many decimals.
std::string rounded(double value, int decimals) {
    const double unit = std::pow(10, decimals);
    return fmt::format("{:g}", std::round(value * unit) / unit);
}

/// Keeps the nearest of the filters offered that is close enough. Simple ones are offered first.
class Contest {
public:
    explicit Contest(const Mask& entered)
        : mask(entered),
          sum(sumOf(mask)),
          magnitude(std::transform_reduce(mask.weights.begin(), mask.weights.end(), 0.0,
                                          std::plus(), [](double w) { return std::abs(w); })),
          fit(mask),
          norm_(std::sqrt(energyOf(mask))),
          allowed_(std::min(farthest * norm_,
                            farthestOffCentre * std::sqrt(energyOf(offCentre(mask))))) {}

    void offer(const std::string& name, const Mask& shape) { offer(name, shape, allowed_); }
    void offerOneTap(const std::string& name, const Mask& shape) {
        offer(name, shape, farthestFromOneTap * norm_);
    }
    [[nodiscard]] std::optional<KnownFilter> winner() const { return winner_; }

    const Mask& mask;
    const double sum;
    const double magnitude;
    const Fitter fit;

private:
    void offer(const std::string& name, const Mask& shape, double allowed) {
        const auto [gain, miss] = fit(shape);
        if (miss > allowed || std::abs(gain * sumOf(shape) - sum) > farthestSum * magnitude)
            return;
        const double distance = miss / norm_;
        // Of a shape and its negative, the one that needs no minus sign is the plainer name.
        const bool plainer = winner_ && negated_ && gain > 0 && distance <= winner_->distance;
        if (winner_ && !plainer && distance + exactly >= clearlyNearer * winner_->distance)
            return;
        negated_ = gain < 0;
        winner_ = {std::abs(gain - 1) < 0.02 ? name : fmt::format("{}, times {:.3g}", name, gain),
                   distance < exactly ? 0 : distance};
    }

    double norm_;
    double allowed_;
    std::optional<KnownFilter> winner_;
    bool negated_ = false;
};

/// The mask's own size, and the smaller ones at which a filter inside it may have been cut off.
std::vector<MaskSize> sizesWithin(const Mask& mask) {
    std::vector<MaskSize> sizes;
    for (int side = std::max(mask.size.width, mask.size.height); side >= 3; side -= 2)
        sizes.push_back({std::min(side, mask.size.width), std::min(side, mask.size.height)});
    return sizes;
}

/// A narrower Gaussian is a single tap, and one wider than its mask is a box.
double fitSigma(int side, auto miss) {
    return std::exp(minimise(std::log(0.25), std::log(side),
                             [&](double logSigma) { return miss(std::exp(logSigma)); }));
}

struct Gaussian {
    MaskSize size{};
    double sigma = 0;
    double miss = std::numeric_limits<double>::infinity();
};

Gaussian fitGaussian(const Mask& mask, auto missOf) {
    Gaussian best;
    for (const MaskSize size : sizesWithin(mask)) {
        const auto miss = [&](double sigma) {
            return missOf(shapes::gaussian(size, sigma, sigma));
        };
        const double sigma = fitSigma(std::max(size.width, size.height), miss);
        if (miss(sigma) < best.miss)
            best = {size, sigma, miss(sigma)};
    }
    return best;
}

void offerOneTap(Contest& contest) {
    const Mask& mask = contest.mask;
    const auto peak =
        std::ranges::max_element(mask.weights, {}, [](double weight) { return std::abs(weight); }) -
        mask.weights.begin();
    const int right = static_cast<int>(peak % mask.size.width) - mask.size.width / 2;
    const int down = static_cast<int>(peak / mask.size.width) - mask.size.height / 2;
    // A tap to the right of the centre moves the picture to the left.
    std::string name = right == 0 && down == 0 ? "Identity" : "Shift";
    if (right != 0)
        name += fmt::format(", {} {}", std::abs(right), right > 0 ? "left" : "right");
    if (down != 0)
        name += fmt::format(", {} {}", std::abs(down), down > 0 ? "up" : "down");
    contest.offerOneTap(name,
                        maskOf(mask.size, [&](int x, int y) { return x == right && y == down; }));
}

std::string motionName(double length, double angle) {
    return fmt::format("Motion blur, {} pixels at {}°", std::lround(length),
                       (std::lround(angle) + 360) % 180);
}

void offerBoxes(Contest& contest) {
    for (int height = 1; height <= contest.mask.size.height; height += 2) {
        for (int width = height == 1 ? 3 : 1; width <= contest.mask.size.width; width += 2) {
            contest.offer(width == 1 || height == 1
                              ? motionName(width * height, width == 1 ? 90 : 0)
                              : fmt::format("Box, {} × {}", width, height),
                          shapes::box({width, height}));
        }
    }
}

void offerGaussians(Contest& contest) {
    const Mask& mask = contest.mask;
    const auto missOf = [&](const Mask& shape) { return contest.fit(shape).miss; };
    const Gaussian round = fitGaussian(mask, missOf);
    if (round.size.width > 1 && round.size.height > 1)
        contest.offer("Gaussian, sigma " + rounded(round.sigma, 2),
                      shapes::gaussian(round.size, round.sigma, round.sigma));

    // A Gaussian's column sums are a Gaussian in x, and its row sums one in y.
    Mask columns = maskOf({mask.size.width, 1}, [](int, int) { return 0; });
    Mask rows = maskOf({1, mask.size.height}, [](int, int) { return 0; });
    forEachTap(mask, [&](int x, int y, double weight) {
        columns.weights[x + mask.size.width / 2] += weight;
        rows.weights[y + mask.size.height / 2] += weight;
    });
    const auto fitSums = [](const Mask& sums) {
        return fitGaussian(sums, [&](const Mask& shape) { return Fitter(sums)(shape).miss; });
    };
    const Gaussian inX = fitSums(columns);
    const Gaussian inY = fitSums(rows);
    if (inX.sigma > 0)
        contest.offer("Gaussian in x, sigma " + rounded(inX.sigma, 2),
                      shapes::gaussian(inX.size, inX.sigma, 1));
    if (inY.sigma > 0)
        contest.offer("Gaussian in y, sigma " + rounded(inY.sigma, 2),
                      shapes::gaussian(inY.size, 1, inY.sigma));
    if (inX.sigma > 0 && inY.sigma > 0 && std::abs(inX.sigma / inY.sigma - 1) > 0.05)
        contest.offer(
            fmt::format("Gaussian, sigma {} × {}", rounded(inX.sigma, 2), rounded(inY.sigma, 2)),
            shapes::gaussian({inX.size.width, inY.size.height}, inX.sigma, inY.sigma));
}

void offerDiscs(Contest& contest) {
    // Were the weights equal, this many would have the mask's sum and energy.
    const double area = contest.sum * contest.sum / energyOf(contest.mask);
    const double guess = std::sqrt(area / std::numbers::pi);
    const double low = std::max(1.0, guess - 1);
    for (int square = static_cast<int>(low * low); square <= std::pow(guess + 1, 2); ++square)
        contest.offer("Disc, radius " + rounded(std::sqrt(square), 1),
                      shapes::hardDisc(std::sqrt(square)));
    const double radius = minimise(
        low, guess + 1, [&](double each) { return contest.fit(shapes::smoothDisc(each)).miss; });
    contest.offer("Disc, radius " + rounded(radius, 1), shapes::smoothDisc(radius));
}

void offerMotion(Contest& contest) {
    double xx = 0;
    double xy = 0;
    double yy = 0;
    forEachTap(contest.mask, [&](int x, int y, double weight) {
        // Squared, so that noise far from the line hardly counts.
        xx += weight * weight * x * x;
        xy -= weight * weight * x * y;
        yy += weight * weight * y * y;
    });
    const double axis = std::round(std::atan2(2 * xy, xx - yy) * 90 / std::numbers::pi);
    const double extent = std::round(std::sqrt(12 * (xx + yy) / energyOf(contest.mask) + 1));
    for (const auto line : {shapes::hardLine, shapes::smoothLine}) {
        double least = std::numeric_limits<double>::infinity();
        std::pair<double, double> best{3, 0};
        // The likeliest first, as neighbouring values can give the very same pixels.
        for (const int turn : {0, -1, 1, -2, 2, -3, 3, -4, 4}) {
            for (const int stretch : {0, -1, 1, -2, 2}) {
                const double length = std::clamp(extent + stretch, 3.0, 1.5 * limits::maskSide);
                if (const double miss = contest.fit(line(length, axis + turn)).miss; miss < least) {
                    least = miss;
                    best = {length, axis + turn};
                }
            }
        }
        contest.offer(motionName(best.first, best.second), line(best.first, best.second));
    }
}

/// The image, plus an amount of what a blur takes from it.
void offerUnsharpMasks(Contest& contest) {
    const Mask around = offCentre(contest.mask);
    const Fitter fitAround(around);
    const auto offer = [&](std::string_view name, const Mask& blur) {
        const double amount = -fitAround(offCentre(blur)).gain / contest.sum;
        if (amount <= 0)
            return;
        contest.offer(fmt::format("{}, amount {}", name, rounded(amount, 2)),
                      maskOf(blur.size, [&](int x, int y) {
                          return (x == 0 && y == 0 ? 1 + amount : 0) - amount * tapAt(blur, x, y);
                      }));
    };
    offer("Laplacian sharpening", {{3, 3}, {0, 1, 0, 1, -3, 1, 0, 1, 0}});
    for (const MaskSize size : sizesWithin(around))
        offer(fmt::format("Unsharp mask, box {} × {}", size.width, size.height), shapes::box(size));
    const Gaussian blur =
        fitGaussian(around, [&](const Mask& shape) { return fitAround(offCentre(shape)).miss; });
    if (blur.size.width > 1 && blur.size.height > 1)
        offer("Unsharp mask, sigma " + rounded(blur.sigma, 2),
              shapes::gaussian(blur.size, blur.sigma, blur.sigma));
}

} // namespace

std::optional<KnownFilter> nearestKnownFilter(const Mask& mask) {
    if (!std::isnormal(energyOf(mask)))
        return std::nullopt;
    Contest contest(mask);
    offerOneTap(contest);
    if (contest.winner())
        return contest.winner();
    for (const auto& [name, shape] : shapes::fixed())
        contest.offer(name, shape);
    if (std::abs(contest.sum) > contest.magnitude / 2) {
        offerBoxes(contest);
        offerGaussians(contest);
        offerDiscs(contest);
        offerMotion(contest);
    }
    if (contest.sum > contest.magnitude / 200)
        offerUnsharpMasks(contest);
    return contest.winner();
}

} // namespace evofilter

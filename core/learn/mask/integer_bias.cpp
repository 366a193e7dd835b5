// Settles the last units of an integer bias, which a loss that does not round cannot tell apart.
#include "core/learn/mask/integer_bias.h"

#include "core/constraints/bias_rule.h"
#include "core/filter/integer_mask.h"

#include <bit>

namespace evofilter {
namespace {

constexpr std::size_t mostPixels = 1U << 17U;
constexpr std::size_t mostProducts = 1U << 25U;
/// A bias costs an adder, so it has to lower the loss by this share.
constexpr double worthABias = 0.002;

/// In sample values.
struct Pixel {
    double sum;
    double target;
    double weight;
};

std::vector<Pixel> samplePixels(const TrainingSet& set, std::span<const float> wholeWeights,
                                double scale) {
    const Model& model = set.model;
    const SheetViews views(set);
    std::vector<Pixel> pixels;
    for (const Tile& tile : set.tiles) {
        const SheetView& sheet = views.sheets[tile.sheet];
        const auto sumAt = [&](int x, int y) {
            double sum = 0;
            for (int input = 0; input < model.inputs; ++input) {
                PlaneView samples = sheet.inputs[input];
                samples.gain = 1;
                sum += correlateAt<double>(samples, &wholeWeights[input * model.size.taps()],
                                           model.size, model.border, x, y);
            }
            return sum * (scale / set.sheets[tile.sheet].inputs.front().scale);
        };
        for (int y = tile.y; y < tile.y + tile.height; ++y)
            for (int x = tile.x; x < tile.x + tile.width; ++x)
                pixels.push_back(
                    {sumAt(x, y), std::round(sheet.target.at(x, y) * scale), sheet.weightAt(x, y)});
        if (pixels.size() >= std::min(mostPixels, mostProducts / model.taps()))
            break;
    }
    return pixels;
}

} // namespace

void settleIntegerBias(std::span<float> candidate, const TrainingSet& set,
                       const SearchRequest& request) {
    const int divisor = request.constraints.divisor;
    const Model& model = set.model;
    if (divisor == 0 || request.constraints.noBias || !model.clips() || model.loss == Loss::Ssim)
        return;
    std::vector<float> weights(model.taps());
    std::ranges::transform(candidate.first(weights.size()), weights.begin(), [&](double weight) {
        return static_cast<float>(std::round(weight * divisor));
    });
    const std::vector<Pixel> pixels = samplePixels(set, weights, request.targetScale);
    const double low = std::round(model.low * request.targetScale);
    const double high = std::round(model.high * request.targetScale);
    const auto rank = [&](double bias) {
        const double term = bias + roundingTerm(divisor, request.rounding);
        double loss = 0;
        for (const Pixel& pixel : pixels) {
            const double output = std::clamp(std::floor((pixel.sum + term) / divisor), low, high);
            const double error = std::abs(output - pixel.target);
            loss += pixel.weight * (model.loss == Loss::Mse ? error * error : error);
        }
        return std::pair(loss, std::abs(bias));
    };

    double bias = wholeBias(candidate.back(), request);
    auto best = rank(bias);
    for (unsigned step = std::bit_floor(static_cast<unsigned>(divisor)); step > 0; step /= 2) {
        for (const double trial : {bias - step, bias + step}) {
            if (const auto own = rank(trial); own < best) {
                best = own;
                bias = trial;
            }
        }
    }
    // A continued filter must not get any worse.
    if (rank(0).first <= (1 + (request.from.empty() ? worthABias : 0)) * best.first)
        bias = 0;
    candidate.back() = static_cast<float>(bias * biasSpacing(request) + roundingOffset(request));
}

} // namespace evofilter

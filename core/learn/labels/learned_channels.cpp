// Channels that are fitted to labels.
#include "core/learn/labels/learned_channels.h"

namespace evofilter {
namespace {

Mix mixOf(std::string name, std::vector<int> inputs, const LayerWeights& layer,
          Activation activation) {
    const auto weights = layer.leftCols(layer.cols() - 1).reshaped<Eigen::RowMajor>();
    const auto biases = layer.col(layer.cols() - 1);
    return {std::move(name),
            std::move(inputs),
            {weights.begin(), weights.end()},
            {biases.begin(), biases.end()},
            activation};
}

} // namespace

Recipe withLearnedChannels(Recipe recipe, const LabelledPixels& pixels, int units, int seed,
                           const Engine& engine, const std::stop_token& stop) {
    const auto fit = [&] {
        return fitNetwork(pixels.read(recipe, {}, engine, stop).training, units, seed++, stop);
    };
    const Network first = fit();
    const std::vector<int> hidden =
        recipe.append(mixOf("first unit", recipe.channels, first.hidden, Activation::Rectified));

    // Only differences between scores mean anything, so two classes need one plane.
    LayerWeights scores = first.scores.rowwise() - first.scores.colwise().mean();
    if (scores.rows() == 2)
        scores = scores.bottomRows(1).eval();
    const std::vector<int> scored =
        recipe.append(mixOf("first score", hidden, scores, Activation::None));
    // Many classes get one scale, or there would be hundreds of planes.
    const std::vector<int> around = recipe.append(
        Scales{scored, scores.rows() > 8 ? std::vector{3.0} : std::vector{1.0, 2.0, 4.0, 8.0}});
    for (const std::vector<int>& planes : {scored, around})
        recipe.channels.insert(recipe.channels.end(), planes.begin(), planes.end());

    recipe.channels =
        recipe.append(mixOf("unit", recipe.channels, fit().hidden, Activation::Rectified));
    return recipe;
}

Recipe withLearnedChannels(Recipe recipe, const LabelledSamples& segments, int units, int seed,
                           const std::stop_token& stop) {
    const LayerWeights hidden = fitNetwork(segments, units, seed, stop).hidden;
    recipe.channels = recipe.append(mixOf("unit", recipe.channels, hidden, Activation::Rectified));
    return recipe;
}

} // namespace evofilter

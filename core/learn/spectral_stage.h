// The stage that turns a cube's bands into a few components.
#pragma once

#include "core/channels/recipe.h"
#include "core/channels/virtual_dimension.h"
#include "core/fitness/engine.h"
#include "core/image/image.h"

namespace evofilter {

/// Of cubes with the same bands, taken together. A band is left out if it lacks data in over a
/// tenth of the pixels that have any; a pixel, if it lacks data in one of the other bands. Throws
/// an Error that names the first cube if there is too little to measure.
BandStatistics measureBands(std::span<const Image> cubes, const Engine& engine,
                            const std::stop_token& stop);

struct Projection {
    /// From sample values to components in the same unit, each with a mean of 0.
    Mix mix{};
    /// Of the first component.
    double deviation = 0;
    /// The share of the bands' variance that the components keep.
    double keptVariance = 0;
};

/// Onto `count` principal components, or all if there are fewer. For 0, as from a test that found
/// no signal, onto as many as keep 99% of the variance.
Projection projectionOf(const BandStatistics& statistics, int count);

/// Such as "13 components keep 99.9% of the variance."
std::string describe(const Projection& projection);

/// Float bands with names, where the cube lies on the ground, and NaN where it has no data.
Image componentImage(const Image& cube, const Mix& mix, const std::stop_token& stop);

/// For sources with the same bands, of which `white` is the sample value that the stage sees as 1.
/// The components are all on one scale, on which the first has a deviation of about 0.25. What was
/// chosen and what was left out is told in `notes`.
Mix spectralStage(std::span<const Image> sources, double white, const ChannelOptions& options,
                  const Engine& engine, std::vector<std::string>& notes,
                  const std::stop_token& stop);

/// Those that none of the cubes marks as bad. Throws an Error if none is left.
std::vector<int> goodBands(std::span<const Image> cubes);

} // namespace evofilter

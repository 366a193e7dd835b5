// Runs a filter over an image.
#include "core/cpu/apply.h"

#include "core/cpu/correlate.h"

namespace evofilter {
namespace {

/// The sample value of an input that the mask sees as 1. An input of another depth than the
/// source's is taken as the same picture, saved at that depth.
double inputScale(const Filter& filter, Depth input) {
    return input == filter.source.depth ? filter.source.scale : nominalScale(input);
}

} // namespace

ValueRange outputRange(const Filter& filter, Depth input) {
    if (input <= filter.target.depth)
        return filter.target;
    const double gain = nominalScale(input) / filter.target.scale;
    return {.depth = input,
            .scale = nominalScale(input),
            .low = filter.target.low * gain,
            .high = filter.target.high * gain};
}

Image applyFilter(const Filter& filter, const Image& input, const std::stop_token& stop) {
    return applyFilter(filter, input, cv::Rect({}, input.size()), stop);
}

Image applyFilter(const Filter& filter, const Image& input, cv::Rect region,
                  const std::stop_token& stop) {
    const ValueRange range = outputRange(filter, input.depth());
    // The scales go into the weights, so that between equal depths the samples are used exactly.
    Mask mask = filter.masks.front();
    for (double& weight : mask.weights)
        weight *= range.scale / inputScale(filter, input.depth());
    mask.bias *= range.scale / filter.target.scale;

    Image output{.name = input.name};
    for (const cv::Mat& samples : input.planes) {
        const PlaneView plane = Plane{samples}.view();
        output.planes.push_back(correlate({&plane, 1}, mask, filter.border, range, region, stop));
    }
    if (!input.alpha.empty())
        input.alpha(region).convertTo(output.alpha, matType(range.depth),
                                      nominalScale(range.depth) / nominalScale(input.depth()));
    return output;
}

} // namespace evofilter

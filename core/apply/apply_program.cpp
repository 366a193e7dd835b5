// Runs a filter's program over an image, a swatch at a time.
#include "core/apply/apply_program.h"

#include "core/apply/swatch_maker.h"
#include "core/base/error.h"
#include "core/base/integers.h"
#include "core/cpu/vector_interpreter.h"

#include <tbb/parallel_for.h>

namespace evofilter {

std::vector<cv::Mat> applyProgram(const Filter& filter, const Image& input, const ValueRange& range,
                                  cv::Rect region, const std::stop_token& stop) {
    requireChannels(filter.program, input.channels());
    const cv::Size size(SwatchLayout::width, 4 * SwatchLayout::bandRows);
    constexpr double largestFloat = std::numeric_limits<float>::max();
    const SwatchModel model{
        .layout = {reachesOf(filter.program), size.height},
        .output = {.low = static_cast<float>(std::max(range.low, -largestFloat)),
                   .high = static_cast<float>(std::min(range.high, largestFloat))}};
    std::vector<Instruction> code(mostInstructions(filter.program));
    code.resize(compile(filter.program, model.layout, largestValue, code.data()));

    const int across = divideUp(region.width, size.width);
    const tbb::blocked_range all(0, across * divideUp(region.height, size.height), 8);
    std::vector<cv::Mat> outputs(outputChannels(filter, input.channels()));
    for (int channel = 0; channel < std::ssize(outputs); ++channel) {
        outputs[channel] = allocatePlane(region.size(), range.depth);
        tbb::parallel_for(all, [&](const tbb::blocked_range<int>& part) {
            SwatchMaker maker(filter, input, channel, model.layout);
            cv::Mat1f swatch(1, model.layout.size);
            cv::Mat1f values(size);
            for (int index = part.begin(); index < part.end() && !stop.stop_requested(); ++index) {
                const cv::Point corner(index % across * size.width, index / across * size.height);
                const cv::Rect block = cv::Rect(corner, size) & cv::Rect({}, region.size());
                maker.make(corner + region.tl(), swatch[0]);
                writeOutputs(model, swatch[0], code, {static_cast<float>(range.scale)}, values[0]);
                values(block - corner).convertTo(outputs[channel](block), matType(range.depth));
            }
        });
        throwIfStopped(stop);
    }
    return outputs;
}

} // namespace evofilter

// The labelled pixels of a pair that count for training and scores.
#include "core/pairs/counted_labels.h"

#include "core/base/error.h"
#include "core/image/label_map.h"
#include "core/pairs/pixel_weights.h"

#include <opencv2/core.hpp>

namespace evofilter {

CountedLabels::CountedLabels(const ImagePair& pair, std::span<const Label> classes)
    : numbers(classNumbers(pair.target, classes)), weights(numbers != noClass) {
    if (const cv::Mat own = PixelWeights(pair).forMask({}, {}); !own.empty())
        weights &= own;
}

void requireTwoClasses(std::span<const double> amounts) {
    if (std::ssize(amounts) - std::ranges::count(amounts, 0) < 2)
        throw Error("Labels need at least two classes whose pixels have weight, lie in the region "
                    "and have data in the source.");
}

} // namespace evofilter

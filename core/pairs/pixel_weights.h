// Which pixels of a pair take part in training, and how much.
#pragma once

#include "core/filter/filter.h"
#include "core/image/image.h"

namespace evofilter {

class PixelWeights {
public:
    explicit PixelWeights(const ImagePair& pair);

    /// The pair's own 8-bit weights, with 0 for a pixel that is transparent or has no data in
    /// either image, or whose mask touches such a pixel of the source. A loss that looks `reach`
    /// pixels around needs all of those too. Empty if all pixels count fully.
    [[nodiscard]] cv::Mat forMask(MaskSize size, Border border, int reach = 0) const;

private:
    /// 255 marks a known pixel; an empty mask stands for all 255.
    cv::Mat knownSource_;
    cv::Mat knownTarget_;
    cv::Mat chosen_;
};

} // namespace evofilter

// The labelled pixels of a pair that count for training and scores.
#pragma once

#include "core/image/image.h"
#include "core/image/label.h"

#include <span>

namespace evofilter {

struct CountedLabels {
    CountedLabels(const ImagePair& pair, std::span<const Label> classes);

    /// Calls `use(place, class number, weight up to 255)`.
    void forEach(cv::Rect area, const auto& use) const {
        for (int y = area.y; y < area.br().y; ++y)
            for (int x = area.x; x < area.br().x; ++x)
                if (const int weight = weights(y, x); weight > 0)
                    use(cv::Point(x, y), numbers(y, x), weight);
    }

    cv::Mat1b numbers;
    /// 0 where there is no class.
    cv::Mat1b weights;
};

/// Throws an Error unless two classes have some pixels or area.
void requireTwoClasses(std::span<const double> amounts);

} // namespace evofilter

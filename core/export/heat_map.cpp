// The masks as a picture: orange for positive weights and blue for negative, three to a row.
#include "core/export/formats.h"
#include "core/image/display.h"

#include <fmt/format.h>
#include <opencv2/imgcodecs.hpp>

namespace evofilter {

Exported toHeatMap(const FilterFile& file) {
    const std::vector<Mask>& masks = file.filter.masks;
    const auto [width, height] = masks.front().size;
    double largest = std::numeric_limits<double>::min();
    for (const Mask& mask : masks)
        largest = std::max(largest, cv::norm(mask.weights, cv::NORM_INF));

    const int cell = std::max(8, 480 / std::max(width, height));
    const cv::Size place(width * cell + cell / 2, height * cell + cell / 2);
    const int count = static_cast<int>(masks.size());
    cv::Mat3b picture((count + 2) / 3 * place.height - cell / 2,
                      std::min(count, 3) * place.width - cell / 2, cv::Vec3b(255, 255, 255));
    for (int m = 0; m < count; ++m) {
        for (int tap = 0; tap < width * height; ++tap) {
            const cv::Vec3b rgb = divergingColour(masks[m].weights[tap] / largest);
            picture(cv::Rect(m % 3 * place.width + tap % width * cell,
                             m / 3 * place.height + tap / width * cell, cell, cell)) =
                cv::Vec3b(rgb[2], rgb[1], rgb[0]);
        }
    }
    std::vector<uchar> bytes;
    cv::imencode(".png", picture, bytes);
    return {{bytes.begin(), bytes.end()},
            {fmt::format("The full colours stand for +/-{:.4g}.", largest)}};
}

} // namespace evofilter

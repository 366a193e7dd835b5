// How much memory the images of earlier pairs take.
#include "ui/model/pair_memory.h"

#include <map>

namespace evofilter::ui {
namespace {

/// The bytes of each image, by the buffer of its first plane. A cropped image has its original's.
std::map<const uchar*, std::size_t> buffersOf(std::span<const PairEntry> entries) {
    std::map<const uchar*, std::size_t> buffers;
    const auto add = [&](const cv::Mat& plane, int copies) {
        buffers.emplace(plane.datastart, plane.total() * plane.elemSize() * copies);
    };
    for (const PairEntry& entry : entries) {
        for (const Image* image : {&entry.loaded(Role::Source).image,
                                   &entry.loaded(Role::Target).image, &entry.pair().target})
            if (!image->empty())
                add(image->planes.front(),
                    (image->channels() + (image->alpha.empty() ? 0 : 1)) * image->pages());
        add(entry.asLoaded().weight, 1);
        add(entry.pair().weight, 1);
    }
    return buffers;
}

} // namespace

std::size_t bytesOnlyIn(std::span<const PairEntry> these, std::span<const PairEntry> others) {
    const auto shared = buffersOf(others);
    std::size_t total = 0;
    for (const auto& [buffer, bytes] : buffersOf(these))
        total += shared.contains(buffer) ? 0 : bytes;
    return total;
}

} // namespace evofilter::ui

// Derives channels on the CPU.
#include "core/cpu/derive.h"

namespace evofilter {

std::vector<cv::Mat> deriveOnCpu(const Recipe& recipe, std::span<const Plane> bands,
                                 const std::stop_token& stop) {
    std::vector<Plane> planes(bands.begin(), bands.end());
    for (const Stage& stage : recipe.stages)
        for (const cv::Mat& samples :
             std::visit([&](const auto& each) { return derive(each, planes, stop); }, stage))
            planes.push_back({samples});
    std::vector<cv::Mat> channels;
    channels.reserve(recipe.channels.size());
    for (const int plane : recipe.channels)
        channels.push_back(planes[plane].values());
    return channels;
}

} // namespace evofilter

// A training set's copy in GPU memory.
#include "cuda/device_set.h"

namespace evofilter::cuda {

DeviceSet::DeviceSet(const TrainingSet& set, const Stream& stream)
    : model_(set.model), tiles_(set.tiles, stream) {
    SheetViews views(set, [&](const Plane& plane) { return upload(plane, stream); });
    inputs_ = {views.inputs, stream};
    for (SheetView& sheet : views.sheets)
        sheet.inputs = inputs_.data() + (sheet.inputs - views.inputs.data());
    sheets_ = {views.sheets, stream};
    stream.wait();
}

PlaneView DeviceSet::upload(const Plane& plane, const Stream& stream) {
    PlaneView view = plane.view();
    if (plane.empty())
        return view;
    const cv::Mat& samples = plane.samples;
    const std::size_t rowBytes = samples.cols * samples.elemSize();
    const auto [entry, isNew] =
        samples_.try_emplace({samples.data, rowBytes, samples.rows, samples.step});
    if (isNew) {
        entry->second.reserve(rowBytes * samples.rows);
        check(cudaMemcpy2DAsync(entry->second.data(), rowBytes, samples.data, samples.step,
                                rowBytes, samples.rows, cudaMemcpyHostToDevice, stream.get()));
    }
    view.data = entry->second.data();
    view.pitch = view.width;
    return view;
}

} // namespace evofilter::cuda

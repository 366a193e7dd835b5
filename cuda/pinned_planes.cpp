// Host planes that the GPU can write at the full speed of its bus.
#include "cuda/pinned_planes.h"

#include "core/base/integers.h"
#include "core/image/image.h"

namespace evofilter::cuda {
namespace {

/// The system cannot swap pinned memory.
constexpr std::size_t mostSamples = 1 << 26;

/// OpenCV's record of a plane's memory, with a share in whatever holds that.
struct Loan : cv::UMatData {
    Loan(const cv::MatAllocator* lender, std::shared_ptr<void> share)
        : cv::UMatData(lender), owner(std::move(share)) {}

    std::shared_ptr<void> owner;
};

/// Only ends loans; OpenCV never asks it for memory.
class Lender final : public cv::MatAllocator {
public:
    cv::UMatData* allocate(int /*dims*/, const int* /*sizes*/, int /*type*/, void* /*data*/,
                           std::size_t* /*step*/, cv::AccessFlag /*access*/,
                           cv::UMatUsageFlags /*usage*/) const override {
        return nullptr;
    }
    bool allocate(cv::UMatData* /*data*/, cv::AccessFlag /*access*/,
                  cv::UMatUsageFlags /*usage*/) const override {
        return false;
    }
    void deallocate(cv::UMatData* data) const override {
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-static-cast-downcast): it is not polymorphic
        const std::unique_ptr<Loan> ended(static_cast<Loan*>(data));
    }
};

const Lender lender;

cv::Mat planeAt(float* samples, cv::Size size, std::shared_ptr<void> owner) {
    cv::Mat plane(size, CV_32F, samples);
    plane.u = std::make_unique<Loan>(&lender, std::move(owner)).release();
    plane.u->data = plane.u->origdata = plane.data;
    plane.u->size = plane.total() * plane.elemSize();
    plane.addref();
    return plane;
}

} // namespace

std::vector<cv::Mat> PinnedPlanes::lend(cv::Size size, int count) {
    const auto stride = roundUp<std::size_t>(size.area(), 64);
    if (stride * count > mostSamples || stretch_.use_count() > 1)
        return allocatePlanes(size, Depth::Float32, count);
    stretch_->reserve(stride * count);
    std::vector<cv::Mat> planes(count);
    for (int i = 0; i < count; ++i)
        planes[i] = planeAt(stretch_->data() + i * stride, size, stretch_);
    return planes;
}

} // namespace evofilter::cuda

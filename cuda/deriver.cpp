// Derives channels on the GPU. An image goes through in pieces, each with the margin that the
// recipe reaches, so that memory is bounded and one piece travels while the next is worked on.
#include "cuda/deriver.h"

#include "core/base/error.h"
#include "core/cpu/derive.h"
#include "core/image/no_data.h"
#include "cuda/kernels/channel_kernels.h"
#include "cuda/pinned_planes.h"

#include <map>
#include <mutex>

namespace evofilter::cuda {
namespace {

struct TextureTables {
    glcm::Plan plan;
    std::vector<glcm::Tally> steps;
};

/// What all the pieces of one call share.
struct Request {
    const Recipe* recipe;
    std::span<const Plane> bands;
    std::map<const Texture*, TextureTables> textures{};
};

/// Whole rows where that is possible, since they are copied fastest.
std::vector<cv::Rect> piecesOf(const Recipe& recipe, cv::Size image) {
    constexpr int mostPixels = 1 << 19;
    constexpr int mostSamples = 1 << 25;
    const int pixels = std::min(mostPixels, mostSamples / recipe.planes());
    const int shortest = std::max(128, 4 * reachOf(recipe));
    const int rows = std::min(image.height, std::max(pixels / image.width, shortest));
    const cv::Size size(std::max(pixels / rows, shortest), rows);
    std::vector<cv::Rect> pieces;
    for (int y = 0; y < image.height; y += size.height)
        for (int x = 0; x < image.width; x += size.width)
            pieces.push_back(cv::Rect({x, y}, size) & cv::Rect({}, image));
    return pieces;
}

/// Works on one piece at a time. All its planes stay in GPU memory from stage to stage.
class PiecePipeline {
public:
    /// Queues the stages for a part of the image, as though that were all of it.
    void start(const Request& request, cv::Rect part, const std::stop_token& stop) {
        stream_.wait();
        part_ = part;
        planes_.clear();
        memory_.reserve(static_cast<std::size_t>(part.area()) * request.recipe->planes());
        for (const Plane& band : request.bands)
            upload({band.samples(part), band.scale});
        for (const Stage& stage : request.recipe->stages) {
            throwIfStopped(stop);
            std::visit([&](const auto& each) { run(each, request, stop); }, stage);
            for (int i = 0; i < planesOf(stage); ++i)
                planes_.push_back({nextPlane(), part.width, part.height, part.width});
        }
    }

    /// Queues the copying of a piece of a derived plane to its place in `whole`.
    void fetch(int plane, cv::Rect piece, cv::Mat& whole) const {
        const cv::Point corner = piece.tl() - part_.tl();
        check(cudaMemcpy2DAsync(whole.ptr<float>(piece.y) + piece.x, whole.step,
                                planes_[plane].row<float>(corner.y) + corner.x,
                                part_.width * sizeof(float), piece.width * sizeof(float),
                                piece.height, cudaMemcpyDeviceToHost, stream_.get()));
    }

    [[nodiscard]] const Stream& stream() const { return stream_; }

private:
    [[nodiscard]] float* nextPlane() const {
        return memory_.data() + planes_.size() * part_.area();
    }

    void upload(const Plane& band) {
        const std::size_t rowBytes = part_.width * band.samples.elemSize();
        check(cudaMemcpy2DAsync(nextPlane(), rowBytes, band.samples.data, band.samples.step,
                                rowBytes, part_.height, cudaMemcpyHostToDevice, stream_.get()));
        PlaneView view = band.view();
        view.data = nextPlane();
        view.pitch = part_.width;
        planes_.push_back(view);
    }

    void run(const Mix& mix, const Request& /*request*/, const std::stop_token& /*stop*/) {
        std::vector<PlaneView> inputs(mix.inputs.size());
        std::ranges::transform(mix.inputs, inputs.begin(), [&](int i) { return planes_[i]; });
        mix_.run(mix, inputs, nextPlane(), stream_);
    }

    void run(const Scales& scales, const Request& /*request*/, const std::stop_token& stop) {
        float* outputs = nextPlane();
        for (const int input : scales.inputs) {
            for (const double sigma : scales.sigmas) {
                throwIfStopped(stop);
                scale_.run(planes_[input], sigma, outputs, stream_);
                outputs += Scales::features.size() * part_.area();
            }
        }
    }

    void run(const Texture& texture, const Request& request, const std::stop_token& /*stop*/) {
        const auto& [plan, steps] = request.textures.at(&texture);
        const PlaneView& input = planes_[texture.input];
        const double scale =
            texture.input < request.recipe->bands ? request.bands[texture.input].scale : 1;
        texture_.run(plan, steps, input, {texture.options, input.depth, scale}, nextPlane(),
                     stream_);
    }

    Stream stream_{false};
    cv::Rect part_;
    /// Room for a float plane for each plane of the recipe. Bands keep their own depth in it.
    Buffer<float> memory_;
    std::vector<PlaneView> planes_;
    MixKernel mix_;
    ScaleKernel scale_;
    TextureKernel texture_;
};

/// Fills those `channels` that are not the image's own.
void fill(std::span<cv::Mat> channels, const Request& request, std::span<PiecePipeline> pipelines,
          const std::stop_token& stop) {
    const Recipe& recipe = *request.recipe;
    const cv::Size image = request.bands.front().samples.size();
    const int side = 2 * reachOf(recipe) + 1;
    const std::vector<cv::Rect> pieces = piecesOf(recipe, image);
    // A copy to ordinary memory blocks this thread, so the next piece is started before it.
    for (std::size_t next = 0; next <= pieces.size(); ++next) {
        if (next < pieces.size())
            pipelines[next % pipelines.size()].start(
                request, reachedPart(pieces[next], {side, side}, Border::Reflect101, image), stop);
        for (std::size_t c = 0; next > 0 && c < channels.size(); ++c)
            if (recipe.channels[c] >= recipe.bands)
                pipelines[(next - 1) % pipelines.size()].fetch(recipe.channels[c], pieces[next - 1],
                                                               channels[c]);
    }
    for (const PiecePipeline& pipeline : pipelines)
        pipeline.stream().wait();
}

} // namespace

struct Deriver::Resources {
    std::mutex turn;
    /// One is being loaded, one works, and one is being unloaded.
    std::array<PiecePipeline, 3> pipelines;
    PinnedPlanes results;
};

Deriver::Deriver(Device device)
    : device_(std::move(device)), resources_(std::make_unique<Resources>()) {}

Deriver::~Deriver() = default;

std::vector<cv::Mat> Deriver::derive(const Recipe& recipe, std::span<const Plane> bands,
                                     const std::stop_token& stop) const {
    Request request{&recipe, bands};
    bool fits = true;
    for (const Stage& stage : recipe.stages) {
        if (const auto* texture = std::get_if<Texture>(&stage)) {
            const glcm::Plan plan = glcm::planOf(*texture);
            request.textures[texture] = {plan, glcm::tallySteps(plan)};
            // Turing's shared memory is just short of the histogram of 256 levels.
            fits = fits && TextureKernel::sharedMemoryFor(plan) <= device_.sharedMemory;
        }
    }
    if (recipe.stages.empty() || !fits)
        return deriveOnCpu(recipe, bands, stop);

    const std::scoped_lock lock(resources_->turn);
    check(cudaSetDevice(device_.index));
    const auto isDerived = [&](int plane) { return plane >= recipe.bands; };
    const std::vector<cv::Mat> lent = resources_->results.lend(
        bands.front().samples.size(),
        static_cast<int>(std::ranges::count_if(recipe.channels, isDerived)));
    std::vector<cv::Mat> channels;
    channels.reserve(recipe.channels.size());
    for (auto next = lent.begin(); const int plane : recipe.channels)
        channels.push_back(isDerived(plane) ? *next++ : bands[plane].values());
    try {
        fill(channels, request, resources_->pipelines, stop);
    } catch (...) {
        for (const PiecePipeline& pipeline :
             resources_->pipelines) // copies may still be on their way
            cudaStreamSynchronize(pipeline.stream().get());
        throw;
    }
    return channels;
}

} // namespace evofilter::cuda

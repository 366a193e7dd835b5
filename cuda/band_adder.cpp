// A cube's moments on the GPU.
#include "cuda/band_adder.h"

#include "core/base/error.h"
#include "core/channels/cube_chunks.h"
#include "cuda/kernels/band_products.h"

#include <tbb/parallel_for.h>

#include <atomic>

namespace evofilter::cuda {
namespace {

static_assert(BandTiles::chunkPixels == chunkPixels);

constexpr int laneCount = 3;
constexpr std::size_t slabBytes = 8 << 20;
/// Enough to fill the largest GPU. It is the same on all, so that they round alike.
constexpr int blocksPerLaunch = 256;

BandMoments unpacked(const BandTiles& tiles, const double* total, double pixels) {
    const int bands = tiles.bands;
    BandMoments moments{pixels, Eigen::VectorXd(bands), Eigen::MatrixXd(bands, bands)};
    for (int i = 0; i < bands; ++i) {
        moments.sums[i] = total[tiles.entry(bands, i)];
        for (int j = 0; j <= i; ++j)
            moments.products(i, j) = moments.products(j, i) = total[tiles.entry(i, j)];
    }
    return moments;
}

} // namespace

BandMoments BandAdder::momentsOf(const Image& cube, const std::stop_token& stop) {
    const std::scoped_lock lock(mutex_);
    lanes_.resize(laneCount);
    waitForLanes(); // the last call may have been stopped

    const BandTiles tiles{cube.channels()};
    const int shares = std::max(1, blocksPerLaunch / tiles.count());
    const std::size_t laneEntries = std::size_t{1} * shares * tiles.entries();
    partial_.reserve(laneCount * laneEntries);
    total_.reserve(tiles.entries());
    for (int lane = 0; lane < laneCount; ++lane)
        check(cudaMemsetAsync(partial_.data() + lane * laneEntries, 0, laneEntries * sizeof(double),
                              lanes_[lane].stream.get()));

    const std::size_t chunkBytes = cube.planes.front().elemSize() * tiles.bands * chunkPixels;
    const int chunks = chunksOf(cube);
    const int slabChunks = std::max(1, static_cast<int>(slabBytes / chunkBytes));
    std::atomic<int> pixels = 0;
    for (int first = 0; first < chunks; first += slabChunks) {
        throwIfStopped(stop);
        const int number = first / slabChunks % laneCount;
        const int count = std::min(slabChunks, chunks - first);
        const std::size_t bytes = count * chunkBytes;
        Lane& lane = lanes_[number];
        lane.stream.wait();
        lane.pinned.reserve(bytes);
        lane.slab.reserve(bytes);
        tbb::parallel_for(0, count, [&](int chunk) {
            pixels += copyChunk(cube, first + chunk, lane.pinned.data() + chunk * chunkBytes);
        });
        check(cudaMemcpyAsync(lane.slab.data(), lane.pinned.data(), bytes, cudaMemcpyHostToDevice,
                              lane.stream.get()));
        launchBandProducts(tiles, lane.slab.data(), cube.depth(), count,
                           partial_.data() + number * laneEntries, shares, lane.stream);
    }

    waitForLanes();
    launchBandTotal(tiles, partial_.data(), laneCount * shares, total_.data(), lanes_[0].stream);
    lanes_[0].stream.wait();
    return unpacked(tiles, total_.data(), pixels);
}

void BandAdder::waitForLanes() const {
    for (const Lane& lane : lanes_)
        lane.stream.wait();
}

} // namespace evofilter::cuda

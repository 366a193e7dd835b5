// The products of a cube's bands, in FP64. A block owns one tile of one partial matrix and takes
// its share of the chunks; a thread owns every 16th row and column of the tile.
#include "cuda/kernels/band_products.h"
#include "cuda/kernels/common.cuh"

namespace evofilter::cuda {
namespace {

constexpr int side = BandTiles::side;
constexpr int chunkPixels = BandTiles::chunkPixels;
constexpr int threadsAcross = 16;
constexpr int threads = threadsAcross * threadsAcross;
constexpr int owned = side / threadsAcross;

/// A pixel for each lane. The odd length puts neighbouring bands in different banks.
using Staged = double[side][warpLanes + 1];

template <typename Sample>
__device__ void stage(const Sample* pixels, int firstBand, int bands, Staged& staged) {
    constexpr int warps = threads / warpLanes;
#pragma unroll
    for (int i = 0; i < side / warps; ++i) {
        const int row = i * warps + threadIdx.x / warpLanes;
        const int band = firstBand + row;
        const Sample sample = band < bands ? pixels[band * chunkPixels + laneIndex()] : Sample{1};
        staged[row][laneIndex()] = sample;
    }
}

template <typename Sample>
__global__ void __launch_bounds__(threads, 2)
    addProducts(BandTiles tiles, const Sample* chunks, int count, double* partial) {
    __shared__ Staged rows;
    __shared__ Staged columns;
    int tileRow = 0;
    int tileColumn = blockIdx.x;
    while (tileColumn > tileRow)
        tileColumn -= ++tileRow;
    const int y = threadIdx.x / threadsAcross;
    const int x = threadIdx.x % threadsAcross;

    double sums[owned][owned] = {};
    for (int first = blockIdx.y * warpLanes; first < count * chunkPixels;
         first += gridDim.y * warpLanes) {
        const Sample* pixels =
            chunks + first / chunkPixels * tiles.bands * chunkPixels + first % chunkPixels;
        stage(pixels, tileRow * side, tiles.bands, rows);
        stage(pixels, tileColumn * side, tiles.bands, columns);
        __syncthreads();
#pragma unroll 4
        for (int pixel = 0; pixel < warpLanes; ++pixel)
            for (int i = 0; i < owned; ++i)
                for (int j = 0; j < owned; ++j)
                    sums[i][j] +=
                        rows[y + i * threadsAcross][pixel] * columns[x + j * threadsAcross][pixel];
        __syncthreads();
    }

    double* tile = partial + blockIdx.y * tiles.entries() + blockIdx.x * side * side;
    for (int i = 0; i < owned; ++i)
        for (int j = 0; j < owned; ++j)
            tile[(y + i * threadsAcross) * side + x + j * threadsAcross] += sums[i][j];
}

__global__ void addShares(const double* partial, int entries, int shares, double* total) {
    const int entry = blockIdx.x * threads + threadIdx.x;
    double sum = 0;
    for (int share = 0; share < shares; ++share)
        sum += partial[share * entries + entry];
    total[entry] = sum;
}

} // namespace

void launchBandProducts(const BandTiles& tiles, const void* chunks, Depth depth, int count,
                        double* partial, int shares, const Stream& stream) {
    const auto run = [&]<typename Sample>(const Sample* samples) {
        launch(addProducts<Sample>, {dim3(tiles.count(), shares), threads}, stream, tiles, samples,
               count, partial);
    };
    if (depth == Depth::UInt8)
        run(static_cast<const std::uint8_t*>(chunks));
    else if (depth == Depth::UInt16)
        run(static_cast<const std::uint16_t*>(chunks));
    else
        run(static_cast<const float*>(chunks));
}

void launchBandTotal(const BandTiles& tiles, const double* partial, int shares, double* total,
                     const Stream& stream) {
    launch(addShares, {dim3(tiles.entries() / threads), threads}, stream, partial, tiles.entries(),
           shares, total);
}

} // namespace evofilter::cuda

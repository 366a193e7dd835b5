// A cube's moments on the CPU.
#include "core/cpu/band_moments.h"

#include "core/base/error.h"
#include "core/base/integers.h"
#include "core/channels/cube_chunks.h"
#include "core/cpu/whole_moments.h"
#include "core/numeric/products.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

namespace evofilter {
namespace {

/// The moments of some chunks, as the body of a reduction.
class Adder {
public:
    Adder(const Image& cube, const std::stop_token& stop)
        : cube_(cube),
          stop_(stop),
          columns_(roundUp(cube.channels(), rowPadding)),
          sums_(columns_),
          products_(sums_.size() * sums_.size()) {}
    Adder(const Adder& other, tbb::split /*tag*/) : Adder(other.cube_, other.stop_) {}

    void operator()(const tbb::blocked_range<int>& chunks) {
        cv::Mat chunk(cube_.channels(), chunkPixels, matType(cube_.depth()));
        WholeMoments whole(cube_.channels());
        std::vector<double> spectra;
        for (int index = chunks.begin(); index < chunks.end() && !stop_.stop_requested(); ++index) {
            const int known = copyChunk(cube_, index, chunk.data);
            pixels_ += known;
            if (known > 0 && !whole.add(chunk.data, cube_.depth(), sums_, products_))
                addReal(chunk, spectra);
        }
    }

    void join(const Adder& other) {
        pixels_ += other.pixels_;
        std::ranges::transform(sums_, other.sums_, sums_.begin(), std::plus());
        std::ranges::transform(products_, other.products_, products_.begin(), std::plus());
    }

    [[nodiscard]] BandMoments moments() const {
        const int bands = cube_.channels();
        return {pixels_, Eigen::VectorXd::Map(sums_.data(), bands),
                Eigen::MatrixXd::Map(products_.data(), columns_, columns_)
                    .topLeftCorner(bands, bands)
                    .selfadjointView<Eigen::Lower>()};
    }

private:
    void addReal(const cv::Mat& chunk, std::vector<double>& spectra) {
        spectra.resize(sums_.size() * chunkPixels);
        withSampleType(cube_.depth(), [&]<typename Sample>(Sample) {
            const auto* samples = chunk.ptr<Sample>();
            constexpr int cachedBands = 8;
            for (int first = 0; first < chunk.rows; first += cachedBands)
                for (int pixel = 0; pixel < chunkPixels; ++pixel)
                    for (int band = first; band < std::min(chunk.rows, first + cachedBands); ++band)
                        spectra[pixel * columns_ + band] = samples[band * chunkPixels + pixel];
        });
        Eigen::VectorXd::Map(sums_.data(), columns_) +=
            Eigen::MatrixXd::Map(spectra.data(), columns_, chunkPixels).rowwise().sum();
        addGram(spectra, columns_, products_);
    }

    const Image& cube_;
    const std::stop_token& stop_;
    int columns_;
    double pixels_ = 0;
    std::vector<double> sums_;
    std::vector<double> products_;
};

} // namespace

BandMoments bandMomentsOnCpu(const Image& cube, const std::stop_token& stop) {
    // The parts depend on the cube alone, so any number of threads rounds alike.
    constexpr int mostParts = 32;
    const int chunks = chunksOf(cube);
    Adder adder(cube, stop);
    tbb::parallel_deterministic_reduce(
        tbb::blocked_range(0, chunks, std::max(16, divideUp(chunks, mostParts))), adder);
    throwIfStopped(stop);
    return adder.moments();
}

} // namespace evofilter

// Texture maps. Windows slide downwards, so that a warp always reads along a row.
//
// The samples become levels, with a reflected margin. For each histogram that is needed, each pair
// gets its bin and each window its tally. The last kernel slides the plain sums and finds the
// features.
#include "cuda/kernels/channel_kernels.h"
#include "cuda/kernels/pixel_grid.cuh"

namespace evofilter::cuda {
namespace {

using glcm::Histogram;
using glcm::PairBox;
using glcm::Tally;
using glcm::Term;

struct TextureJob {
    glcm::Plan plan;
    int width;
    int height;
    /// With the margin. Each direction's bins are laid out like the levels.
    int pitch;
    int rows;
    const std::uint8_t* levels;
    const Tally* steps;
    /// For each histogram, direction and pixel.
    Tally* tallies[glcm::histograms];

    [[nodiscard]] __device__ Tally& tallyAt(Histogram histogram, int direction, int x,
                                            int y) const {
        return tallies[static_cast<int>(histogram)][(direction * height + y) * width + x];
    }
    [[nodiscard]] __device__ const std::uint8_t* firstAt(const PairBox& box, int x, int y) const {
        return levels + y * pitch + x + box.firstX;
    }
    [[nodiscard]] __device__ const std::uint8_t* secondAt(const PairBox& box, int x, int y) const {
        return levels + (y + box.secondY) * pitch + x + box.secondX;
    }
};

__global__ void findLevels(PlaneView samples, glcm::Quantiser quantiser, int reach,
                           std::uint8_t* levels) {
    const OwnPixel pixel(samples.width + 2 * reach);
    if (pixel.y < samples.height + 2 * reach)
        levels[pixel.index] =
            quantiser(samples.at(pixel.x - reach, pixel.y - reach, Border::Reflect101));
}

__global__ void findBins(const __grid_constant__ TextureJob job, Histogram histogram,
                         std::uint16_t* bins) {
    const OwnPixel pair(job.pitch);
    const PairBox& box = job.plan.boxes[blockIdx.y];
    if (pair.x < job.width + box.width - 1 && pair.y < job.height + box.height - 1)
        bins[blockIdx.y * job.pitch * job.rows + pair.index] =
            glcm::binOf(histogram, job.plan.levels, *job.firstAt(box, pair.x, pair.y),
                        *job.secondAt(box, pair.x, pair.y));
}

constexpr int halfWarp = warpLanes / 2;
constexpr int mostTallyWarps = 8;
constexpr int counterBits = 16;

/// Two counters share a word, the smallest thing that shared memory adds atomically. Each lane also
/// has a spare word, to which it adds 0 when it has no pair: that is faster than a branch.
EVOFILTER_PORTABLE int wordsOf(Histogram histogram, int levels) {
    return divideUp(glcm::binsOf(histogram, levels), 2) + warpLanes;
}

__device__ unsigned shiftOf(unsigned bin) {
    return bin % 2 * counterBits;
}

__device__ void emptyCounters(unsigned* words, Histogram histogram, int levels,
                              const PairBox& box) {
    const int singles = glcm::singleBins(histogram, levels);
    const unsigned start = glcm::mirroredStart(box);
    for (int word = laneIndex(); word < wordsOf(histogram, levels); word += warpLanes)
        words[word] =
            (2 * word < singles ? 0 : start) | (2 * word + 1 < singles ? 0 : start << counterBits);
    __syncwarp();
}

__device__ unsigned totalOverWarp(unsigned value) {
#if __CUDA_ARCH__ >= 800
    return __reduce_add_sync(wholeWarp, value);
#else
    for (int distance = halfWarp; distance > 0; distance /= 2)
        value += __shfl_xor_sync(wholeWarp, value, distance);
    return value;
#endif
}

/// A warp owns a column of windows in one direction, and a histogram in shared memory. At each
/// step, half of its lanes count in a row of pairs and the others count one out, `Rounds` pairs
/// each. In whatever order they reach a counter, their steps add up to the tally's change.
///
/// Few warps fit beside the histograms of many levels, so each hides its own latency: it reads the
/// bins of a batch of rows, then counts them all, and only then looks at what it found.
template <int Rounds>
__global__ void __launch_bounds__(mostTallyWarps* warpLanes)
    slideHistograms(const __grid_constant__ TextureJob job, Histogram histogram,
                    const std::uint16_t* __restrict__ allBins) {
    constexpr int batch = 16 / Rounds;
    extern __shared__ unsigned allWords[];
    const int warp = warpIndex();
    const int x = blockIdx.x * warpCount() + warp;
    if (x >= job.width)
        return;
    const int direction = blockIdx.y;
    const PairBox box = job.plan.boxes[direction];
    unsigned* words = allWords + warp * wordsOf(histogram, job.plan.levels);
    emptyCounters(words, histogram, job.plan.levels, box);

    const bool enters = laneIndex() < halfWarp;
    // A step goes by the higher of a counter's two values.
    const unsigned firstStep = job.plan.firstSteps[direction] + (enters ? 1 : 0);
    const unsigned column = laneIndex() % halfWarp;
    const unsigned spareBin = 2 * (wordsOf(histogram, job.plan.levels) - 1 - laneIndex());
    const unsigned corner = direction * job.pitch * job.rows + x;
    const unsigned rows = job.height + box.height - 1;
    Tally own;
    for (int top = 0; top < rows; top += batch) {
        unsigned bins[batch][Rounds];
        unsigned signs[batch][Rounds];
        unsigned found[batch][Rounds];
        EVOFILTER_UNROLL
        for (int i = 0; i < batch; ++i) {
            const unsigned row = top + i - (enters ? 0 : box.height); // wraps above the first
            EVOFILTER_UNROLL
            for (int round = 0; round < Rounds; ++round) {
                const unsigned across = column + round * halfWarp;
                const bool hasPair = row < rows && across < box.width;
                const unsigned bin = allBins[corner + (hasPair ? row * job.pitch + across : 0)];
                bins[i][round] = hasPair ? bin : spareBin;
                signs[i][round] = hasPair ? (enters ? 1U : ~0U) : 0;
            }
        }
        EVOFILTER_UNROLL
        for (int i = 0; i < batch; ++i) {
            EVOFILTER_UNROLL
            for (int round = 0; round < Rounds; ++round)
                found[i][round] = atomicAdd(words + bins[i][round] / 2,
                                            signs[i][round] << shiftOf(bins[i][round]));
            __syncwarp();
        }
        Tally kept;
        EVOFILTER_UNROLL
        for (int i = 0; i < batch; ++i) {
            EVOFILTER_UNROLL
            for (int round = 0; round < Rounds; ++round) {
                const std::uint16_t counter = found[i][round] >> shiftOf(bins[i][round]);
                const Tally step = job.steps[firstStep + counter];
                own.squares += signs[i][round] * step.squares;
                own.entropy += signs[i][round] * step.entropy;
            }
            const Tally total{totalOverWarp(own.squares), totalOverWarp(own.entropy)};
            if (laneIndex() == i)
                kept = total;
        }
        const int y = top + laneIndex() - (box.height - 1);
        if (laneIndex() < batch && y >= 0 && y < job.height)
            job.tallyAt(histogram, direction, x, y) = kept;
    }
}

/// The first `Terms` plain sums of one window in one direction.
template <int Terms>
struct TermSums {
    int narrow[glcm::narrowTerms]{};
    std::int64_t wide[glcm::terms - glcm::narrowTerms]{};

    template <int Sign>
    __device__ void addRow(const TextureJob& job, const PairBox& box, int x, int y) {
        const std::uint8_t* first = job.firstAt(box, x, y);
        const std::uint8_t* second = job.secondAt(box, x, y);
        for (int i = 0; i < box.width; ++i) {
            const int a = first[i];
            const int b = second[i];
            EVOFILTER_UNROLL
            for (int index = 0; index < Terms; ++index) {
                const auto term = static_cast<Term>(index);
                if (index >= glcm::narrowTerms)
                    wide[index - glcm::narrowTerms] += Sign * glcm::termOf(term, a, b);
                else if (term != Term::Closeness || job.plan.needs.has(term)) // others cost less
                    narrow[index] += Sign * static_cast<int>(glcm::termOf(term, a, b));
            }
        }
    }

    /// To the window at `y`, from the one above unless it is the `first`.
    __device__ void moveTo(const TextureJob& job, const PairBox& box, int x, int y, bool first) {
        if (!first)
            addRow<-1>(job, box, x, y - 1);
        for (int row = first ? 0 : box.height - 1; row < box.height; ++row)
            addRow<1>(job, box, x, y + row);
    }

    __device__ std::int64_t operator()(Term term) const {
        const int index = static_cast<int>(term);
        return index < glcm::narrowTerms ? narrow[index] : wide[index - glcm::narrowTerms];
    }
};

/// A thread owns `run` pixels below each other, in all directions.
template <int Terms>
__global__ void __launch_bounds__(pixelThreads)
    findFeatures(const __grid_constant__ TextureJob job, int run, float* __restrict__ outputs) {
    const glcm::Plan& plan = job.plan;
    const OwnPixel own(job.width);
    const int top = own.y * run;
    TermSums<Terms> sums[glcm::mostDirections];
    for (int y = top; y < min(top + run, job.height); ++y) {
        EVOFILTER_UNROLL
        for (int direction = 0; direction < glcm::mostDirections; ++direction)
            if (direction < plan.directions && plan.needs.hasTerms())
                sums[direction].moveTo(job, plan.boxes[direction], own.x, y, y == top);
        for (int map = 0; map < plan.maps; ++map) {
            float total = 0;
            EVOFILTER_UNROLL
            for (int direction = 0; direction < glcm::mostDirections; ++direction)
                if (direction < plan.directions)
                    total += glcm::featureOf(plan.features[map], plan.boxes[direction].pairs(),
                                             sums[direction], [&](Histogram histogram) {
                                                 return job.tallyAt(histogram, direction, own.x, y);
                                             });
            outputs[(std::size_t{1} * map * job.height + y) * job.width + own.x] =
                total * plan.gains[map];
        }
    }
}

void findTallies(const TextureJob& job, Histogram histogram, std::uint16_t* bins,
                 const Stream& stream) {
    constexpr int plainSharedMemory = 32 << 10;
    const glcm::Plan& plan = job.plan;
    launch(findBins, pixelGrid(job.pitch, job.rows, plan.directions), stream, job, histogram, bins);

    const auto kernel = plan.window <= halfWarp       ? slideHistograms<1>
                        : plan.window <= 2 * halfWarp ? slideHistograms<2>
                                                      : slideHistograms<4>;
    const int bytes = wordsOf(histogram, plan.levels) * sizeof(unsigned);
    const int warps = std::clamp(plainSharedMemory / bytes, 1, mostTallyWarps);
    if (bytes > plainSharedMemory)
        allowSharedMemory(kernel, bytes);
    launch(
        kernel,
        {dim3(divideUp(job.width, warps), plan.directions), dim3(warps * warpLanes), warps * bytes},
        stream, job, histogram, bins);
}

} // namespace

int TextureKernel::sharedMemoryFor(const glcm::Plan& plan) {
    return wordsOf(plan.needs.has(Histogram::Joint) ? Histogram::Joint : Histogram::Sums,
                   plan.levels) *
           sizeof(unsigned);
}

void TextureKernel::run(const glcm::Plan& plan, std::span<const Tally> steps, PlaneView samples,
                        const glcm::Quantiser& quantiser, float* outputs, const Stream& stream) {
    TextureJob job{};
    job.plan = plan;
    job.width = samples.width;
    job.height = samples.height;
    job.pitch = job.width + plan.window - 1;
    job.rows = job.height + plan.window - 1;
    const std::size_t area = std::size_t{1} * job.pitch * job.rows;
    steps_.assign(steps, stream);
    levels_.reserve(area);
    job.steps = steps_.data();
    job.levels = levels_.data();

    samples.gain = 1;
    launch(findLevels, pixelGrid(job.pitch, job.rows), stream, samples, quantiser, plan.window / 2,
           levels_.data());
    for (int index = 0; index < glcm::histograms; ++index) {
        if (const auto histogram = static_cast<Histogram>(index); plan.needs.has(histogram)) {
            bins_.reserve(area * plan.directions);
            tallies_[index].reserve(area * plan.directions);
            job.tallies[index] = tallies_[index].data();
            findTallies(job, histogram, bins_.data(), stream);
        }
    }
    // A longer run repays its first window, but leaves fewer threads.
    const int run = std::max(8, plan.window / 2);
    launch(plan.needs.has(Term::SumCubed) ? findFeatures<glcm::terms>
                                          : findFeatures<glcm::narrowTerms>,
           pixelGrid(job.width, divideUp(job.height, run)), stream, job, run, outputs);
}

} // namespace evofilter::cuda

// The interface behind which the CPU and the GPU score candidates. It knows nothing of evolution.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

namespace cv {
class Mat;
}

namespace evofilter {

class ProgramScorer;
struct BandMoments;
struct CueInputs;
struct Image;
struct LabelSet;
struct Plane;
struct Recipe;
struct SwatchSet;
struct TrainingSet;

/// Consecutive tiles of a training set, or swatches of a swatch set.
struct TileRange {
    int first = 0;
    int count = 0;

    bool operator==(const TileRange&) const = default;
};

class Scorer {
public:
    virtual ~Scorer() = default;

    /// Writes each candidate's loss, summed over the pixels of `tiles`, to `sums`.
    ///
    /// `candidates` holds TrainingSet::parameters() values for each sum. The first candidate is
    /// scored in FP32. An engine may score the others by their difference from it, in less
    /// precision, so the first should be a good one. Throws Cancelled when stopped.
    virtual void score(std::span<const float> candidates, TileRange tiles, std::span<double> sums,
                       const std::stop_token& stop) = 0;

    /// Gives the calling thread something to do whenever score() would only wait for a device.
    virtual void setIdleWork(const std::function<void()>& /*work*/) {}
};

/// How finely an engine's work can be divided before it loses speed.
struct Grain {
    /// The height of a tile. Low tiles make a better sample, since they come from more places.
    int tileRows = 8;
    /// The fewest tiles that are worth a call.
    int tiles = 16;
    /// A mask's multiplications or a program's nodes a second, to a power of ten.
    double speed = 1e11;
};

class Engine {
public:
    virtual ~Engine() = default;

    /// "cpu" or "cuda".
    [[nodiscard]] virtual std::string name() const = 0;
    /// The hardware, such as "NVIDIA H100" or "CPU (AVX2, 8 threads)".
    [[nodiscard]] virtual std::string description() const = 0;
    [[nodiscard]] virtual Grain grain() const { return {}; }
    /// The set must outlive the scorer; the engine need not.
    [[nodiscard]] virtual std::unique_ptr<Scorer> makeScorer(const TrainingSet& set) const = 0;
    /// Likewise.
    [[nodiscard]] virtual std::unique_ptr<ProgramScorer>
    makeProgramScorer(const SwatchSet& set) const = 0;
    /// Likewise. It writes LabelModel::sums for each candidate, all in FP32.
    [[nodiscard]] virtual std::unique_ptr<Scorer> makeLabelScorer(const LabelSet& set) const = 0;

    /// The recipe's channels as float planes, from bands that are all finite. Throws Cancelled when
    /// stopped.
    [[nodiscard]] virtual std::vector<cv::Mat> derive(const Recipe& recipe,
                                                      std::span<const Plane> bands,
                                                      const std::stop_token& stop) const = 0;
    /// Likewise.
    [[nodiscard]] virtual BandMoments bandMoments(const Image& cube,
                                                  const std::stop_token& stop) const = 0;
    /// Each superpixel's CueSums, one after another. Several threads may call it at once.
    [[nodiscard]] virtual std::vector<std::int64_t> sumCues(const CueInputs& inputs) const = 0;
};

} // namespace evofilter

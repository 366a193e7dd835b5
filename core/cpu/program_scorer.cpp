// Scores programs on the CPU.
#include "core/cpu/program_scorer.h"

#include "core/cpu/shared_sums.h"
#include "core/cpu/ssim_tile.h"
#include "core/cpu/vector_interpreter.h"
#include "core/program/code_batch.h"
#include "core/program/interpreter.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/task_arena.h>

namespace evofilter {
namespace {

struct VectorUnits {
    static constexpr bool threaded = true;
    static constexpr auto write = writeOutputs;
    static constexpr auto loss = sumLoss;
    static constexpr auto addSums = addScalingSums;
};

struct OnePixelAtATime {
    static constexpr bool threaded = false;

    static void write(const SwatchModel& model, const float* swatch, Code code, Scaling scaling,
                      float* outputs) {
        for (int pixel = 0; pixel < model.layout.pixels(); ++pixel)
            outputs[pixel] = scalar::scaledOutput(valueAt(swatch, code, pixel), scaling,
                                                  model.output.low, model.output.high);
    }

    static double loss(const SwatchModel& model, const float* swatch, Code code, Scaling scaling) {
        const int pixels = model.layout.pixels();
        std::vector<float> outputs(pixels);
        write(model, swatch, code, scaling, outputs.data());
        return withLoss(model.output.loss, [&](auto kind) {
            double sum = 0;
            for (int pixel = 0; pixel < pixels; ++pixel)
                sum = scalar::addWeightedLoss<kind(), double>(sum, outputs[pixel] - swatch[pixel],
                                                              swatch[pixels + pixel]);
            return sum;
        });
    }

    static void addSums(const SwatchModel& model, const float* swatch, Code code, double* totals) {
        const int pixels = model.layout.pixels();
        double sums[scalingSums] = {};
        for (int pixel = 0; pixel < pixels; ++pixel)
            scalar::addToScalingSums<double>(sums, valueAt(swatch, code, pixel), swatch[pixel],
                                             swatch[pixels + pixel], model.fitAbove,
                                             model.fitBelow);
        std::transform(sums, sums + scalingSums, totals, totals, std::plus());
    }

    static float valueAt(const float* swatch, Code code, int pixel) {
        return scalar::interpret(code.data(), static_cast<int>(code.size()),
                                 swatch + SwatchLayout::inputPlace(pixel));
    }
};

/// The masks' SSIM does the work: a program's output is the input of a mask that changes nothing.
class SwatchWindows {
public:
    explicit SwatchWindows(const Model& model) : model_(model), tile_(model) {}

    [[nodiscard]] float* outputs() { return outputs_.data(); }

    void load(const float* swatch) {
        tile_.load(
            model_, {viewOf(swatch), viewOf(swatch + pixels), {}, &outputView_},
            {0, ssimReach, ssimReach, area.width - 2 * ssimReach, area.height - 2 * ssimReach});
    }

    void addLossOfOutputs(double& sum) {
        tile_.inputs.load({&outputView_, 1}, {0, 0, area.width, area.height}, Border::Zero);
        constexpr std::array identity{1.0F, 0.0F};
        scoreTile(model_, tile_, identity.data(), {&sum, 1});
    }

private:
    static constexpr MaskSize area{SwatchLayout::width, ssimSwatchRows};
    static constexpr int pixels = area.taps();

    static PlaneView viewOf(const float* values) {
        return {values, area.width, area.height, area.width};
    }

    Model model_;
    SsimTile tile_;
    std::vector<float> outputs_ = std::vector<float>(pixels);
    PlaneView outputView_ = viewOf(outputs_.data());
};

template <typename Units>
class CpuProgramScorer final : public ProgramScorer {
public:
    explicit CpuProgramScorer(const SwatchSet& set) : set_(set), windows_(set.model.output) {}

    void load(std::span<const Program> programs) override {
        code_.compile(programs, set_.model.layout, set_.model.inputBound);
    }

    void measure(TileRange swatches, std::span<double> sums, const std::stop_token& stop) override {
        sumInBundles(swatches, sums, stop,
                     [&](const float* swatch, int p, std::span<double> partial) {
                         Units::addSums(set_.model, swatch, code_[p], &partial[p * scalingSums]);
                     });
    }

    void score(std::span<const Scaling> scalings, TileRange swatches, std::span<double> sums,
               const std::stop_token& stop) override {
        if (set_.model.output.loss != Loss::Ssim) {
            sumInBundles(swatches, sums, stop,
                         [&](const float* swatch, int p, std::span<double> partial) {
                             partial[p] += Units::loss(set_.model, swatch, code_[p], scalings[p]);
                         });
            return;
        }
        sum(swatches, sums, stop, [&](int index, int first, int end, std::span<double> partial) {
            const float* swatch = set_.swatches[index];
            SwatchWindows& windows = windows_.local();
            windows.load(swatch);
            for (int p = first; p < end && !stop.stop_requested(); ++p) {
                Units::write(set_.model, swatch, code_[p], scalings[p], windows.outputs());
                windows.addLossOfOutputs(partial[p]);
            }
        });
    }

private:
    void sum(TileRange pieces, std::span<double> sums, const std::stop_token& stop,
             const auto& addPiece) {
        const auto work = [&] { sums_.sum(pieces, code_.count(), sums, stop, addPiece); };
        if constexpr (Units::threaded)
            work();
        else
            tbb::task_arena(1).execute(work);
    }

    /// A program runs on as many swatches in a row as a core's cache holds. After the first, the
    /// CPU foresees the interpreter's jumps, which doubles its speed.
    void sumInBundles(TileRange swatches, std::span<double> sums, const std::stop_token& stop,
                      const auto& add) {
        constexpr int cachedFloats = 96 * 1024;
        const int bundle = std::clamp(cachedFloats / set_.model.layout.size, 1, 16);
        sum({0, divideUp(swatches.count, bundle)}, sums, stop,
            [&](int index, int first, int end, std::span<double> partial) {
                const int last = std::min((index + 1) * bundle, swatches.count);
                for (int p = first; p < end; ++p)
                    for (int swatch = index * bundle; swatch < last; ++swatch)
                        add(set_.swatches[swatches.first + swatch], p, partial);
            });
    }

    const SwatchSet& set_;
    CodeBatch code_;
    SharedSums sums_;
    tbb::enumerable_thread_specific<SwatchWindows> windows_;
};

} // namespace

std::unique_ptr<ProgramScorer> makeVectorProgramScorer(const SwatchSet& set) {
    return std::make_unique<CpuProgramScorer<VectorUnits>>(set);
}

std::unique_ptr<ProgramScorer> makeSequentialProgramScorer(const SwatchSet& set) {
    return std::make_unique<CpuProgramScorer<OnePixelAtATime>>(set);
}

} // namespace evofilter

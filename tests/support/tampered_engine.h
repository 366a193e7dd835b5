// An engine for tests to make slow, wrong or broken.
#pragma once

#include "core/cpu/cpu_engine.h"
#include "core/fitness/engine_wrapper.h"
#include "core/fitness/swatch_set.h"

#include <functional>

namespace evofilter::test {

/// Runs after each batch, and may change its sums.
using Tamper = std::function<void(std::span<double> sums, TileRange, const std::stop_token&)>;

/// The CPU engine under any name.
class TamperedEngine : public EngineWrapper {
public:
    explicit TamperedEngine(std::string name, Tamper tamper = {})
        : EngineWrapper(makeCpuEngine()), name_(std::move(name)), tamper_(std::move(tamper)) {}

    [[nodiscard]] std::string name() const override { return name_; }
    [[nodiscard]] std::string description() const override { return "Tampered engine"; }
    [[nodiscard]] std::unique_ptr<Scorer> makeScorer(const TrainingSet& set) const override {
        return std::make_unique<TamperedScorer>(EngineWrapper::makeScorer(set), tamper_);
    }
    [[nodiscard]] std::unique_ptr<ProgramScorer>
    makeProgramScorer(const SwatchSet& set) const override {
        return std::make_unique<TamperedProgramScorer>(EngineWrapper::makeProgramScorer(set),
                                                       tamper_);
    }

private:
    struct TamperedScorer : Scorer {
        TamperedScorer(std::unique_ptr<Scorer> scorer, Tamper change)
            : honest(std::move(scorer)), tamper(std::move(change)) {}

        void score(std::span<const float> candidates, TileRange tiles, std::span<double> sums,
                   const std::stop_token& stop) override {
            honest->score(candidates, tiles, sums, stop);
            if (tamper)
                tamper(sums, tiles, stop);
        }

        std::unique_ptr<Scorer> honest;
        Tamper tamper;
    };

    struct TamperedProgramScorer : ProgramScorer {
        TamperedProgramScorer(std::unique_ptr<ProgramScorer> scorer, Tamper change)
            : honest(std::move(scorer)), tamper(std::move(change)) {}

        void load(std::span<const Program> programs) override { honest->load(programs); }
        void measure(TileRange swatches, std::span<double> sums,
                     const std::stop_token& stop) override {
            honest->measure(swatches, sums, stop);
        }
        void score(std::span<const Scaling> scalings, TileRange swatches, std::span<double> sums,
                   const std::stop_token& stop) override {
            honest->score(scalings, swatches, sums, stop);
            if (tamper)
                tamper(sums, swatches, stop);
        }

        std::unique_ptr<ProgramScorer> honest;
        Tamper tamper;
    };

    std::string name_;
    Tamper tamper_;
};

} // namespace evofilter::test

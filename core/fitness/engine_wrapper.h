// A base for engines that leave most of their work to another.
#pragma once

#include "core/fitness/engine.h"

namespace evofilter {

class EngineWrapper : public Engine {
public:
    explicit EngineWrapper(std::unique_ptr<Engine> engine)
        : owned_(std::move(engine)), engine_(owned_.get()) {}
    /// The engine must outlive it.
    explicit EngineWrapper(const Engine* engine) : engine_(engine) {}

    [[nodiscard]] std::string name() const override;
    [[nodiscard]] std::string description() const override;
    [[nodiscard]] Grain grain() const override;
    [[nodiscard]] std::unique_ptr<Scorer> makeScorer(const TrainingSet& set) const override;
    [[nodiscard]] std::unique_ptr<ProgramScorer>
    makeProgramScorer(const SwatchSet& set) const override;
    [[nodiscard]] std::unique_ptr<Scorer> makeLabelScorer(const LabelSet& set) const override;
    [[nodiscard]] std::vector<cv::Mat> derive(const Recipe& recipe, std::span<const Plane> bands,
                                              const std::stop_token& stop) const override;
    [[nodiscard]] BandMoments bandMoments(const Image& cube,
                                          const std::stop_token& stop) const override;
    [[nodiscard]] std::vector<std::int64_t> sumCues(const CueInputs& inputs) const override;

private:
    std::unique_ptr<Engine> owned_;
    const Engine* engine_;
};

} // namespace evofilter

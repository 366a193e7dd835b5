// A base for engines that leave most of their work to another.
#include "core/fitness/engine_wrapper.h"

#include "core/channels/band_moments.h"
#include "core/fitness/swatch_set.h"
#include "core/image/plane.h"

namespace evofilter {

std::string EngineWrapper::name() const {
    return engine_->name();
}

std::string EngineWrapper::description() const {
    return engine_->description();
}

Grain EngineWrapper::grain() const {
    return engine_->grain();
}

std::unique_ptr<Scorer> EngineWrapper::makeScorer(const TrainingSet& set) const {
    return engine_->makeScorer(set);
}

std::unique_ptr<ProgramScorer> EngineWrapper::makeProgramScorer(const SwatchSet& set) const {
    return engine_->makeProgramScorer(set);
}

std::unique_ptr<Scorer> EngineWrapper::makeLabelScorer(const LabelSet& set) const {
    return engine_->makeLabelScorer(set);
}

std::vector<cv::Mat> EngineWrapper::derive(const Recipe& recipe, std::span<const Plane> bands,
                                           const std::stop_token& stop) const {
    return engine_->derive(recipe, bands, stop);
}

BandMoments EngineWrapper::bandMoments(const Image& cube, const std::stop_token& stop) const {
    return engine_->bandMoments(cube, stop);
}

std::vector<std::int64_t> EngineWrapper::sumCues(const CueInputs& inputs) const {
    return engine_->sumCues(inputs);
}

} // namespace evofilter

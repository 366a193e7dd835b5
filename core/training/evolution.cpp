// The evolution of one mask: the loop of asking, scoring and telling.
#include "core/training/evolution.h"

#include "core/fitness/moments.h"
#include "core/search/genetic_algorithm.h"
#include "core/search/mask_space.h"

#include <numeric>

namespace evofilter {
namespace {

/// A smaller relative fall of the loss does not count as a gain.
constexpr double realGain = 1e-3;
/// With the mixed start, how long evolution is on its own.
constexpr int unaidedGenerations = 150;

/// No weights, and the target's mean as the bias.
Eigen::VectorXd flatMask(const Quadratic& moments) {
    Eigen::VectorXd parameters = Eigen::VectorXd::Zero(moments.cross.size());
    parameters.tail(1) = moments.cross.tail(1);
    return parameters;
}

/// The step of one whitened gene at which a candidate's output strays by this mean square.
float stepFor(double meanSquare, Eigen::Index genes) {
    return static_cast<float>(std::sqrt(std::max(meanSquare, 1e-30) / static_cast<double>(genes)));
}

std::vector<float> toFloats(const Eigen::VectorXd& values) {
    return {values.begin(), values.end()};
}

} // namespace

Evolution::Evolution(TrainingSet set, const Settings& settings, const Engine& engine,
                     const std::stop_token& stop)
    : settings_(settings),
      set_(std::move(set)),
      scorer_(engine.makeScorer(set_)),
      tiles_(set_.allTiles()) {
    const Quadratic moments = measureMoments(set_, stop);
    const LinearFit fit = fitLeastSquares(moments, maskSpace(set_.model));
    baseline_ = scored(fit.best, stop);
    start_ = settings.start == Start::LeastSquares ? baseline_ : scored(flatMask(moments), stop);
    best_ = start_;
    meanLoss_ = lossAtLastGain_ = best_.loss;
    startSearch(moments, fit);
    losses_.resize(search_->population());
    candidates_.resize(losses_.size() * set_.parameters());
}

void Evolution::startSearch(const Quadratic& moments, const LinearFit& fit) {
    const bool fromFit = settings_.start == Start::LeastSquares;
    const Eigen::VectorXd origin = fromFit ? fit.best : flatMask(moments);
    Eigen::VectorXd baselineGenes = fit.best - origin;

    if (settings_.search == SearchKind::Classic) {
        encoding_.emplace(origin, Eigen::MatrixXd::Identity(origin.size(), origin.size()));
        const float scatter = stepFor(1, origin.size());
        const SearchStart start{std::vector<float>(origin.size()), scatter, scatter, scatter};
        search_ =
            std::make_unique<GeneticAlgorithm>(settings_.ga, start, settings_.seed, scatter / 50);
    } else {
        encoding_.emplace(origin, fit.axes);
        baselineGenes = fit.axes.transpose() * (moments.gram * baselineGenes);
        const float wide = stepFor(moments.error(flatMask(moments)), fit.axes.cols());
        baselineStep_ = std::min(wide, stepFor(moments.error(fit.best), fit.axes.cols())) / 10;
        const SearchStart start{.genes = std::vector<float>(fit.axes.cols()),
                                .smallestStep = fromFit ? baselineStep_ / 10 : wide,
                                .largestStep = fromFit ? baselineStep_ * 10 : wide,
                                .stepLimit = wide};
        search_ = std::make_unique<GeneticAlgorithm>(settings_.ga, start, settings_.seed);
    }
    if (settings_.start == Start::Mixed)
        waitingBaseline_ = toFloats(baselineGenes);
}

Candidate Evolution::scored(const Eigen::VectorXd& parameters, const std::stop_token& stop) {
    Candidate candidate{toFloats(parameters)};
    scorer_->score(candidate.parameters, tiles_, {&candidate.loss, 1}, stop);
    candidate.loss /= set_.weight(tiles_);
    return candidate;
}

void Evolution::score(const std::stop_token& stop) {
    encoding_->decode(search_->ask(), candidates_);
    scorer_->score(candidates_, tiles_, losses_, stop);
    const double perPixel = 1 / set_.weight(tiles_);
    for (double& loss : losses_)
        loss *= perPixel;
}

void Evolution::advance() {
    ++generation_;
    meanLoss_ = std::reduce(losses_.begin(), losses_.end()) / static_cast<double>(losses_.size());
    if (const auto winner = std::ranges::min_element(losses_); *winner < best_.loss) {
        const auto first = candidates_.begin() + (winner - losses_.begin()) * set_.parameters();
        std::copy_n(first, set_.parameters(), best_.parameters.begin());
        best_.loss = *winner;
    }
    if (best_.loss < lossAtLastGain_ * (1 - realGain)) {
        lossAtLastGain_ = best_.loss;
        lastGain_ = generation_;
    }
    search_->tell(losses_);
    if (!waitingBaseline_.empty() && (generation_ >= unaidedGenerations || converged()))
        offerBaseline();
}

void Evolution::offerBaseline() {
    if (baseline_.loss < best_.loss) {
        search_->adopt(waitingBaseline_, baselineStep_);
        best_ = baseline_;
        baselineJoined_ = lastGain_ = generation_;
        lossAtLastGain_ = best_.loss;
    }
    waitingBaseline_.clear();
}

bool Evolution::converged() const {
    return settings_.patience > 0 && generation_ - lastGain_ >= settings_.patience;
}

double Evolution::confirm(const Engine& engine, const std::stop_token& stop) {
    if (!waitingBaseline_.empty())
        offerBaseline();
    const TileRange all = set_.allTiles();
    std::vector<float> finalists = best_.parameters;
    finalists.insert(finalists.end(), start_.parameters.begin(), start_.parameters.end());
    std::array<double, 2> sums{};
    engine.makeScorer(set_)->score(finalists, all, sums, stop);
    if (sums[1] < sums[0])
        best_ = start_;
    best_.loss = std::ranges::min(sums) / set_.weight(all);
    return sums[1] / set_.weight(all);
}

} // namespace evofilter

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
/// After this many generations without one, early rejection takes a larger sample.
constexpr int stallBeforeGrowth = 10;
/// With the mixed start, how long evolution is on its own.
constexpr int unaidedGenerations = 150;

/// Enough for 60 pixels a weight even at 31 x 31.
constexpr int samplesForFit = 65536;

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
      screening_(set_.allTiles(), settings.earlyRejection == Switch::On ? engine.grain().tiles
                                                                        : set_.allTiles().count) {
    const Moments moments = measureMoments(set_, set_.allTiles(), samplesForFit, stop);
    const LinearFit fit = fitLeastSquares(moments, maskSpace(set_.model));
    baseline_ = scored(toFloats(fit.best), stop);
    start_ = settings.start == Start::LeastSquares ? baseline_
                                                   : scored(toFloats(flatMask(moments)), stop);
    best_ = start_;
    meanLoss_ = lossAtLastGain_ = best_.loss;
    startSearch(moments, fit);
    scorer_->setIdleWork([this] { search_->prepare(); });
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

Candidate Evolution::scored(std::vector<float> parameters, const std::stop_token& stop) {
    Candidate candidate{std::move(parameters)};
    scorer_->score(candidate.parameters, screening_.judged(), {&candidate.loss, 1}, stop);
    candidate.loss /= set_.weight(screening_.judged());
    return candidate;
}

void Evolution::score(const std::stop_token& stop) {
    encoding_->decode(search_->ask(), candidates_);
    scorer_->score(candidates_, screening_.sample(), losses_, stop);
    const auto lowest = std::ranges::min_element(losses_);
    const auto first = candidates_.begin() + (lowest - losses_.begin()) * set_.parameters();
    winner_ = {{first, first + set_.parameters()}, *lowest / set_.weight(screening_.sample())};
    if (screening_.sample() != screening_.judged())
        winner_ = scored(winner_.parameters, stop);

    // A sample may be easier or harder than the whole, so the mean is taken relative to the winner.
    const double mean = std::reduce(losses_.begin(), losses_.end()) / std::ssize(losses_);
    meanLoss_ = winner_.loss + (mean - *lowest) / set_.weight(screening_.sample());
}

void Evolution::advance() {
    ++generation_;
    if (winner_.loss < best_.loss)
        best_ = winner_;
    if (best_.loss < lossAtLastGain_ * (1 - realGain)) {
        lossAtLastGain_ = best_.loss;
        lastGain_ = generation_;
    }
    search_->tell(losses_);
    screening_.next();
    if (const int stall = generation_ - lastGain_; stall > 0 && stall % stallBeforeGrowth == 0)
        screening_.grow();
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

// The evolution of the masks of one output: the loop of asking, scoring and telling.
#include "core/learn/mask/mask_evolution.h"

#include "core/learn/mask/integer_bias.h"

#include <numeric>

namespace evofilter {
namespace {

/// A smaller relative fall of the loss never counts as a gain.
constexpr double leastGain = 1e-3;
/// Once it is level with least squares, a run is only polishing, and has to gain this much for each
/// second that `usualPatience` generations take.
constexpr double gainForASecond = 0.05;
constexpr int usualPatience = Settings().patience;
/// Nor does its sample grow once a generation takes this long.
constexpr double longGeneration = 0.01;
/// After this many generations without one, early rejection takes a larger sample.
constexpr int stallBeforeGrowth = 10;
/// With the mixed start, how long evolution is on its own.
constexpr int unaidedGenerations = 150;

} // namespace

MaskEvolution::MaskEvolution(TrainingSet set, const Settings& settings, const MaskProblem& problem,
                             const Engine& engine, const std::stop_token& stop)
    : patience_(settings.patience),
      speed_(engine.grain().speed),
      set_(std::move(set)),
      scorer_(engine.makeScorer(set_)),
      heldOut_(heldOutOf(set_.allTiles(), settings.holdOut)),
      screening_({0, heldOut_.first},
                 settings.earlyRejection == Switch::On ? engine.grain().tiles : heldOut_.first) {
    const Moments moments = measureMoments(set_, {0, heldOut_.first}, samplesForFit, stop);
    const double roundingError = problem.quantum * problem.quantum / 12;
    const Ridge ridge =
        settings.ridge ? Ridge{*settings.ridge} : ridgeForNoise(set_.model, moments, roundingError);
    ridge_ = ridge.strength;
    penalty_ = {set_.model, moments, {ridge, settings.smoothness, settings.sparsity}};
    request_ = {.model = set_.model,
                .error = penalty_.addedTo(moments),
                .sparsity = penalty_.sparsity(),
                .constraints = settings.constraints,
                .rounding = settings.rounding,
                .sourceScale = problem.sourceScale,
                .targetScale = problem.targetScale,
                .kind = settings.search,
                .ga = settings.ga,
                .seed = settings.seed,
                .start = settings.start,
                .from = problem.from};
    plan_ = planSearch(request_, stop);

    // Near the baseline, the loss moves with the squared error at about this rate.
    baseline_ = {plan_.baseline, lossOn(screening_.judged(), plan_.baseline, stop)};
    const double squaredError = moments.error(
        Eigen::Map<const Eigen::VectorXf>(plan_.baseline.data(), set_.parameters()).cast<double>());
    penaltyScale_ = settings.loss == Loss::Mse
                        ? 1
                        : baseline_.loss / std::max({squaredError, roundingError, 1e-60}) /
                              (settings.loss == Loss::Mae ? 2 : 1);
    baseline_.loss += penaltyOf(plan_.baseline);
    baselineWaits_ = settings.start == Start::Mixed && problem.from.empty();

    best_ = start_ = plan_.start == plan_.baseline
                         ? baseline_
                         : Candidate{plan_.start, lossOn(screening_.judged(), plan_.start, stop)};
    heldOutLoss_ = heldOutLossOf(best_, stop);
    baselinesHeldOutLoss_ = heldOutLossOf(baseline_, stop);
    meanLoss_ = best_.loss;
    stall_.restart(best_.loss);
    losses_.resize(plan_.search->population());
    candidates_.resize(losses_.size() * set_.parameters());
    scorer_->setIdleWork([this] { plan_.search->prepare(); });
}

double MaskEvolution::penaltyOf(std::span<const float> candidate) const {
    return penalty_.none() ? 0 : penaltyScale_ * penalty_(candidate);
}

double MaskEvolution::lossOn(TileRange tiles, std::span<const float> candidate,
                             const std::stop_token& stop) {
    double sum = 0;
    scorer_->score(candidate, tiles, {&sum, 1}, stop);
    return sum / set_.weight(tiles) + penaltyOf(candidate);
}

std::optional<double> MaskEvolution::heldOutLossOf(const Candidate& candidate,
                                                   const std::stop_token& stop) {
    if (heldOut_.count == 0)
        return std::nullopt;
    const TileRange tiles{heldOut_.first, std::min(heldOut_.count, screening_.judged().count)};
    return lossOn(tiles, candidate.parameters, stop);
}

std::span<const float> MaskEvolution::candidate(std::size_t index) const {
    const std::size_t parameters = set_.parameters();
    return std::span(candidates_).subspan(index * parameters, parameters);
}

void MaskEvolution::score(const std::stop_token& stop) {
    scored_ = false;
    plan_.encoding->decode(plan_.search->ask(), candidates_);
    scorer_->score(candidates_, screening_.sample(), losses_, stop);
    const double perPixel = 1 / set_.weight(screening_.sample());
    for (double& loss : losses_)
        loss *= perPixel;
    if (!penalty_.none())
        for (std::size_t c = 0; c < losses_.size(); ++c)
            losses_[c] += penaltyOf(candidate(c));

    const auto lowest = std::ranges::min_element(losses_);
    const auto winner = candidate(lowest - losses_.begin());
    winner_ = {{winner.begin(), winner.end()}, *lowest};
    if (screening_.sample() != screening_.judged())
        winner_.loss = winner_.parameters == best_.parameters
                           ? best_.loss
                           : lossOn(screening_.judged(), winner, stop);
    if (winner_.loss < best_.loss)
        winnersHeldOutLoss_ = heldOutLossOf(winner_, stop);

    // A sample may be easier or harder than the whole, so the mean is taken relative to the winner.
    const double mean = std::reduce(losses_.begin(), losses_.end()) / std::ssize(losses_);
    meanLoss_ = winner_.loss + mean - *lowest;
    scored_ = true;
}

Population MaskEvolution::population(std::size_t leaders) const {
    if (!scored_)
        return {};
    std::vector<std::size_t> ranking(losses_.size());
    std::iota(ranking.begin(), ranking.end(), 0);
    std::erase_if(ranking, [this](std::size_t c) { return std::isnan(losses_[c]); });
    std::ranges::stable_sort(ranking, {}, [this](std::size_t c) { return losses_[c]; });
    const auto twins = std::ranges::unique(ranking, [this](std::size_t a, std::size_t b) {
        return std::ranges::equal(candidate(a), candidate(b));
    });
    ranking.resize(std::min(leaders, ranking.size() - twins.size()));

    Population population{.diversity = diversity()};
    for (const std::size_t c : ranking)
        population.leaders.push_back({masksOf(candidate(c), request_).front(),
                                      winner_.loss + losses_[c] - losses_[ranking.front()]});
    return population;
}

double MaskEvolution::diversity() const {
    const Eigen::Map<const Eigen::MatrixXf> all(candidates_.data(), set_.parameters(),
                                                std::ssize(losses_));
    const auto weights = all.topRows(set_.model.taps());
    const Eigen::VectorXf centre = weights.rowwise().mean();
    return std::sqrt((weights.colwise() - centre).squaredNorm() /
                     static_cast<double>(weights.size()));
}

void MaskEvolution::advance() {
    if (winner_.loss < best_.loss) {
        best_ = winner_;
        heldOutLoss_ = winnersHeldOutLoss_;
    }
    stall_.advance(best_.loss, realGain());
    plan_.search->tell(losses_);
    screening_.next();
    if (stall_.lastedAnother(stallBeforeGrowth) && polishingSeconds() < longGeneration)
        screening_.grow();
    if (baselineWaits_ && (stall_.generation() >= unaidedGenerations || converged()))
        offerBaseline();
}

/// Estimated from the work, never timed, so that a seed always gives the same run.
double MaskEvolution::polishingSeconds() const {
    if (best_.loss > baseline_.loss)
        return 0;
    const double hostSpeed = Grain().speed;
    return static_cast<double>(candidates_.size()) *
           (set_.weight(screening_.sample()) / speed_ + set_.parameters() / hostSpeed);
}

double MaskEvolution::realGain() const {
    return std::clamp(gainForASecond * usualPatience * polishingSeconds(), leastGain, 0.1);
}

void MaskEvolution::offerBaseline() {
    if (std::exchange(baselineWaits_, false) && baseline_.loss < best_.loss) {
        plan_.search->adopt(plan_.baselineGenes, plan_.baselineStep);
        best_ = baseline_;
        heldOutLoss_ = baselinesHeldOutLoss_;
        baselineJoined_ = stall_.generation();
        stall_.restart(best_.loss);
    }
}

bool MaskEvolution::converged() const {
    return stall_.outlasts(patience_);
}

double MaskEvolution::confirm(const Engine& engine, const std::stop_token& stop) {
    offerBaseline();
    const std::unique_ptr<Scorer> scorer = engine.makeScorer(set_);
    const auto errorOf = [&](const Candidate& candidate) {
        double sum = 0;
        scorer->score(candidate.parameters, set_.allTiles(), {&sum, 1}, stop);
        return sum / set_.weight(set_.allTiles());
    };
    const double startError = errorOf(start_);
    const double bestError = best_.parameters == start_.parameters ? startError : errorOf(best_);
    start_.loss = startError + penaltyOf(start_.parameters);
    best_.loss = bestError + penaltyOf(best_.parameters);
    // A user who continues from a filter judges the result by its error, without the penalty.
    if (start_.loss < best_.loss || (!request_.from.empty() && startError < bestError))
        best_ = start_;
    settleIntegerBias(best_.parameters, set_, request_);
    return start_.loss;
}

} // namespace evofilter

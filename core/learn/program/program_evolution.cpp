// The evolution of a program.
#include "core/learn/program/program_evolution.h"

#include "core/base/integers.h"

#include <opencv2/core.hpp>

#include <algorithm>

namespace evofilter {
namespace {

/// A smaller relative fall of the priced loss does not count as a gain.
constexpr double leastGain = 2e-3;
/// After this many generations without one, early rejection takes a larger sample.
constexpr int stallBeforeGrowth = 50;
/// It does not grow so far that a generation would take more seconds. Estimated, never timed.
constexpr double longGeneration = 0.003;
/// Of a generation, so many are judged on many pixels.
constexpr std::size_t mostChallengers = 4;
/// Scalings are fitted on half of the sample, within these numbers of swatches.
constexpr int fewestFitted = 8;
constexpr int mostFitted = 64;

std::size_t hashOf(Tree tree) {
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(tree.data()), tree.size_bytes()});
}

std::vector<Program> programsOf(const Front& front) {
    std::vector<Program> programs;
    for (const FrontPoint& point : front)
        programs.push_back(point.program);
    return programs;
}

int largestSample(const Settings& settings, const Engine& engine, const SwatchSet& set) {
    const double nodes = 1.0 * settings.ga.population * settings.vocabulary.mostNodes;
    return static_cast<int>(
        std::min(1e6, longGeneration * engine.grain().speed / (nodes * set.model.layout.pixels())));
}

int firstSample(const Settings& settings, const Engine& engine, const SwatchSet& set) {
    if (settings.earlyRejection == Switch::Off)
        return set.all().count;
    return std::max(Grain().tiles, engine.grain().tiles / 2) * SwatchLayout::bandRows /
           set.model.layout.rows;
}

} // namespace

ProgramEvolution::ProgramEvolution(SwatchSet set, const Settings& settings, const Program& start,
                                   const TreeGrower& grower, double quantum, const Engine& engine,
                                   const std::stop_token& stop)
    : set_(std::move(set)),
      scorer_(engine.makeProgramScorer(set_)),
      vocabulary_(settings.vocabulary),
      patience_(settings.patience),
      roundingLoss_(settings.loss == Loss::Mae ? quantum / 4 : quantum * quantum / 12),
      heldOut_(heldOutOf(set_.all(), settings.holdOut)),
      screening_({0, heldOut_.first}, firstSample(settings, engine, set_)),
      largestSample_(largestSample(settings, engine, set_)),
      search_(grower, settings.ga, settings.seed, roundingLoss_, {&start, 1}),
      start_(start) {
    best_ = {start, lossOf(start, stop)};
    front_ = {best_};
    heldOutLoss_ = heldOutLossOf(start, stop);
    meanLoss_ = best_.loss;
    stall_.restart(best_.loss);
}

std::vector<double> ProgramEvolution::lossesOn(ProgramScorer& scorer, TileRange swatches,
                                               std::span<const Program> programs,
                                               const std::stop_token& stop) const {
    std::vector<double> losses(programs.size());
    scorer.load(programs);
    scorer.score(std::vector<Scaling>(programs.size()), swatches, losses, stop);
    takeMeans(losses, swatches);
    return losses;
}

/// What is far below one level is only FP32's rounding, and must not decide between programs.
void ProgramEvolution::takeMeans(std::span<double> sums, TileRange swatches) const {
    for (double& loss : sums) {
        loss /= set_.weight(swatches);
        if (loss < 0.01 * roundingLoss_)
            loss = 0;
    }
}

double ProgramEvolution::lossOf(const Program& program, const std::stop_token& stop) {
    return lossesOn(*scorer_, screening_.judged(), {&program, 1}, stop).front();
}

std::optional<double> ProgramEvolution::heldOutLossOf(const Program& program,
                                                      const std::stop_token& stop) {
    if (heldOut_.count == 0)
        return std::nullopt;
    return lossesOn(*scorer_, heldOut_, {&program, 1}, stop).front();
}

std::vector<Scaling> ProgramEvolution::fitLoaded(std::size_t programs, TileRange swatches,
                                                 Scaling (*fit)(ScalingSums),
                                                 const std::stop_token& stop) {
    std::vector<Scaling> scalings(programs);
    if (!vocabulary_.scales())
        return scalings;
    std::vector<double> sums(programs * scalingSums);
    scorer_->measure(swatches, sums, stop);
    for (std::size_t p = 0; p < programs; ++p)
        scalings[p] = fit(ScalingSums(&sums[p * scalingSums], scalingSums));
    return scalings;
}

ProgramEvolution::Scored ProgramEvolution::scoreGeneration(const std::stop_token& stop) {
    const std::span<const Program> programs = search_.ask();
    const TileRange sample = screening_.sample();
    const int fitted =
        std::min(sample.count, std::clamp(sample.count / 2, fewestFitted, mostFitted));
    scorer_->load(programs);
    Scored scored{fitLoaded(programs.size(), {sample.first, fitted}, fitScaling, stop),
                  std::vector<double>(programs.size())};
    scorer_->score(scored.scalings, sample, scored.losses, stop);
    takeMeans(scored.losses, sample);
    return scored;
}

/// The programs that, on this generation's sample, beat the front by most at their size.
std::vector<Program> ProgramEvolution::challengers(const Scored& generation,
                                                   const std::stop_token& stop) {
    const std::vector<double> frontLosses =
        lossesOn(*scorer_, screening_.sample(), programsOf(front_), stop);
    std::vector<double> toBeat(vocabulary_.mostNodes + 1, HUGE_VAL);
    for (std::size_t point = 0; point < front_.size(); ++point)
        for (std::size_t nodes = front_[point].program.size(); nodes < toBeat.size(); ++nodes)
            toBeat[nodes] = frontLosses[point];

    const std::span<const Program> programs = search_.ask();
    std::vector<std::pair<double, std::size_t>> ratios;
    for (std::size_t p = 0; p < programs.size(); ++p) {
        const std::size_t nodes = programs[p].size() + generation.scalings[p].nodes();
        if (nodes < toBeat.size() && generation.losses[p] < toBeat[nodes] &&
            !tried_.contains(hashOf(programs[p])))
            ratios.emplace_back(generation.losses[p] / toBeat[nodes], p);
    }
    std::ranges::sort(ratios);
    std::vector<Program> chosen;
    for (const auto& [ratio, p] : ratios)
        if (chosen.size() < mostChallengers && std::ranges::count(chosen, programs[p]) == 0)
            chosen.push_back(programs[p]);
    return chosen;
}

/// Each challenger is judged as it is, and with a scaling that is fitted on many pixels.
Front ProgramEvolution::frontWith(std::span<const Program> challengers,
                                  const std::stop_token& stop) {
    Front front = front_;
    if (challengers.empty())
        return front;
    scorer_->load(challengers);
    const std::vector<Scaling> scalings =
        fitLoaded(challengers.size(), screening_.judged(), fitTidyScaling, stop);
    std::vector<Program> forms(challengers.begin(), challengers.end());
    for (std::size_t c = 0; c < challengers.size(); ++c)
        if (Program scaled = withScaling(challengers[c], scalings[c]);
            scaled != challengers[c] && vocabulary_.fits(scaled))
            forms.push_back(std::move(scaled));
    const std::vector<double> losses = lossesOn(*scorer_, screening_.judged(), forms, stop);
    for (std::size_t form = 0; form < forms.size(); ++form)
        offer(front, {std::move(forms[form]), losses[form]});
    return front;
}

void ProgramEvolution::step(const std::stop_token& stop) {
    Scored scored = scoreGeneration(stop);
    const std::vector<Program> challenging = challengers(scored, stop);
    Front front = frontWith(challenging, stop);
    if (const FrontPoint& best = bestOf(front, roundingLoss_); best != best_) {
        heldOutLoss_ = heldOutLossOf(best.program, stop);
        best_ = best;
    }

    // Nothing below can be cancelled.
    front_ = std::move(front);
    if (constexpr std::size_t remembered = 1 << 16; tried_.size() > remembered)
        tried_.clear();
    for (const Program& program : challenging)
        tried_.insert(hashOf(program));
    search_.tell(scored.losses, scored.scalings, front_);

    // A sample may be easier or harder than the whole, so the mean is taken relative to the winner.
    std::erase_if(scored.losses, [](double loss) { return !std::isfinite(loss); });
    if (!scored.losses.empty())
        meanLoss_ = best_.loss + cv::mean(scored.losses)[0] - std::ranges::min(scored.losses);
    noteProgress();
}

void ProgramEvolution::noteProgress() {
    stall_.advance(pricedLoss(best_.loss, best_.program.size(), roundingLoss_), leastGain);
    screening_.next();
    if (stall_.lastedAnother(stallBeforeGrowth) && 2 * screening_.sample().count <= largestSample_)
        screening_.grow();
}

bool ProgramEvolution::nearlyExact() const {
    return best_.loss <= 1.05 * roundingLoss_;
}

/// A program that is right can only still get shorter, which does not take long.
bool ProgramEvolution::converged() const {
    return stall_.outlasts(nearlyExact() ? divideUp(patience_, 10) : patience_);
}

double ProgramEvolution::confirm(const Engine& engine, const std::stop_token& stop) {
    std::vector<Program> programs = programsOf(front_);
    programs.push_back(start_);
    const std::vector<double> losses =
        lossesOn(*engine.makeProgramScorer(set_), set_.all(), programs, stop);
    front_.clear();
    for (std::size_t p = 0; p < programs.size(); ++p)
        offer(front_, {programs[p], losses[p]});
    const double startLoss = losses.back();
    if (!front_.empty())
        best_ = bestOf(front_, roundingLoss_);
    if (best_.loss > startLoss)
        best_ = {start_, startLoss};
    return startLoss;
}

void ProgramEvolution::prefer(const Program& program, const Engine& engine,
                              const std::stop_token& stop) {
    best_ = {program,
             lossesOn(*engine.makeProgramScorer(set_), set_.all(), {&program, 1}, stop).front()};
    std::erase_if(front_, [&](const FrontPoint& point) {
        return point.program.size() >= program.size() || point.loss <= best_.loss;
    });
    front_.push_back(best_);
}

} // namespace evofilter

// The evolution of a classifier's masks.
#include "core/learn/labels/label_evolution.h"

#include "core/base/integers.h"
#include "core/search/cma_es.h"
#include "core/search/genetic_algorithm.h"

#include <Eigen/LU>

#include <numeric>

namespace evofilter {
namespace {

/// A smaller relative fall of the loss does not count as a gain.
constexpr double leastGain = 2e-3;
/// With the mixed start, how long evolution is on its own.
constexpr int unaidedGenerations = 60;
/// The root mean square by which a candidate's scores stray: near a fit, and in a random start.
constexpr float nearStray = 0.3F;
constexpr float wideStray = 3;

/// Adding the same to every class changes nothing, so the first class has no genes.
Eigen::MatrixXd axesFor(const LogisticFit& fit) {
    const Eigen::Index own = fit.axes.rows();
    const Eigen::Index classes = fit.layer.rows();
    Eigen::MatrixXd axes = Eigen::MatrixXd::Zero(classes * own, (classes - 1) * own);
    for (Eigen::Index number = 1; number < classes; ++number)
        axes.block(number * own, (number - 1) * own, own, own) = fit.axes;
    return axes;
}

/// Those that lead from all zeros to a classifier that decides like the fit.
std::vector<float> genesOf(const LogisticFit& fit) {
    const Eigen::MatrixXd beyondFirst =
        (fit.layer.bottomRows(fit.layer.rows() - 1).rowwise() - fit.layer.row(0)).cast<double>();
    const Eigen::MatrixXf genes = fit.axes.lu().solve(beyondFirst.transpose()).cast<float>();
    return {genes.data(), genes.data() + genes.size()};
}

} // namespace

LabelEvolution::LabelEvolution(const LabelledPixels::Samples& samples, const Settings& settings,
                               const std::vector<float>& from, const Engine& engine,
                               const std::stop_token& stop)
    : patience_(settings.patience),
      set_{{samples.training.classes, static_cast<int>(samples.training.features.rows()),
            settings.loss}},
      training_(addTiles(samples.training)),
      heldOut_(addTiles(samples.heldOut)),
      scorer_(engine.makeLabelScorer(set_)) {
    const LogisticFit fit = fitLogistic(samples.training, stop);
    ridge_ = fit.ridge;
    const auto fitted = fit.layer.reshaped<Eigen::RowMajor>();
    baseline_ = scored(std::vector(fitted.begin(), fitted.end()), stop);
    baselineGenes_ = genesOf(fit);

    const bool scattered = from.empty() && settings.start != Start::LeastSquares;
    baselineWaits_ = scattered && settings.start == Start::Mixed;
    best_ = baseline_;
    if (scattered || !from.empty())
        best_ = scored(scattered ? std::vector<float>(set_.model.parameters()) : from, stop);
    startLoss_ = meanLoss_ = best_.loss;
    stall_.restart(best_.loss);

    const Eigen::Map<const Eigen::VectorXf> origin(best_.parameters.data(),
                                                   set_.model.parameters());
    encoding_ = std::make_unique<LinearEncoding>(origin.cast<double>(), axesFor(fit));
    const float perGene = 1 / std::sqrt(static_cast<float>(fit.axes.cols()));
    const float largest = (scattered ? wideStray : nearStray) * perGene;
    const SearchStart start{std::vector<float>(baselineGenes_.size()), largest / 10, largest,
                            wideStray * perGene};
    if (settings.search == SearchKind::CmaEs)
        search_ = std::make_unique<CmaEs>(settings.ga.population, start, settings.seed);
    else
        search_ = std::make_unique<GeneticAlgorithm>(settings.ga, start, settings.seed);
}

LabelEvolution::Part LabelEvolution::addTiles(const LabelledSamples& samples) {
    constexpr int pixels = LabelModel::tilePixels;
    const int features = set_.model.features;
    Part part{{set_.tiles.rows, divideUp(samples.count(), pixels)},
              std::vector<double>(samples.classes)};
    cv::Mat1f tiles(part.tiles.count, set_.model.tileSize(), 0.0F);
    for (int i = 0; i < samples.count(); ++i) {
        float* own = tiles[i / pixels] + i % pixels;
        for (int feature = 0; feature < features; ++feature)
            own[feature * pixels] = samples.features(feature, i);
        own[features * pixels] = static_cast<float>(samples.labels[i]);
        own[(features + 1) * pixels] = samples.weights[i];
        part.labelled[samples.labels[i]] += samples.weights[i];
    }
    set_.tiles.push_back(cv::Mat(tiles));
    return part;
}

std::vector<double> LabelEvolution::lossesOn(const Part& part, std::span<const float> candidates,
                                             const std::stop_token& stop) {
    const LabelModel& model = set_.model;
    std::vector<double> losses(candidates.size() / model.parameters());
    std::vector<double> sums(losses.size() * model.sums());
    scorer_->score(candidates, part.tiles, sums, stop);
    const double weight = std::reduce(part.labelled.begin(), part.labelled.end());
    const auto present = static_cast<double>(model.classes - std::ranges::count(part.labelled, 0));
    for (std::size_t c = 0; c < losses.size(); ++c) {
        const double* own = &sums[c * model.sums()];
        if (model.loss == Loss::F1) {
            for (int number = 0; number < model.classes; ++number)
                losses[c] += f1Of(own[2 * number + 1], part.labelled[number], own[2 * number]);
            losses[c] = std::max(0.0, 1 - losses[c] / present);
        } else {
            // Without the fit's ridge, classes that can be separated would drive weights to
            // infinity.
            const Eigen::Map<const Eigen::MatrixXf> rows(&candidates[c * model.parameters()],
                                                         model.features + 1, model.classes);
            const auto weights = rows.topRows(model.features);
            losses[c] = own[0] / weight +
                        ridge_ * (weights.colwise() - weights.rowwise().mean()).squaredNorm();
        }
    }
    return losses;
}

LabelEvolution::Scored LabelEvolution::scored(std::span<const float> parameters,
                                              const std::stop_token& stop) {
    Scored result{{parameters.begin(), parameters.end()},
                  lossesOn(training_, parameters, stop).front()};
    if (heldOut_.tiles.count > 0)
        result.heldOutLoss = lossesOn(heldOut_, parameters, stop).front();
    return result;
}

void LabelEvolution::step(const std::stop_token& stop) {
    const std::size_t parameters = set_.model.parameters();
    std::vector<float> candidates(search_->population() * parameters);
    encoding_->decode(search_->ask(), candidates);
    const std::vector<double> losses = lossesOn(training_, candidates, stop);
    if (const auto lowest = std::ranges::min_element(losses); *lowest < best_.loss * (1 - 1e-6))
        best_ = scored(
            std::span(candidates).subspan((lowest - losses.begin()) * parameters, parameters),
            stop);

    meanLoss_ = std::reduce(losses.begin(), losses.end()) / std::ssize(losses);
    stall_.advance(best_.loss, leastGain);
    search_->tell(losses);
    if (stall_.generation() >= unaidedGenerations || converged())
        offerBaseline();
}

/// Of two that are as good on the labels, the fit is the better guess for the other pixels.
void LabelEvolution::offerBaseline() {
    if (std::exchange(baselineWaits_, false) && baseline_.loss <= best_.loss) {
        search_->adopt(baselineGenes_, nearStray / std::sqrt(set_.model.features + 1.0F));
        best_ = baseline_;
        baselineJoined_ = stall_.generation();
        stall_.restart(best_.loss);
    }
}

bool LabelEvolution::converged() const {
    return stall_.outlasts(patience_);
}

void LabelEvolution::report(Progress& progress) const {
    progress.bestLoss = best_.loss;
    progress.meanLoss = meanLoss_;
    progress.baselineLoss = baseline_.loss;
    progress.heldOutLoss = best_.heldOutLoss;
    progress.baselineJoined = baselineJoined_;
}

double LabelEvolution::confirm() {
    offerBaseline();
    return startLoss_;
}

} // namespace evofilter

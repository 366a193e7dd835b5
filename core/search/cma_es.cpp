// The covariance matrix adaptation evolution strategy, with the usual learning rates.
#include "core/search/cma_es.h"

#include "core/numeric/bulk_random.h"
#include "core/numeric/products.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace evofilter {
namespace {

using Eigen::MatrixXd;
using Eigen::MatrixXf;
using Eigen::VectorXd;
using Eigen::VectorXf;

/// The step never falls below this share of its limit, which keeps clear of subnormals.
constexpr double smallestShare = 1e-11;
/// Added to every variance, the largest being 1, so that the covariance stays positive definite.
constexpr double varianceFloor = 1e-10;

std::span<float> valuesOf(MatrixXf& matrix) {
    return {matrix.data(), static_cast<std::size_t>(matrix.size())};
}

/// The weights of the better half of the samples, best first. They sum to 1.
VectorXf parentWeights(int samples) {
    const int parents = std::max(1, samples / 2);
    const Eigen::ArrayXf rank = Eigen::ArrayXf::LinSpaced(parents, 1, static_cast<float>(parents));
    const VectorXf weights = std::log(static_cast<float>(parents) + 0.5F) - rank.log();
    return weights / weights.sum();
}

struct Rates {
    Rates(double genes, const VectorXf& weights, bool correlated)
        : mass(1 / weights.squaredNorm()),
          stepPath((mass + 2) / (genes + mass + 5)),
          damping(1 + stepPath + 2 * std::max(0.0, std::sqrt((mass - 1) / (genes + 1)) - 1)),
          shapePath((4 + mass / genes) / (genes + 4 + 2 * mass / genes)),
          rankOne(2 / (std::pow(genes + 1.3, 2) + mass)),
          rankMu(2 * (mass - 2 + 1 / mass) / (std::pow(genes + 2, 2) + mass)) {
        const double haste = correlated ? 1 : (genes + 2) / 3; // a diagonal has less to learn
        rankOne *= haste;
        rankMu = std::min(1 - rankOne, rankMu * haste);
    }

    /// The effective number of parents.
    double mass;
    double stepPath;
    double damping;
    double shapePath;
    double rankOne;
    double rankMu;
};

/// The shape of the distribution. Samples are columns.
class Covariance {
public:
    explicit Covariance(Eigen::Index genes) : variances_(VectorXd::Ones(genes)) {
        if (genes <= CmaEs::mostCorrelatedGenes)
            matrix_.setIdentity(genes, genes);
        factorise();
    }

    [[nodiscard]] bool correlated() const { return matrix_.size() > 0; }

    /// Gives independent normal numbers this covariance, as of the last factorisation.
    void shape(MatrixXf& normals, MatrixXf& offsets) const {
        if (correlated())
            root_.apply(valuesOf(normals), valuesOf(offsets));
        else
            offsets.noalias() = deviations_.asDiagonal() * normals;
    }

    /// covariance = kept * covariance + news * news'
    void update(double kept, const MatrixXf& news) {
        if (correlated()) {
            MatrixXf added = MatrixXf::Zero(news.rows(), news.rows());
            added.selfadjointView<Eigen::Lower>().rankUpdate(news);
            matrix_ = kept * matrix_ + added.cast<double>();
            variances_ = matrix_.diagonal();
        } else {
            VectorXf added = VectorXf::Zero(news.rows());
            for (const auto& column : news.colwise())
                added += column.cwiseAbs2();
            variances_ = kept * variances_ + added.cast<double>();
        }
    }

    /// Scales the widest gene's deviation to 1, and returns what it was.
    double factorise() {
        const double widest = std::max(variances_.maxCoeff(), varianceFloor);
        variances_ = variances_.array() / widest + varianceFloor;
        deviations_ = variances_.cwiseSqrt().cast<float>();
        if (correlated()) {
            matrix_ /= widest;
            matrix_.diagonal() = variances_;
            Eigen::LLT<MatrixXd> cholesky(matrix_);
            if (cholesky.info() != Eigen::Success) // rounding ate the thinnest direction
                cholesky.compute(matrix_ = variances_.asDiagonal());
            const MatrixXd root = cholesky.matrixL();
            root_ = {{root.data(), static_cast<std::size_t>(root.size())},
                     std::vector<double>(root.rows())};
        }
        return std::sqrt(widest);
    }

private:
    VectorXd variances_;
    VectorXf deviations_;
    /// Its lower triangle. Empty when only the variances adapt.
    MatrixXd matrix_;
    AffineMap root_;
};

} // namespace

struct CmaEs::State {
    State(int population, const SearchStart& start, std::uint64_t seed)
        : genes(std::ssize(start.genes)),
          stepLimit(start.stepLimit),
          random(seed),
          weights(parentWeights(population - 1)),
          covariance(genes),
          rates(static_cast<double>(genes), weights, covariance.correlated()),
          normals(genes, population - 1),
          nextNormals(genes, population - 1),
          offsets(genes, population - 1),
          news(genes, weights.size() + 1),
          generation(genes, population),
          order(population - 1) {
        random.fillNormal(valuesOf(normals));
        moveTo(start.genes, std::sqrt(double{start.smallestStep} * start.largestStep));
    }

    void moveTo(std::span<const float> centre, double newStep) {
        mean = Eigen::Map<const VectorXf>(centre.data(), genes).cast<double>();
        step = newStep;
        stepPath = shapePath = VectorXd::Zero(genes);
        pathVariance = 0;
        sample();
    }

    void sample() {
        step = std::clamp(step, stepLimit * smallestShare, stepLimit);
        covariance.shape(normals, offsets);
        const VectorXf centre = mean.cast<float>();
        generation.col(0) = centre;
        generation.rightCols(offsets.cols()) =
            (static_cast<float>(step) * offsets).colwise() + centre;
    }

    /// The weighted mean of the best samples' columns.
    [[nodiscard]] VectorXd recombined(const MatrixXf& columns) const {
        VectorXf sum = VectorXf::Zero(genes);
        for (int parent = 0; parent < weights.size(); ++parent)
            sum += weights[parent] * columns.col(order[parent]);
        return sum.cast<double>();
    }

    /// Under random selection, a path keeps the distribution of one sample.
    void extend(VectorXd& path, double rate, const VectorXd& move) const {
        path = (1 - rate) * path + std::sqrt(rate * (2 - rate) * rates.mass) * move;
    }

    /// Moves that line up lengthen the step, and moves that cancel shorten it.
    void adaptStep() {
        extend(stepPath, rates.stepPath, recombined(normals));
        pathVariance += rates.stepPath * (2 - rates.stepPath) * (1 - pathVariance);
        const double length = std::sqrt(stepPath.squaredNorm() / expectedSquare());
        step *= std::exp(std::min(1.0, rates.stepPath / rates.damping * (length - 1)));
    }

    void adaptShape(const VectorXd& move) {
        // While the step is still growing, the path would stretch the covariance too far.
        const bool growing =
            stepPath.squaredNorm() > (2 + 4.0 / static_cast<double>(genes + 1)) * expectedSquare();
        extend(shapePath, rates.shapePath, growing ? VectorXd::Zero(genes) : move);
        for (int parent = 0; parent < weights.size(); ++parent)
            news.col(parent) = std::sqrt(static_cast<float>(rates.rankMu) * weights[parent]) *
                               offsets.col(order[parent]);
        news.rightCols(1) = (std::sqrt(rates.rankOne) * shapePath).cast<float>();
        covariance.update(1 - rates.rankOne - rates.rankMu, news);

        constexpr double worthFactorising = 0.05;
        unfactorised += rates.rankOne + rates.rankMu;
        if (unfactorised >= worthFactorising) {
            const double widest = covariance.factorise();
            step *= widest;
            shapePath /= widest;
            unfactorised = 0;
        }
    }

    /// Of the step's path under random selection.
    [[nodiscard]] double expectedSquare() const {
        return pathVariance * static_cast<double>(genes);
    }

    Eigen::Index genes;
    double stepLimit;
    BulkRandom random;
    VectorXf weights;
    Covariance covariance;
    Rates rates;

    VectorXd mean;
    /// The widest gene's deviation.
    double step = 0;
    VectorXd stepPath;
    VectorXd shapePath;
    /// Rises from 0 to 1 as the step's path, which starts empty, fills.
    double pathVariance = 0;
    /// The share of the covariance that was learnt since it was last factorised.
    double unfactorised = 0;

    MatrixXf normals;
    MatrixXf nextNormals;
    bool prepared = false;
    /// The samples, less the mean, over the step.
    MatrixXf offsets;
    MatrixXf news;
    MatrixXf generation;
    /// The samples from the best to the worst.
    std::vector<int> order;
};

CmaEs::CmaEs(int population, const SearchStart& start, std::uint64_t seed)
    : state_(std::make_unique<State>(population, start, seed)) {}

CmaEs::~CmaEs() = default;

int CmaEs::population() const {
    return static_cast<int>(state_->generation.cols());
}

std::span<const float> CmaEs::ask() const {
    return valuesOf(state_->generation);
}

void CmaEs::prepare() {
    if (!std::exchange(state_->prepared, true))
        state_->random.fillNormal(valuesOf(state_->nextNormals));
}

void CmaEs::tell(std::span<const double> losses) {
    State& state = *state_;
    std::iota(state.order.begin(), state.order.end(), 0);
    std::ranges::sort(state.order, {},
                      [&](int sample) { return std::pair(losses[sample + 1], sample); });
    const VectorXd move = state.recombined(state.offsets);
    state.mean += state.step * move;
    state.adaptStep();
    state.adaptShape(move);

    prepare();
    state.prepared = false;
    state.normals.swap(state.nextNormals);
    state.sample();
}

void CmaEs::adopt(std::span<const float> genes, float step) {
    state_->moveTo(genes, step);
}

} // namespace evofilter

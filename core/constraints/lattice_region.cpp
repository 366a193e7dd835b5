// Integer weights, reached by Babai's nearest-plane rounding and by short moves.
#include "core/base/error.h"
#include "core/constraints/annealing.h"
#include "core/constraints/region.h"
#include "core/constraints/sparse_fit.h"

#include <Eigen/Cholesky>

namespace evofilter {
namespace {

/// Rounds groups from the last to the first. Each one makes up for the errors of those before it.
class NearestPlane {
public:
    NearestPlane(const Lattice& lattice, std::vector<int> groups)
        : lattice_(lattice), groups_(std::move(groups)) {
        const MaskSpace& space = lattice.space();
        const double scale = space.error.gram(0, 0) > 0 ? space.error.gram(0, 0) : 1;
        Eigen::MatrixXd gram = space.error.gram(groups_, groups_);
        gram.diagonal().array() += 1e-9 * scale;
        if (const Eigen::VectorXd sizes = space.sizes(groups_); space.constraints.sum)
            gram.noalias() += 1e3 * scale * sizes * sizes.transpose();
        upper_ = gram.llt().matrixU();
    }

    [[nodiscard]] int count() const { return static_cast<int>(groups_.size()); }
    [[nodiscard]] Eigen::VectorXd whiten(const Eigen::VectorXd& change) const {
        return upper_ * change(groups_).eval();
    }

    /// Allowed values near `values` plus a whitened change. They may miss a fixed sum.
    [[nodiscard]] Eigen::VectorXd round(Eigen::VectorXd values, Eigen::VectorXd change) const {
        for (int i = count() - 1; i >= 0; --i) {
            double& value = values[groups_[i]];
            const double step = lattice_.nearest(value + change[i] / upper_(i, i)) - value;
            value += step;
            if (step != 0)
                change.head(i) -= step * upper_.col(i).head(i);
        }
        return values;
    }

private:
    const Lattice& lattice_;
    std::vector<int> groups_;
    /// The Cholesky factor of the groups' Gram matrix.
    Eigen::MatrixXd upper_;
};

class LatticeChart final : public Chart {
public:
    LatticeChart(const Lattice& lattice, std::shared_ptr<const NearestPlane> rounding,
                 Eigen::VectorXd values)
        : lattice_(lattice), rounding_(std::move(rounding)), values_(std::move(values)) {}

    [[nodiscard]] int genes() const override { return rounding_->count(); }

    [[nodiscard]] Eigen::MatrixXf decode(const Eigen::MatrixXf& genes) const override {
        Eigen::MatrixXf decoded(values_.size(), genes.cols());
        for (Eigen::Index c = 0; c < genes.cols(); ++c) {
            const Eigen::VectorXd values = rounding_->round(values_, genes.col(c).cast<double>());
            decoded.col(c) = (lattice_.deficit(values) == 0 ? values : values_).cast<float>();
        }
        return decoded;
    }

    void move(Eigen::VectorXd& values, double /*reach*/, BulkRandom& random) const override {
        constexpr int mostDraws = 200;
        const int used = lattice_.space().tapsUsed(values);
        Move move;
        for (int draw = 0; draw < mostDraws && move.terms().empty(); ++draw)
            move = lattice_.propose(values, used, random);
        move.applyTo(values);
    }

private:
    const Lattice& lattice_;
    std::shared_ptr<const NearestPlane> rounding_;
    Eigen::VectorXd values_;
};

class LatticeRegion final : public Region {
public:
    explicit LatticeRegion(const WeightProblem& problem)
        : lattice_(problem), effort_(problem.effort) {
        if (!space().sparse())
            roundingOfAll_ = std::make_shared<NearestPlane>(lattice_, space().allGroups());
    }

    [[nodiscard]] std::optional<Eigen::VectorXd> fit(const std::stop_token& stop) const override {
        throwIfStopped(stop);
        const Eigen::VectorXd real = fitSparse(space(), stop);
        std::optional<Eigen::VectorXd> best;
        const auto consider = [&](Eigen::VectorXd values) {
            throwIfStopped(stop);
            if (restoreSum(lattice_, values) &&
                (!best || space().cost(values) < space().cost(*best)))
                best = std::move(values);
        };
        const Eigen::VectorXd zero = Eigen::VectorXd::Zero(real.size());
        const Eigen::VectorXd rounded = roundEach(real);
        consider(rounded);
        const auto fromOutside = roundingAt(real);
        consider(fromOutside->round(zero, fromOutside->whiten(real)));
        if ((rounded - real).lpNorm<Eigen::Infinity>() > 0.5) {
            // Some weights are far from any allowed value, so the others must make up for those.
            std::vector<int> order = space().freeGroups(real);
            std::ranges::stable_sort(order, {}, [&](int group) { return std::abs(real[group]); });
            const NearestPlane fromLargest(lattice_, order);
            consider(fromLargest.round(zero, fromLargest.whiten(real)));
        }
        if (!best)
            consider(zero);
        if (!best)
            return std::nullopt;
        return anneal(lattice_, *best, space().cost(real), effort_, stop);
    }

    [[nodiscard]] std::optional<Eigen::VectorXd>
    locate(const Eigen::VectorXd& weights) const override {
        Eigen::VectorXd values = roundEach(space().valuesOf(weights));
        if (lattice_.deficit(values) != 0 || !space().allows(space().tapsUsed(values)))
            return std::nullopt;
        return values;
    }

    [[nodiscard]] Eigen::VectorXd weightsOf(const Eigen::VectorXd& values) const override {
        return space().weightsOf(values);
    }

    [[nodiscard]] std::unique_ptr<Chart> around(const Eigen::VectorXd& values) const override {
        return std::make_unique<LatticeChart>(lattice_, roundingAt(values), values);
    }

private:
    [[nodiscard]] const MaskSpace& space() const { return lattice_.space(); }

    [[nodiscard]] Eigen::VectorXd roundEach(const Eigen::VectorXd& real) const {
        return real.unaryExpr([&](double value) { return lattice_.nearest(value); });
    }

    [[nodiscard]] std::shared_ptr<const NearestPlane>
    roundingAt(const Eigen::VectorXd& values) const {
        return roundingOfAll_
                   ? roundingOfAll_
                   : std::make_shared<NearestPlane>(lattice_, space().freeGroups(values));
    }

    Lattice lattice_;
    double effort_;
    /// Null in a sparse space, where the groups to round differ from mask to mask.
    std::shared_ptr<const NearestPlane> roundingOfAll_;
};

} // namespace

std::unique_ptr<Region> makeLatticeRegion(const WeightProblem& problem) {
    return std::make_unique<LatticeRegion>(problem);
}

} // namespace evofilter

// Real weights, some of which may have to be zero or at least zero.
#include "core/constraints/region.h"
#include "core/constraints/sparse_fit.h"
#include "core/numeric/products.h"

namespace evofilter {
namespace {

/// Lifts negative weights to zero if they must be, and scales the rest back to a fixed sum.
void clampToSpace(const MaskSpace& space, Eigen::VectorXd& values) {
    if (!space.constraints.nonNegative)
        return;
    values = values.cwiseMax(0);
    if (const double total = space.sizes.dot(values); space.constraints.sum && total > 0)
        values *= *space.constraints.sum / total;
}

/// Genes vary the groups that are in use. Moves add a group, drop one or do both, while the others
/// make up for it as well as they can.
class RealChart final : public Chart {
public:
    RealChart(const MaskSpace& space, const Eigen::VectorXd& values)
        : space_(space), free_(space.freeGroups(values)), axes_(space.fitOn(free_).axes) {
        if (axes_.cols() == 0)
            axes_.setZero(axes_.rows(), 1);
        const Eigen::VectorXd origin = values(free_);
        if (!free_.empty())
            map_ = {{axes_.data(), static_cast<std::size_t>(axes_.size())},
                    {origin.data(), free_.size()}};
    }

    [[nodiscard]] int genes() const override { return static_cast<int>(axes_.cols()); }

    [[nodiscard]] Eigen::MatrixXf decode(const Eigen::MatrixXf& genes) const override {
        Eigen::MatrixXf own(free_.size(), genes.cols());
        if (!free_.empty())
            map_.apply({genes.data(), static_cast<std::size_t>(genes.size())},
                       {own.data(), static_cast<std::size_t>(own.size())});
        Eigen::MatrixXf decoded(space_.groups(), genes.cols());
        for (Eigen::Index c = 0; c < genes.cols(); ++c) {
            Eigen::VectorXd values = spread(own.col(c).cast<double>());
            clampToSpace(space_, values);
            decoded.col(c) = values.cast<float>();
        }
        return decoded;
    }

    void move(Eigen::VectorXd& values, double reach, BulkRandom& random) const override {
        const int group = random.below(space_.groups());
        const bool used = std::ranges::binary_search(free_, group);
        const Eigen::VectorXd opening = used ? Eigen::VectorXd::Zero(values.size()) : open(group);
        const bool down = !space_.constraints.nonNegative && random.below(2) == 0;
        Eigen::VectorXd moved = values + (down ? -reach : reach) * opening;
        if (!free_.empty() && (used || !space_.allows(space_.tapsUsed(moved))) &&
            !close(random.below(static_cast<int>(free_.size())), opening, moved))
            return;
        clampToSpace(space_, moved);
        if (space_.allows(space_.tapsUsed(moved)))
            values = moved;
    }

private:
    [[nodiscard]] Eigen::VectorXd spread(const Eigen::VectorXd& own) const {
        Eigen::VectorXd values = Eigen::VectorXd::Zero(space_.groups());
        values(free_) = own;
        return values;
    }

    /// The whitened axis that a group adds to those in use; zero if it adds nothing.
    [[nodiscard]] Eigen::VectorXd open(int group) const {
        const Eigen::MatrixXd& gram = space_.error.gram;
        Eigen::VectorXd axis = Eigen::VectorXd::Unit(space_.groups(), group);
        Eigen::VectorXd effect = gram.col(group);
        if (space_.constraints.sum) {
            const int tied = free_.empty() ? 0 : free_.front();
            const double ratio = space_.sizes[group] / space_.sizes[tied];
            axis[tied] -= ratio;
            effect -= ratio * gram.col(tied);
        }
        const Eigen::VectorXd overlap = axes_.transpose() * effect(free_).eval();
        const double power = axis.dot(effect) - overlap.squaredNorm();
        if (power <= 1e-11 * gram(group, group))
            return Eigen::VectorXd::Zero(space_.groups());
        return (axis - spread(axes_ * overlap)) / std::sqrt(power);
    }

    /// Takes one of the groups in use to zero with the least change of the output.
    bool close(int place, const Eigen::VectorXd& opening, Eigen::VectorXd& values) const {
        const int group = free_[place];
        const Eigen::VectorXd shift =
            spread(axes_ * axes_.row(place).transpose()) + opening * opening[group];
        if (shift[group] <= 0)
            return false;
        values -= values[group] / shift[group] * shift;
        values[group] = 0;
        return true;
    }

    const MaskSpace& space_;
    std::vector<int> free_;
    Eigen::MatrixXd axes_;
    AffineMap map_;
};

class RealRegion final : public Region {
public:
    explicit RealRegion(const WeightProblem& problem) : space_(problem) {}

    [[nodiscard]] std::optional<Eigen::VectorXd> fit(const std::stop_token& stop) const override {
        Eigen::VectorXd values = fitSparse(space_, stop);
        clampToSpace(space_, values);
        return values;
    }

    [[nodiscard]] std::optional<Eigen::VectorXd>
    locate(const Eigen::VectorXd& weights) const override {
        Eigen::VectorXd values = space_.valuesOf(weights);
        clampToSpace(space_, values);
        if (const auto sum = space_.constraints.sum) {
            Eigen::VectorXd scaled = space_.weightsOf(values);
            if (!setSum(scaled, *sum))
                return std::nullopt;
            values = space_.valuesOf(scaled);
        }
        if (!space_.allows(space_.tapsUsed(values)))
            return std::nullopt;
        return values;
    }

    [[nodiscard]] Eigen::VectorXd weightsOf(const Eigen::VectorXd& values) const override {
        return space_.weightsOf(values);
    }

    [[nodiscard]] std::unique_ptr<Chart> around(const Eigen::VectorXd& values) const override {
        return std::make_unique<RealChart>(space_, values);
    }

private:
    MaskSpace space_;
};

} // namespace

std::unique_ptr<Region> makeRealRegion(const WeightProblem& problem) {
    return std::make_unique<RealRegion>(problem);
}

} // namespace evofilter

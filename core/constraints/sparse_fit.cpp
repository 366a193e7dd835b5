// Least squares with weights that are non-negative, few, or penalised by their magnitude.
#include "core/constraints/sparse_fit.h"

#include "core/base/error.h"
#include "core/numeric/tableau.h"

namespace evofilter {
namespace {

/// The groups, then the Lagrange multiplier of the sum, then the right-hand side.
Eigen::MatrixXd equationsOf(const MaskSpace& space) {
    const int count = space.groups();
    Eigen::MatrixXd equations = Eigen::MatrixXd::Zero(count + 2, count + 2);
    equations.topLeftCorner(count, count) = space.error.gram;
    equations.row(count).head(count) = space.sizes;
    equations.row(count + 1) << space.error.cross.transpose(), space.constraints.sum.value_or(0),
        space.error.targetPower;
    return equations;
}

/// Lawson and Hanson's method. Each group enters with a sign, which makes its magnitude linear,
/// and leaves when it reaches zero.
class ActiveSet {
public:
    explicit ActiveSet(const MaskSpace& space)
        : space_(space),
          tableau_(equationsOf(space)),
          signs_(Eigen::VectorXd::Zero(space.groups())),
          values_(signs_) {
        if (const auto sum = space.constraints.sum) {
            enter(0, *sum < 0 ? -1 : 1);
            tableau_.sweep(space.groups());
            values_[0] = *sum;
        }
    }

    [[nodiscard]] const Eigen::VectorXd& values() const { return values_; }

    /// Brings in the group that gains most for each of its taps, if any gains.
    bool grow() {
        const int used = space_.tapsUsed(signs_);
        int best = -1;
        double bestGain = leastGain();
        for (const int group : candidates()) {
            const double gain = std::pow(pull(group), 2) / tableau_(group, group) / taps(group);
            if (gain > bestGain && space_.allows(used + taps(group))) {
                best = group;
                bestGain = gain;
            }
        }
        if (best < 0)
            return false;
        enter(best, std::copysign(1, pull(best)));
        settle();
        return true;
    }

    /// Makes the best exchange of one group for another, if any gains.
    bool exchange() {
        const int used = space_.tapsUsed(signs_);
        const std::vector<int> members = space_.freeGroups(signs_);
        std::optional<Exchange> best;
        for (const int in : candidates()) {
            for (const int out : members) {
                if (!space_.allows(used + taps(in) - taps(out)))
                    continue;
                const Exchange trial = predict(in, out);
                if (trial.gain > (best ? best->gain : leastGain()) && keepsSigns(trial, members))
                    best = trial;
            }
        }
        if (!best)
            return false;
        enter(best->in, best->sign);
        leave(best->out);
        values_ = solution();
        return true;
    }

private:
    struct Exchange {
        int in;
        int out;
        double sign;
        /// The value that `in` takes, and the multiplier that holds `out` at zero.
        double value;
        double force;
        double gain;
    };

    [[nodiscard]] int taps(int group) const { return static_cast<int>(space_.sizes[group]); }
    [[nodiscard]] double toll(int group) const { return space_.sparsity * taps(group) / 2; }
    [[nodiscard]] bool signsMatter() const {
        return space_.constraints.nonNegative || space_.sparsity > 0;
    }
    [[nodiscard]] double leastGain() const {
        return 1e-7 * std::abs(tableau_.error()) + 1e-14 * space_.error.targetPower;
    }

    /// The groups that are out, and not mere combinations of those that are in.
    [[nodiscard]] std::vector<int> candidates() const {
        std::vector<int> groups = space_.allGroups();
        std::erase_if(groups, [&](int group) {
            return tableau_.in(group) ||
                   tableau_(group, group) <= 1e-11 * space_.error.gram(group, group);
        });
        return groups;
    }

    /// What draws a group that is out away from zero, beyond its toll.
    [[nodiscard]] double pull(int group) const {
        const double side = tableau_.side(group);
        if (side < 0 && space_.constraints.nonNegative)
            return 0;
        return std::copysign(std::max(0.0, std::abs(side) - toll(group)), side);
    }

    [[nodiscard]] Exchange predict(int in, int out) const {
        const double power = tableau_(in, in);
        const double link = tableau_(in, out);
        const double freedom = link * link / power - tableau_(out, out);
        // `in` takes the sign that it would have without a toll.
        const double untolled = tableau_.side(in) / power;
        const double free = untolled + link / power * (values_[out] - link * untolled) / freedom;
        const double sign = free < 0 && !space_.constraints.nonNegative ? -1 : 1;
        const double first = untolled - sign * toll(in) / power;
        const double force = (values_[out] - link * first) / freedom;
        const double gain = first * first * power - force * force * freedom;
        return {in, out, sign, first + link / power * force, force, freedom > 0 ? gain : 0};
    }

    [[nodiscard]] bool keepsSigns(const Exchange& trial, const std::vector<int>& members) const {
        const auto keepsSign = [&](int group) {
            const double value = values_[group] - tableau_(group, trial.in) * trial.value +
                                 tableau_(group, trial.out) * trial.force;
            return group == trial.out || value * signs_[group] > 0;
        };
        return !signsMatter() ||
               (trial.value * trial.sign > 0 && std::ranges::all_of(members, keepsSign));
    }

    [[nodiscard]] Eigen::VectorXd solution() const {
        return Eigen::VectorXd::NullaryExpr(space_.groups(), [&](Eigen::Index group) {
            return tableau_.in(group) ? tableau_.side(group) : 0;
        });
    }

    void enter(int group, double sign) {
        signs_[group] = sign;
        tableau_.shift(group, -sign * toll(group));
        tableau_.sweep(group);
    }

    void leave(int group) {
        tableau_.sweep(group);
        tableau_.shift(group, signs_[group] * toll(group));
        signs_[group] = values_[group] = 0;
    }

    /// Walks towards the solution, and drops each group that reaches zero on the way.
    void settle() {
        for (;;) {
            const Eigen::VectorXd goal = solution();
            // The last group carries a fixed sum, so it has to stay.
            const bool mayDrop =
                signsMatter() && (!space_.constraints.sum || signs_.lpNorm<1>() > 1);
            int blocker = -1;
            double share = 1;
            for (int group = 0; mayDrop && group < space_.groups(); ++group) {
                if (goal[group] * signs_[group] >= 0)
                    continue;
                if (const double at = values_[group] / (values_[group] - goal[group]); at < share) {
                    blocker = group;
                    share = at;
                }
            }
            values_ += share * (goal - values_);
            if (blocker < 0)
                return;
            leave(blocker);
        }
    }

    const MaskSpace& space_;
    Tableau tableau_;
    /// 0 for the groups that are out.
    Eigen::VectorXd signs_;
    Eigen::VectorXd values_;
};

} // namespace

Eigen::VectorXd fitSparse(const MaskSpace& space, const std::stop_token& stop) {
    if (!space.sparse() || space.error.gram(0, 0) == 0) // on a flat source, any mask is as good
        return space.fitOn(space.allGroups()).best;
    ActiveSet set(space);
    // Only rounding errors could keep it going for longer.
    const int mostSteps = 10 * space.groups();
    for (int step = 0; step < mostSteps; ++step) {
        throwIfStopped(stop);
        if (!set.grow() && (space.constraints.taps == 0 || !set.exchange()))
            break;
    }
    return set.values();
}

} // namespace evofilter

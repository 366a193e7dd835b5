// Integer weights: the values that they can take, and the short steps between masks of them.
#include "core/constraints/lattice.h"

#include <numeric>
#include <set>

namespace evofilter {
namespace {

/// Each group is paired with this many others.
constexpr int partners = 6;
/// In each round, each of the newest moves is extended by this many of the simple ones.
constexpr std::array extensions{3, 2};
/// A mask with more groups than this makes do with the first round.
constexpr int mostGroupsForAllRounds = 300;

/// Weight goes from one group to another, and the sum stays.
Move transfer(const MaskSpace& space, int from, int to) {
    const int common =
        std::gcd(static_cast<int>(space.sizes[from]), static_cast<int>(space.sizes[to]));
    Move move;
    move.add(from, -space.sizes[to] / common);
    move.add(to, space.sizes[from] / common);
    return move;
}

/// Keeps the moves that differ by more than their sign.
class MoveSet {
public:
    bool insert(const Move& move) {
        std::vector<Move::Term> key(move.terms().begin(), move.terms().end());
        if (key.empty())
            return false;
        std::ranges::sort(key);
        const double sign = std::copysign(1, key.front().amount);
        for (Move::Term& term : key)
            term.amount *= sign;
        const bool fresh = keys_.insert(key).second;
        if (fresh)
            moves.push_back(move);
        return fresh;
    }

    std::vector<Move> moves;

private:
    std::set<std::vector<Move::Term>> keys_;
};

/// The places of the lowest scores.
std::vector<int> lowest(const std::vector<double>& scores, int count) {
    std::vector<int> order(scores.size());
    std::iota(order.begin(), order.end(), 0);
    const auto end = order.begin() + std::min<std::ptrdiff_t>(count, std::ssize(order));
    std::ranges::partial_sort(order, end, {}, [&](int i) { return std::pair(scores[i], i); });
    return {order.begin(), end};
}

void addSimpleMoves(const MaskSpace& space, MoveSet& set) {
    std::vector<double> powers(space.groups());
    for (int group = 0; group < space.groups(); ++group) {
        if (!space.constraints.sum) {
            Move single;
            single.add(group, 1);
            set.insert(single);
        }
        for (int other = 0; other < space.groups(); ++other)
            powers[other] = transfer(space, group, other).power(space.error.gram);
        for (const int other : lowest(powers, partners + 1)) // one of them is the group itself
            set.insert(transfer(space, group, other));
    }
}

/// Adds to a move those of the simple ones that best cancel its effect.
void addExtensions(const Move& move, std::span<const Move> simple, const Eigen::VectorXd& powers,
                   const Eigen::MatrixXd& gram, int count, MoveSet& set) {
    Eigen::VectorXd effect = Eigen::VectorXd::Zero(gram.rows());
    for (const auto [group, amount] : move.terms())
        effect += amount * gram.col(group);
    const auto overlap = [&](const Move& other) {
        double sum = 0;
        for (const auto [group, amount] : other.terms())
            sum += amount * effect[group];
        return sum;
    };
    std::vector<double> scores(simple.size());
    for (int i = 0; i < std::ssize(simple); ++i)
        scores[i] = powers[i] - 2 * std::abs(overlap(simple[i]));
    for (const int i : lowest(scores, 8 * count)) {
        Move extended = move;
        for (const auto [group, amount] : simple[i].terms())
            extended.add(group, overlap(simple[i]) > 0 ? -amount : amount);
        if (set.insert(extended) && --count == 0)
            return;
    }
}

std::vector<Move> findShortMoves(const MaskSpace& space) {
    MoveSet set;
    addSimpleMoves(space, set);
    const std::vector<Move> simple = set.moves;
    Eigen::VectorXd powers(simple.size());
    std::ranges::transform(simple, powers.begin(),
                           [&](const Move& move) { return move.power(space.error.gram); });
    std::size_t extended = 0;
    for (const int count : extensions) {
        for (const std::size_t end = set.moves.size(); extended < end; ++extended)
            addExtensions(Move(set.moves[extended]), simple, powers, space.error.gram, count, set);
        if (space.groups() > mostGroupsForAllRounds)
            break;
    }
    return set.moves;
}

} // namespace

void Move::add(int group, double amount) {
    std::size_t place = 0;
    while (place < count_ && terms_[place].group != group)
        ++place;
    if (place == count_)
        terms_[count_++] = {group, 0};
    terms_[place].amount += amount;
    if (terms_[place].amount == 0)
        terms_[place] = terms_[--count_];
}

double Move::power(const Eigen::MatrixXd& gram) const {
    double sum = 0;
    for (const Term& a : terms())
        for (const Term& b : terms())
            sum += a.amount * b.amount * gram(b.group, a.group);
    return sum;
}

void Move::applyTo(Eigen::VectorXd& values) const {
    for (const auto [group, amount] : terms())
        values[group] += amount;
}

Lattice::Lattice(const WeightProblem& problem)
    : space_(problem),
      lowest_(problem.lowest),
      highest_(problem.highest),
      shortMoves_(findShortMoves(space_)) {}

double Lattice::nearest(double value) const {
    value = std::clamp(value, lowest_, highest_);
    if (!space_.constraints.powersOfTwo || std::abs(value) <= 2)
        return std::floor(value + 0.5);
    const double inner = std::ldexp(std::copysign(1, value), std::ilogb(value));
    const double outer = 2 * inner;
    return value / inner > 1.5 && outer >= lowest_ && outer <= highest_ ? outer : inner;
}

double Lattice::next(double value, double direction) const {
    if (!space_.constraints.powersOfTwo || std::abs(value) <= 1)
        return nearest(value + direction);
    return nearest(value * direction > 0 ? 2 * value : value / 2);
}

double Lattice::deficit(const Eigen::VectorXd& values) const {
    return space_.constraints.sum ? *space_.constraints.sum - space_.sizes.dot(values) : 0;
}

int Lattice::tapsAdded(const Eigen::VectorXd& values, const Move& move) const {
    double added = 0;
    for (const auto [group, amount] : move.terms()) {
        added += values[group] == 0 ? space_.sizes[group] : 0;
        added -= values[group] == -amount ? space_.sizes[group] : 0;
    }
    return static_cast<int>(added);
}

Move Lattice::propose(const Eigen::VectorXd& values, int tapsUsed, BulkRandom& random) const {
    const int draw = random.below(1 << 16);
    const bool far = shortMoves_.empty() || draw % 8 == 0;
    const int from = far ? random.below(space_.groups()) : 0;
    const Move shape = far ? transfer(space_, from, random.below(space_.groups()))
                           : shortMoves_[random.below(static_cast<int>(shortMoves_.size()))];
    if (shape.terms().empty())
        return {};

    // One term sets the stride: to its next value, or now and then all the way to zero.
    const Move::Term lead = shape.terms()[draw / 256 % shape.terms().size()];
    const double value = values[lead.group];
    const bool toZero = space_.constraints.taps > 0 && draw / 8 % 8 == 0;
    const double stride = (toZero ? 0 : next(value, draw / 64 % 2 == 0 ? 1 : -1)) - value;

    Move move;
    double sumChange = 0;
    for (const auto [group, amount] : shape.terms()) {
        const double change = nearest(values[group] + stride * amount) - values[group];
        move.add(group, change);
        sumChange += change * space_.sizes[group];
    }
    const bool keepsSum = sumChange == 0 || !space_.constraints.sum;
    return keepsSum && space_.allows(tapsUsed + tapsAdded(values, move)) ? move : Move();
}

} // namespace evofilter

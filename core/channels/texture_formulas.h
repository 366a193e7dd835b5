// Haralick's features of a window, written once for the CPU and for GPU threads.
//
// No co-occurrence matrix is ever summed. Each feature follows from a few sums over the window's
// pairs of levels, which a sliding window keeps up to date. They are all integers, so a window's
// value does not depend on where the sliding began.
#pragma once

#include "core/base/scalar.h"
#include "core/channels/texture_options.h"
#include "core/image/depth.h"

namespace evofilter::glcm {

/// Turns samples into levels.
struct Quantiser {
    double gain = 1;
    double offset = 0;
    double highest = 1;

    /// `scale` is the sample that the options' range calls 1.
    Quantiser(const TextureOptions& options, Depth depth, double scale)
        : gain(options.levels / ((options.high - options.low) * scale)),
          // A sample on a boundary has the upper level, even if it was rounded to just below it.
          offset((depth == Depth::Float32 ? 0x1p-22 * options.levels : 1e-9) -
                 options.low * scale * gain),
          highest(options.levels - 1) {}

    EVOFILTER_PORTABLE std::uint8_t operator()(float sample) const {
        const double level = sample * gain + offset;
        const double positive = level > 0 ? level : 0;
        return static_cast<std::uint8_t>(positive < highest ? positive : highest);
    }
};

/// The pairs of one direction fill a box in the window's top left corner. The pair at (x, y) is of
/// the pixels (x + firstX, y) and (x + secondX, y + secondY).
struct PairBox {
    int firstX = 0;
    int secondX = 0;
    int secondY = 0;
    int width = 0;
    int height = 0;

    [[nodiscard]] EVOFILTER_PORTABLE int pairs() const { return width * height; }
};

/// What a pair adds to a plain sum. Its gap is the absolute difference of its levels.
enum class Term : std::uint8_t { Gap, GapSquared, Closeness, Sum, SumSquared, SumCubed, SumFourth };
inline constexpr int terms = 7;
/// The first ones, whose sums over the largest window fit 32 bits.
inline constexpr int narrowTerms = 5;
inline constexpr float closenessUnit = 1 << 19;

/// Unlike lround, it is vectorised.
EVOFILTER_PORTABLE int rounded(float positive) {
    return static_cast<int>(positive + 0.5F); // NOLINT(bugprone-incorrect-roundings)
}

EVOFILTER_PORTABLE int gapOf(int a, int b) {
    return a < b ? b - a : a - b;
}

EVOFILTER_PORTABLE std::int64_t termOf(Term term, int a, int b) {
    const int gapSquared = (a - b) * (a - b);
    const int sumSquared = (a + b) * (a + b);
    switch (term) {
    case Term::Gap: return gapOf(a, b);
    case Term::GapSquared: return gapSquared;
    case Term::Closeness:
        return rounded(scalar::Div(closenessUnit, static_cast<float>(1 + gapSquared)));
    case Term::Sum: return a + b;
    case Term::SumSquared: return sumSquared;
    case Term::SumCubed: return std::int64_t{sumSquared} * (a + b);
    default: return std::int64_t{sumSquared} * sumSquared;
    }
}

/// What pairs are counted by: both levels in either order, their sum, or their gap.
enum class Histogram : std::uint8_t { Joint, Sums, Gaps };
inline constexpr int histograms = 3;

/// The bins come in two runs. Each of the first is one cell of the distribution. Each of the rest
/// is two, mirrored in the matrix's diagonal, that share its count.
EVOFILTER_PORTABLE int singleBins(Histogram histogram, int levels) {
    return histogram == Histogram::Sums ? 2 * levels - 1 : levels;
}

EVOFILTER_PORTABLE int binsOf(Histogram histogram, int levels) {
    return histogram == Histogram::Joint ? levels * (levels + 1) / 2
                                         : singleBins(histogram, levels);
}

EVOFILTER_PORTABLE std::uint16_t binOf(Histogram histogram, int levels, int a, int b) {
    if (histogram != Histogram::Joint)
        return histogram == Histogram::Sums ? a + b : gapOf(a, b);
    const int high = a < b ? b : a;
    return a == b ? a : levels + high * (high - 1) / 2 + (a + b - high);
}

/// Sums over a histogram's cells, where p is a cell's share. Both wrap around.
struct alignas(8) Tally {
    /// Of p^2, in units of 1 / (2 pairs^2).
    std::uint32_t squares = 0;
    /// Of -p ln p, in units of 1 / entropyUnit.
    std::uint32_t entropy = 0;
};
inline constexpr float entropyUnit = 1 << 27;

/// A bin's counter is an index into a table of what its latest pair added to the tally. A single
/// bin's starts at 0, and a mirrored bin's here. That leaves room for a row of pairs that enters
/// before another has left.
EVOFILTER_PORTABLE int mirroredStart(const PairBox& box) {
    return box.pairs() + box.width + 1;
}

/// The sums that some features are made of.
struct Needs {
    unsigned bits = 0;

    template <typename... Sums>
    static constexpr Needs of(Sums... sums) {
        return {(bitOf(sums) | ...)};
    }
    [[nodiscard]] constexpr bool has(auto sum) const { return (bits & bitOf(sum)) != 0; }
    [[nodiscard]] constexpr bool hasTerms() const { return bits % (1U << terms) != 0; }

private:
    static constexpr unsigned bitOf(Term term) { return 1U << static_cast<int>(term); }
    static constexpr unsigned bitOf(Histogram histogram) {
        return 1U << (terms + static_cast<int>(histogram));
    }
};

constexpr Needs needsOf(TextureFeature feature) {
    using Feature = TextureFeature;
    switch (feature) {
    case Feature::Contrast: return Needs::of(Term::GapSquared);
    case Feature::Dissimilarity: return Needs::of(Term::Gap);
    case Feature::Homogeneity: return Needs::of(Term::Closeness);
    case Feature::Asm:
    case Feature::Energy:
    case Feature::Entropy: return Needs::of(Histogram::Joint);
    case Feature::Correlation:
    case Feature::Variance: return Needs::of(Term::Sum, Term::SumSquared, Term::GapSquared);
    case Feature::Mean:
    case Feature::SumAverage: return Needs::of(Term::Sum);
    case Feature::SumVariance: return Needs::of(Term::Sum, Term::SumSquared);
    case Feature::SumEntropy: return Needs::of(Histogram::Sums);
    case Feature::DifferenceVariance: return Needs::of(Term::Gap, Term::GapSquared);
    case Feature::DifferenceEntropy: return Needs::of(Histogram::Gaps);
    case Feature::ClusterShade: return Needs::of(Term::Sum, Term::SumSquared, Term::SumCubed);
    default: return Needs::of(Term::Sum, Term::SumSquared, Term::SumCubed, Term::SumFourth);
    }
}

/// One window in one direction. `sumOf(Term)` and `tallyOf(Histogram)` are only asked for what the
/// feature needs.
template <typename SumOf, typename TallyOf>
struct Window {
    int pairs;
    SumOf sumOf;
    TallyOf tallyOf;

    [[nodiscard]] EVOFILTER_PORTABLE float feature(TextureFeature feature) const {
        using Feature = TextureFeature;
        switch (feature) {
        case Feature::Contrast: return mean(Term::GapSquared);
        case Feature::Dissimilarity: return mean(Term::Gap);
        case Feature::Homogeneity: return mean(Term::Closeness) / closenessUnit;
        case Feature::Asm: return secondMoment();
        case Feature::Energy: return scalar::Sqrt(secondMoment());
        case Feature::Correlation: return correlation();
        case Feature::Mean: return mean(Term::Sum) / 2;
        case Feature::Variance: return (sumVariance() + mean(Term::GapSquared)) / 4;
        case Feature::Entropy: return entropy(Histogram::Joint);
        case Feature::SumAverage: return mean(Term::Sum);
        case Feature::SumVariance: return sumVariance();
        case Feature::SumEntropy: return entropy(Histogram::Sums);
        case Feature::DifferenceVariance: return variance(Term::Gap, Term::GapSquared);
        case Feature::DifferenceEntropy: return entropy(Histogram::Gaps);
        case Feature::ClusterShade: return clusterMoment(3);
        default: return clusterMoment(4);
        }
    }

private:
    [[nodiscard]] EVOFILTER_PORTABLE int narrow(Term term) const {
        return static_cast<int>(sumOf(term));
    }

    [[nodiscard]] EVOFILTER_PORTABLE float perPair(int sum) const {
        return scalar::Div(static_cast<float>(sum), static_cast<float>(pairs));
    }

    [[nodiscard]] EVOFILTER_PORTABLE float mean(Term term) const { return perPair(narrow(term)); }

    /// Sums are moved to this exactly before they are rounded, so that nothing large cancels.
    [[nodiscard]] EVOFILTER_PORTABLE int wholeMean(Term term) const { return rounded(mean(term)); }

    [[nodiscard]] EVOFILTER_PORTABLE float variance(Term value, Term square) const {
        const int centre = wholeMean(value);
        const int rest = narrow(value) - pairs * centre;
        return perPair(narrow(square) - centre * (narrow(value) + rest)) -
               perPair(rest) * perPair(rest);
    }

    [[nodiscard]] EVOFILTER_PORTABLE float sumVariance() const {
        return variance(Term::Sum, Term::SumSquared);
    }

    /// The sum's variance is 2 (variance + covariance), and the contrast 2 (variance - covariance).
    [[nodiscard]] EVOFILTER_PORTABLE float correlation() const {
        const float contrast = mean(Term::GapSquared);
        const float flat = sumVariance() + contrast == 0 ? 1 : 0;
        return scalar::Div(sumVariance() - contrast + flat, sumVariance() + contrast + flat);
    }

    [[nodiscard]] EVOFILTER_PORTABLE float secondMoment() const {
        return scalar::Div(static_cast<float>(static_cast<int>(tallyOf(Histogram::Joint).squares)),
                           static_cast<float>(2 * pairs * pairs));
    }

    [[nodiscard]] EVOFILTER_PORTABLE float entropy(Histogram histogram) const {
        return static_cast<float>(static_cast<int>(tallyOf(histogram).entropy)) / entropyUnit;
    }

    /// The third or fourth central moment of the pairs' sums.
    [[nodiscard]] EVOFILTER_PORTABLE float clusterMoment(int order) const {
        const double centre = wholeMean(Term::Sum);
        const double share = 1.0 / pairs;
        double sums[]{static_cast<double>(pairs), static_cast<double>(narrow(Term::Sum)),
                      static_cast<double>(narrow(Term::SumSquared)),
                      static_cast<double>(sumOf(Term::SumCubed)),
                      order == 4 ? static_cast<double>(sumOf(Term::SumFourth)) : 0};
        moveOrigin(sums, centre);
        moveOrigin(sums, sums[1] * share);
        return static_cast<float>((order == 4 ? sums[4] : sums[3]) * share);
    }

    /// From the sums of x^0 to x^4 to those of the powers of x - origin.
    static EVOFILTER_PORTABLE void moveOrigin(double (&sums)[5], double origin) {
        EVOFILTER_UNROLL
        for (int lowest = 1; lowest <= 4; ++lowest) {
            EVOFILTER_UNROLL
            for (int power = 4; power >= lowest; --power)
                sums[power] -= origin * sums[power - 1];
        }
    }
};

template <typename SumOf, typename TallyOf>
EVOFILTER_PORTABLE float featureOf(TextureFeature feature, int pairs, SumOf sumOf,
                                   TallyOf tallyOf) {
    return Window<SumOf, TallyOf>{pairs, sumOf, tallyOf}.feature(feature);
}

} // namespace evofilter::glcm

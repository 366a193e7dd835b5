// The mean, covariance and noise of those bands of a cube that tell something of their own.
#include "core/channels/band_statistics.h"

#include "core/base/error.h"
#include "core/channels/band_moments.h"

#include <algorithm>

namespace evofilter {
namespace {

/// A variance below this share of a band's mean square is only rounding.
constexpr double negligible = 1e-12;

/// Of each band, the variance that is left when it is predicted from all the others. Those that
/// the rest predict exactly get 0, and take no part in predicting.
///
/// A Cholesky factorisation, in which the band of which most is still unexplained comes next.
Eigen::VectorXd unexplainedVariances(const Eigen::MatrixXd& covariance,
                                     const Eigen::VectorXd& meanSquares) {
    const Eigen::Index bands = covariance.rows();
    Eigen::MatrixXd factor(bands, bands);
    Eigen::VectorXd left = covariance.diagonal();
    std::vector<Eigen::Index> order;
    for (Eigen::Index next = 0; left.cwiseQuotient(meanSquares).maxCoeff(&next) > negligible;) {
        const Eigen::Index done = std::ssize(order);
        factor.col(done) = covariance.col(next);
        factor.col(done).noalias() -=
            factor.leftCols(done) * factor.row(next).head(done).transpose();
        factor.col(done) /= std::sqrt(left[next]);
        left -= factor.col(done).cwiseAbs2();
        left[next] = 0;
        order.push_back(next);
    }

    const Eigen::Index rank = std::ssize(order);
    const Eigen::MatrixXd lower = factor(order, Eigen::seqN(0, rank));
    Eigen::VectorXd variances = Eigen::VectorXd::Zero(bands);
    for (Eigen::Index i = 0; i < rank; ++i) {
        Eigen::VectorXd inverse = Eigen::VectorXd::Unit(rank - i, 0);
        lower.bottomRightCorner(rank - i, rank - i)
            .triangularView<Eigen::Lower>()
            .solveInPlace(inverse);
        variances[order[i]] = 1 / inverse.squaredNorm();
    }
    return variances;
}

/// Such as "1-3, 7", counted from 1.
std::string listOf(std::span<const int> bands) {
    std::string text;
    for (std::size_t first = 0, last = 0; first < bands.size(); first = ++last) {
        while (last + 1 < bands.size() && bands[last + 1] == bands[last] + 1)
            ++last;
        text += fmt::format("{}{}", first == 0 ? "" : ", ", bands[first] + 1);
        if (last > first)
            text += fmt::format("-{}", bands[last] + 1);
    }
    return text;
}

} // namespace

BandStatistics statisticsOf(const BandMoments& moments, std::span<const int> measured, int bands) {
    const double pixels = moments.pixels;
    if (pixels <= std::ssize(measured))
        throw Error("it needs more pixels with data than bands, and has {} for {}.", pixels,
                    measured.size());
    const Eigen::VectorXd means = moments.sums / pixels;
    const Eigen::VectorXd meanSquares = moments.products.diagonal() / pixels;
    const Eigen::MatrixXd covariance =
        (moments.products - moments.sums * moments.sums.transpose() / pixels) / (pixels - 1);

    BandStatistics statistics{.pixels = pixels};
    for (int band = 0; band < bands; ++band)
        if (!std::ranges::binary_search(measured, band))
            statistics.leftOut.push_back({band, BandFault::NoData});
    std::vector<int> kept;
    for (int i = 0; i < std::ssize(measured); ++i) {
        const double spare = covariance(i, i) - negligible * meanSquares[i];
        const auto explains = [&](int j) {
            return covariance(j, i) * covariance(j, i) >= spare * covariance(j, j);
        };
        if (spare <= 0)
            statistics.leftOut.push_back({measured[i], BandFault::Constant});
        else if (std::ranges::any_of(kept, explains))
            statistics.leftOut.push_back({measured[i], BandFault::Duplicate});
        else
            kept.push_back(i);
    }
    if (kept.empty())
        throw Error("all its pixels have the same spectrum.");

    const Eigen::VectorXd noise = unexplainedVariances(covariance(kept, kept), meanSquares(kept));
    if (2 * (noise.array() > 0).count() > noise.size()) {
        for (int i = 0; i < noise.size(); ++i) {
            if (noise[i] > 0) {
                statistics.noise.push_back(std::sqrt(noise[i]));
            } else {
                statistics.leftOut.push_back({measured[kept[i]], BandFault::Dependent});
                kept[i] = -1;
            }
        }
        std::erase(kept, -1);
    }
    std::ranges::sort(statistics.leftOut, {}, &LeftOutBand::band);
    for (const int i : kept) {
        statistics.bands.push_back(measured[i]);
        statistics.means.push_back(means[i]);
        for (const int j : kept)
            statistics.covariance.push_back(covariance(j, i));
    }
    return statistics;
}

std::vector<std::string> describe(std::span<const LeftOutBand> leftOut) {
    constexpr std::array reasons{"for lack of data", "as constant", "as repeating an earlier band",
                                 "as a weighted sum of other bands", "as marked bad in the file"};
    std::vector<std::string> sentences;
    for (std::size_t fault = 0; fault < reasons.size(); ++fault) {
        std::vector<int> bands;
        for (const LeftOutBand& each : leftOut)
            if (each.fault == static_cast<BandFault>(fault))
                bands.push_back(each.band);
        if (!bands.empty())
            sentences.push_back(fmt::format("Left out {}: band{} {}.", reasons[fault],
                                            bands.size() == 1 ? "" : "s", listOf(bands)));
    }
    return sentences;
}

} // namespace evofilter

// How many distinct signals a cube holds, by Harsanyi, Farrand and Chang's test, and the principal
// components that span them.
#pragma once

#include "core/channels/band_statistics.h"
#include "core/channels/channel_options.h"

namespace evofilter {

/// A signal has a mean and noise has none, so only a signal makes the first exceed the second.
struct EigenvaluePair {
    /// Of the uncentred moments, and of the covariance.
    double correlation = 0;
    double covariance = 0;
    /// What their difference must exceed.
    double threshold = 0;

    [[nodiscard]] double difference() const { return correlation - covariance; }
    [[nodiscard]] bool signal() const { return correlation > 0 && difference() > threshold; }
};

/// The pairs in descending order. Without noise there is nothing to whiten or to test against, so
/// every eigenvalue that is not 0 counts.
std::vector<EigenvaluePair> eigenvalueTest(const BandStatistics& statistics, Estimator estimator,
                                           double falseAlarm);

int virtualDimension(std::span<const EigenvaluePair> test);

/// How many pairs there are up to and including the last that counts.
std::size_t pairsToLastSignal(std::span<const EigenvaluePair> test);

/// Such as "NWHFC, false alarms 0.001".
std::string describeTest(const BandStatistics& statistics, const ChannelOptions& options);

struct Component {
    double variance = 0;
    /// One for each of BandStatistics::bands. Their length is 1, and the largest is positive.
    std::vector<double> weights{};
};

/// All of them, the strongest first.
std::vector<Component> principalComponents(const BandStatistics& statistics);

} // namespace evofilter

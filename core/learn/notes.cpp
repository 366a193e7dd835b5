// The sentences that tell a user what was chosen, and what to know about a result.
#include "core/learn/notes.h"

#include "core/base/names.h"
#include "core/image/metadata.h"

#include <fmt/core.h>

namespace evofilter {
namespace {

std::string_view inWords(const Filter& filter) {
    switch (filter.colour) {
    case ColourModel::Shared: return "one mask for all channels";
    case ColourModel::Luma: return "one mask on luma alone";
    case ColourModel::PerChannel: return "one mask for each channel";
    case ColourModel::Mixing: break;
    }
    return filter.masks.size() == 3 ? "masks that mix the channels into grey"
                                    : "masks that mix the channels";
}

/// From a few rows of each plane, in the units of the filter's target.
double targetVariance(std::span<const ImagePair> pairs, const ValueRange& range) {
    double squares = 0;
    double count = 0;
    for (const ImagePair& pair : pairs) {
        const Depth depth = pair.target.depth();
        const double gain = depth == range.depth ? 1 : range.scale / whiteOf(pair.target);
        for (const cv::Mat& plane : pair.target.planes) {
            double mean = 0;
            double seen = 0;
            for (int y = 0; y < plane.rows; y += 1 + plane.rows / 64) {
                for (const float sample : cv::Mat_<float>(plane.row(y))) {
                    if (!std::isfinite(sample))
                        continue;
                    const double distance = gain * sample - mean; // Welford's update
                    mean += distance / ++seen;
                    squares += distance * (gain * sample - mean);
                }
            }
            count += seen;
        }
    }
    return squares / count;
}

std::optional<std::string> noteOnFit(const Result& result, const Settings& settings,
                                     std::span<const ImagePair> pairs) {
    constexpr double invisible = 40; // dB
    const Scores scores = result.file.scores.value_or(Scores{});
    const Progress& progress = result.progress;
    const double unexplained =
        scores.rmse * scores.rmse / targetVariance(pairs, result.file.filter.target);
    // A run that is behind least squares says nothing about what a mask can do.
    if (!(unexplained > 0.002) || (scores.psnr >= invisible && unexplained < 0.1) ||
        progress.bestLoss > 1.2 * progress.baselineLoss)
        return std::nullopt;
    if (scores.rmse > 2.8 * scores.mae)
        return fmt::format(
            "A linear mask explains most pixels of this pair, but some are far off, which "
            "leaves {:.1f} dB. They may have been overwritten or retouched, or be fine detail "
            "that no mask can restore.",
            scores.psnr);
    const bool restricted = settings.constraints != Constraints{} || settings.size != autoSize;
    return fmt::format(
        "A linear mask explains this pair {}: {:.2g}% of the target's variation is "
        "left, at {:.1f} dB. "
        "The rest may be noise or lost detail, a change that is not linear (such as "
        "a tone curve, a "
        "median or a threshold, which the model 'program' can learn), or images "
        "that do not line up. A target that is a map of classes takes the model 'labels'.{}",
        unexplained > 0.1 ? "badly" : "only in part", std::min(99.0, 100 * unexplained),
        scores.psnr, restricted ? " A larger or freer mask may do better." : "");
}

} // namespace

std::vector<std::string> notesOnChoices(const Settings& settings, const Filter& filter,
                                        bool hasColour, double ridge) {
    std::vector<std::string> notes;
    const MaskSize size = filter.masks.front().size;
    if (settings.size == autoSize)
        notes.push_back(fmt::format(
            "Chose a {0} x {0} mask, the smallest that explains held-out pixels.", size.width));
    if (!settings.colour && hasColour)
        notes.push_back(
            fmt::format("Chose {} (colour model '{}').", inWords(filter), nameOf(filter.colour)));
    if (!settings.border && filter.border != Border::Reflect101)
        notes.push_back(fmt::format("Chose the border rule '{}', which fits the edges best.",
                                    nameOf(filter.border)));
    if (!settings.ridge && ridge > 0)
        notes.push_back(
            fmt::format("Chose a ridge of {:.2g} to keep noise out of the weights.", ridge));
    return notes;
}

std::vector<std::string> notesOnResult(const Result& result, const Settings& settings,
                                       std::span<const ImagePair> pairs) {
    std::vector<std::string> notes;
    if (settings.model == ModelKind::Labels) {
        constexpr double tolerated = 0.1;
        const Progress& progress = result.progress;
        if (progress.heldOutLoss > 2 * progress.bestLoss + tolerated)
            notes.push_back(fmt::format(
                "The loss on held-out labels is {:.2g}, against {:.2g} on the others, so "
                "the classifier will do worse on new pixels than its scores say. Label more "
                "places, or take fewer hidden units.",
                *progress.heldOutLoss, progress.bestLoss));
        return notes;
    }
    if (settings.model == ModelKind::Programs) {
        if (result.progress.bestLoss > 0.98 * result.progress.baselineLoss)
            notes.emplace_back("No program did clearly better than a mask, which is quicker to "
                               "apply and exports to more tools.");
        return notes;
    }
    if (const auto note = noteOnFit(result, settings, pairs))
        notes.push_back(*note);
    if (result.ending == Ending::GenerationLimit || result.ending == Ending::TimeLimit)
        if (result.progress.bestLoss > 1.2 * result.progress.baselineLoss)
            notes.emplace_back("The run ended before it caught up with the least-squares mask.");
    return notes;
}

} // namespace evofilter

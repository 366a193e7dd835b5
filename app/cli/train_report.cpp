// What `train` prints when it has ended.
#include "app/cli/train_report.h"

#include "core/base/names.h"
#include "core/channels/recipe.h"
#include "core/filter/integer_mask.h"
#include "core/filter/json_field.h"
#include "core/fitness/loss.h"
#include "core/program/formula.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <numeric>

namespace evofilter::cli {
namespace {

/// Wider rows would wrap in a terminal.
constexpr int widestPrinted = 15;

/// Four decimals for everyday values, and about as many digits for all others.
int decimalsFor(double largest) {
    const int magnitude = largest > 0 ? static_cast<int>(std::floor(std::log10(largest))) : 0;
    return std::clamp(magnitude < -2 ? 2 - magnitude : std::min(4, 4 - magnitude), 0, 12);
}

/// Never "-0.00".
std::string fixed(double value, int decimals) {
    const bool roundsToZero = std::abs(value) < 0.5 * std::pow(10.0, -decimals);
    return fmt::format("{:.{}f}", roundsToZero ? 0 : value, decimals);
}

double largestWeight(const Mask& mask) {
    const auto [least, greatest] = std::ranges::minmax(mask.weights);
    return std::max(-least, greatest);
}

/// `summary` follows the size in the heading.
std::string describeMask(const Mask& mask, int decimals, std::string_view summary) {
    std::string text =
        fmt::format("Mask      {} x {}{}\n\n", mask.size.width, mask.size.height, summary);
    if (mask.size.width > widestPrinted)
        return text + "  'evofilter-cli export --format csv' prints its weights.\n\n";
    const auto width = fixed(-largestWeight(mask), decimals).size() + 2;
    for (int y = 0; y < mask.size.height; ++y) {
        for (int x = 0; x < mask.size.width; ++x)
            text += fmt::format("{:>{}}", fixed(mask.at(x, y), decimals), width);
        text += '\n';
    }
    return text + '\n';
}

/// The loss that was trained for, of the pixels that `apply` writes.
double appliedLoss(const Scores& scores, std::string_view loss) {
    if (loss == nameOf(Loss::Ssim))
        return 1 - scores.ssim.value_or(NAN);
    return loss == nameOf(Loss::Mse) ? scores.rmse * scores.rmse : scores.mae;
}

std::string describeMask(const Filter& filter, std::size_t index) {
    Mask mask = filter.masks[index];
    int decimals = decimalsFor(largestWeight(mask));
    int biasDecimals = decimalsFor(filter.target.scale);
    std::string summary;
    if (filter.divisor > 0) {
        const IntegerMask whole = integerMask(filter, mask);
        mask.weights.assign(whole.weights.begin(), whole.weights.end());
        mask.bias = static_cast<double>(whole.bias);
        decimals = biasDecimals = 0;
        summary = fmt::format(" over {}{}", filter.divisor,
                              filter.rounding == Rounding::Truncate ? ", truncating" : "");
    }
    if (const std::string name = maskName(filter, index); !name.empty())
        summary += ", " + name;
    summary += fmt::format(", sum {}, bias {}",
                           fixed(std::reduce(mask.weights.begin(), mask.weights.end()), decimals),
                           fixed(mask.bias, biasDecimals));
    return describeMask(mask, decimals, summary);
}

/// The program, and the shorter ones that are a clear step on the way to it.
std::string describeProgram(const Program& program, const Front& front) {
    constexpr double clearStep = 0.9;
    std::string text = fmt::format("Program   {} node{}\n\n  {}\n\n", program.size(),
                                   program.size() == 1 ? "" : "s", formatFormula(program));
    std::string shorter;
    double toBeat = HUGE_VAL;
    for (const auto& [other, loss] : front) {
        if (other.size() < program.size() && loss < toBeat) {
            shorter +=
                fmt::format("  {:>5}  {:<9.4g} {}\n", other.size(), loss, formatFormula(other));
            toBeat = clearStep * loss;
        }
    }
    return shorter.empty() ? text : fmt::format("{}Shorter\n  nodes  loss\n{}\n", text, shorter);
}

/// Which channel each of a program's c1, c2 and so on is.
std::string describeChannelsRead(const Filter& filter) {
    const Reaches reaches = reachesOf(filter.program);
    std::string text;
    for (int index = imageInputs.size(); index < inputCount; ++index)
        if (const Input& input = inputTable[index]; reaches[index] >= 0)
            text += fmt::format("{:<10}{}\n", input.name,
                                channelNames(*filter.channels)[input.channel]);
    return text.empty() ? text : text + '\n';
}

std::string describeChannelMasks(const Filter& filter) {
    const auto [width, height] = filter.masks.front().size;
    std::string text = fmt::format("Masks     {} x {} on {} channels, with these sums\n\n", width,
                                   height, filter.bands);
    for (std::size_t mask = 0; mask < filter.masks.size(); ++mask) {
        const std::vector<double>& weights = filter.masks[mask].weights;
        text += fmt::format("  {:>10.4g}  {}\n", std::reduce(weights.begin(), weights.end()),
                            maskName(filter, mask));
    }
    return text + '\n';
}

std::string describeClasses(std::span<const Label> classes, const Confusion& confusion) {
    std::string text =
        fmt::format("  {:<14}{:>7}{:>7}   taken for each class\n", "Class", "F1", "IoU");
    for (int number = 0; number < confusion.classes(); ++number)
        text += fmt::format("  {:<14}{:>7.3f}{:>7.3f} {:>10.0f}\n", formatLabel(classes[number]),
                            confusion.f1(number), confusion.iou(number),
                            fmt::join(confusion.counts[number], ""));
    return text + '\n';
}

std::string describeScores(const Scores& scores) {
    if (const auto& confusion = scores.confusion)
        return fmt::format("accuracy {:.4f}, mean F1 {:.4f}, mean IoU {:.4f}",
                           confusion->accuracy(), confusion->meanF1(), confusion->meanIou());
    if (std::isinf(scores.psnr))
        return "the output equals the target";
    return fmt::format("MAE {:.4g}, RMSE {:.4g}, PSNR {:.1f} dB{}", scores.mae, scores.rmse,
                       scores.psnr, scores.ssim ? fmt::format(", SSIM {:.4f}", *scores.ssim) : "");
}

/// The scores of images mean nothing for labels.
void reportClasses(const Result& result, const Confusion& confusion,
                   nlohmann::ordered_json& report) {
    report["mae"] = report["rmse"] = report["psnr"] = nullptr;
    report["loss"] = result.file.settings.at("loss") == nameOf(Loss::F1) ? 1 - confusion.meanF1()
                                                                         : result.progress.bestLoss;
    report["accuracy"] = confusion.accuracy();
    report["f1"] = confusion.meanF1();
    report["iou"] = confusion.meanIou();
    for (int number = 0; number < confusion.classes(); ++number)
        report["classes"].push_back({{"value", formatLabel(result.file.filter.classes[number])},
                                     {"f1", confusion.f1(number)},
                                     {"iou", confusion.iou(number)}});
    report["confusion"] = confusion.counts;
}

std::string describeFilter(const Result& result) {
    const Filter& filter = result.file.filter;
    if (!filter.program.empty())
        return describeProgram(filter.program, result.front) + describeChannelsRead(filter);
    if (const auto& scores = result.file.scores; scores && scores->confusion)
        return describeClasses(filter.classes, *scores->confusion);
    if (filter.channels)
        return describeChannelMasks(filter);
    const bool turned = filter.trainedOn.rows == RowOrder::BottomUp;
    const Filter shown = turned ? upsideDown(filter) : filter;
    std::string text;
    for (std::size_t mask = 0; mask < filter.masks.size(); ++mask)
        text += describeMask(shown, mask);
    return text + (turned ? "Rows      as in the FITS file, with the lowest first\n" : "");
}

} // namespace

std::string textReport(const Result& result, const Engine& engine) {
    std::string text = describeFilter(result);
    if (const auto& scores = result.file.scores)
        text += fmt::format("Scores    {}\n", describeScores(*scores));
    const Progress& progress = result.progress;
    text += fmt::format("Loss      {:.4g} (start {:.4g}, {} {:.4g})\n", progress.bestLoss,
                        result.startLoss,
                        result.file.filter.classes.empty() ? "least squares" : "logistic fit",
                        progress.baselineLoss);
    text += fmt::format("Run       {} generation{} in {:.2f} s on {}; {}\n", progress.generation,
                        progress.generation == 1 ? "" : "s", progress.seconds, engine.description(),
                        nameOf(result.ending));
    return text;
}

std::string jsonReport(const Result& result, const Engine& engine) {
    const Scores scores = result.file.scores.value_or(Scores{});
    const MaskSize size = result.file.filter.masks.front().size;
    nlohmann::ordered_json report({{"loss", appliedLoss(scores, result.file.settings.at("loss"))},
                                   {"mae", scores.mae},
                                   {"rmse", scores.rmse},
                                   {"psnr", scores.psnr},
                                   {"ssim", scores.ssim.value_or(NAN)},
                                   {"search_loss", result.progress.bestLoss},
                                   {"start_loss", result.startLoss},
                                   {"baseline_loss", result.progress.baselineLoss},
                                   {"held_out_loss", result.progress.heldOutLoss.value_or(NAN)},
                                   {"size", {size.width, size.height}},
                                   {"colour", nameOf(result.file.filter.colour)},
                                   {"generations", result.progress.generation},
                                   {"seconds", result.progress.seconds},
                                   {"total_seconds", result.totalSeconds},
                                   {"ending", nameOf(result.ending)},
                                   {"engine", engine.name()},
                                   {"device", engine.description()},
                                   {"notes", result.notes}});
    if (scores.confusion)
        reportClasses(result, *scores.confusion, report);
    if (const SharedRecipe& recipe = result.file.filter.channels)
        report["channels"] = channelNames(*recipe);
    if (!result.file.filter.program.empty())
        report["program"] = formatFormula(result.file.filter.program);
    for (const auto& [program, loss] : result.front)
        report["front"].push_back(
            {{"nodes", program.size()}, {"loss", loss}, {"program", formatFormula(program)}});
    return formatJson(report);
}

} // namespace evofilter::cli

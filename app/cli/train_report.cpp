// What `train` prints when it has ended.
#include "app/cli/train_report.h"

#include "core/base/names.h"
#include "core/filter/integer_mask.h"
#include "core/filter/json_field.h"
#include "core/fitness/loss.h"
#include "core/program/formula.h"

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

std::string describeFilter(const Result& result) {
    const Filter& filter = result.file.filter;
    if (!filter.program.empty())
        return describeProgram(filter.program, result.front);
    std::string text;
    for (std::size_t mask = 0; mask < filter.masks.size(); ++mask)
        text += describeMask(filter, mask);
    return text;
}

} // namespace

std::string textReport(const Result& result, const Engine& engine) {
    std::string text = describeFilter(result);
    if (const auto& scores = result.file.scores)
        text += std::isinf(scores->psnr)
                    ? "Scores    the output equals the target\n"
                    : fmt::format("Scores    MAE {:.4g}, RMSE {:.4g}, PSNR {:.1f} dB{}\n",
                                  scores->mae, scores->rmse, scores->psnr,
                                  scores->ssim ? fmt::format(", SSIM {:.4f}", *scores->ssim) : "");
    const Progress& progress = result.progress;
    text += fmt::format("Loss      {:.4g} (start {:.4g}, least squares {:.4g})\n",
                        progress.bestLoss, result.startLoss, progress.baselineLoss);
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
    if (!result.file.filter.program.empty())
        report["program"] = formatFormula(result.file.filter.program);
    for (const auto& [program, loss] : result.front)
        report["front"].push_back(
            {{"nodes", program.size()}, {"loss", loss}, {"program", formatFormula(program)}});
    return formatJson(report);
}

} // namespace evofilter::cli

// `bands`: a cube's virtual dimension, and its principal components as an image.
#include "app/cli/command.h"
#include "app/cli/interrupt.h"
#include "app/cli/setting_flags.h"
#include "app/cli/terminal.h"
#include "app/engines.h"
#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/threads.h"
#include "core/filter/json_field.h"
#include "core/formats/image_file.h"
#include "core/formats/input_files.h"
#include "core/image/metadata.h"
#include "core/image/pages.h"
#include "core/learn/spectral_stage.h"

#include <nlohmann/json.hpp>

namespace evofilter::cli {
namespace {

struct BandsOptions {
    std::string cube;
    std::string output;
    bool json = false;
    TypedSettings typed;
};

struct Findings {
    Image cube{};
    ChannelOptions options{};
    BandStatistics statistics{};
    std::vector<EigenvaluePair> test{};
    Projection projection{};
};

/// Down to a few rows past the last signal.
std::string testTable(std::span<const EigenvaluePair> test) {
    constexpr std::size_t rowsOfNoise = 3;
    const std::size_t rows = std::min(test.size(), pairsToLastSignal(test) + rowsOfNoise);
    std::string text = "Pair  Correlation   Covariance   Difference    Threshold\n";
    for (std::size_t i = 0; i < rows; ++i)
        text += fmt::format("{:4}{:13.5g}{:13.5g}{:13.5g}{:13.5g}{}\n", i + 1, test[i].correlation,
                            test[i].covariance, test[i].difference(), test[i].threshold,
                            test[i].signal() ? "  signal" : "");
    return text;
}

std::string textReport(const Findings& found) {
    const BandStatistics& statistics = found.statistics;
    std::string text = fmt::format("{}: {}", found.cube.name, describe(found.cube));
    const Metadata& metadata = metadataOf(found.cube);
    if (!metadata.bands.empty() && metadata.bands.front().wavelength > 0)
        text += fmt::format(", {:g} to {:g} {}", metadata.bands.front().wavelength,
                            metadata.bands.back().wavelength, metadata.wavelengthUnit);
    text += fmt::format("\nVirtual dimension: {} ({})\n{}\n", virtualDimension(found.test),
                        describeTest(statistics, found.options), describe(found.projection));
    for (const std::string& sentence : describe(statistics.leftOut))
        text += sentence + '\n';
    if (const double unknown =
            1.0 * found.cube.size().area() * found.cube.pages() - statistics.pixels;
        unknown > 0)
        text += fmt::format("Left out for lack of data: {} of the pixels.\n", unknown);
    return statistics.noise.empty() ? text : text + '\n' + testTable(found.test);
}

std::string jsonReport(const Findings& found, const Engine& engine) {
    using Json = nlohmann::ordered_json;
    Json leftOut = Json::array();
    for (const auto& [band, fault] : found.statistics.leftOut)
        leftOut.push_back({{"band", band + 1}, {"reason", nameOf(fault)}});
    Json test = Json::array();
    for (const EigenvaluePair& pair : found.test)
        test.push_back({{"correlation", pair.correlation},
                        {"covariance", pair.covariance},
                        {"threshold", pair.threshold},
                        {"signal", pair.signal()}});
    return formatJson({{"virtual_dimension", virtualDimension(found.test)},
                       {"estimator", nameOf(found.options.estimator)},
                       {"false_alarm", found.options.falseAlarm},
                       {"noise_free", found.statistics.noise.empty()},
                       {"components", found.projection.mix.biases.size()},
                       {"kept_variance", found.projection.keptVariance},
                       {"bands", found.cube.channels()},
                       {"pixels", std::llround(found.statistics.pixels)},
                       {"engine", engine.name()},
                       {"left_out", leftOut},
                       {"test", test}});
}

Exit runBands(const BandsOptions& options, const std::stop_token& stop) {
    const Settings settings = withTyped({}, options.typed);
    if (!options.output.empty())
        requireBandsOutput(options.output, options.cube);
    const ThreadLimit limit(settings.engine.threads);
    Findings found{readImage(options.cube), settings.channels};
    if (found.cube.channels() == 1)
        throw Error("'{}' has only one band, and so no spectra.", options.cube);
    if (const std::string note = readingNote(found.cube); !note.empty())
        printMessage(note);
    const OpenedEngine opened = openEngine(settings.engine);

    found.statistics = measureBands(pagesOf(found.cube), *opened.engine, stop);
    found.test =
        eigenvalueTest(found.statistics, found.options.estimator, found.options.falseAlarm);
    const int count = found.options.components;
    found.projection =
        projectionOf(found.statistics, count > 0 ? count : virtualDimension(found.test));
    if (!options.output.empty())
        std::ranges::for_each(
            writeImage(options.output, withEachPage(found.cube,
                                                    [&](const Image& page) {
                                                        return componentImage(
                                                            page, found.projection.mix, stop);
                                                    })),
            printMessage);
    printResult(options.json ? jsonReport(found, *opened.engine) : textReport(found));
    return Exit::Success;
}

} // namespace

Command bandsCommand() {
    const auto options = std::make_shared<BandsOptions>();
    std::vector<Argument> arguments{
        {"CUBE", "", "An image of many bands: ENVI, TIFF, FITS or .npy.", &options->cube, true},
        {"-o,--output", "FILE", "Write the principal components as a float TIFF or FITS.",
         &options->output},
        {"--json", "", "Print the result as one JSON object.", &options->json}};
    std::vector<Argument> flags;
    addSettingFlags(flags, options->typed, Settings());
    for (const char* name :
         {"--estimator", "--false-alarm", "--components", "--engine", "--gpu", "--threads"}) {
        arguments.push_back(*std::ranges::find(flags, name, &Argument::names));
        arguments.back().group = "Options";
    }
    return {"bands", "Estimate a cube's virtual dimension, and write its components", arguments,
            [options] { return runBands(*options, catchInterrupts()); }};
}

} // namespace evofilter::cli

// `texture`: writes an image's texture maps.
#include "app/cli/command.h"
#include "app/cli/setting_flags.h"
#include "app/cli/terminal.h"
#include "app/engines.h"
#include "core/analysis/texture_maps.h"
#include "core/base/names.h"
#include "core/base/text.h"
#include "core/base/threads.h"
#include "core/channels/texture_plan.h"
#include "core/formats/image_file.h"
#include "core/formats/input_files.h"
#include "core/image/metadata.h"

namespace evofilter::cli {
namespace {

struct TextureRequest {
    std::string input;
    std::string output;
    std::string window = "7";
    std::string levels = "32";
    std::string distance = "1";
    std::string directions = "0,45,90,135";
    std::string features = "contrast,homogeneity,energy,correlation,entropy";
    std::string band;
    std::string range;
    TypedSettings typed;
};

int wholeNumber(std::string_view flag, std::string_view text) {
    const std::optional<int> number = parseNumber<int>(trimmed(text));
    if (!number)
        refuseSetting(flag, "a whole number", text);
    return *number;
}

TextureFeature featureNamed(std::string word) {
    std::ranges::replace(word, '_', '-');
    const std::optional<TextureFeature> feature = fromName<TextureFeature>(lowerCase(word));
    if (!feature)
        throw UsageError("There is no feature '{}'. Choose all, or some of {}.", word,
                         alternatives(names(TextureFeature{})));
    return *feature;
}

template <typename Item>
std::vector<Item> listOf(std::string_view flag, std::string_view text, const auto& parse) {
    std::vector<Item> items;
    for (const std::string& word : wordsOf(text)) {
        items.push_back(parse(word));
        if (std::ranges::count(items, items.back()) > 1)
            throw UsageError("--{} lists '{}' twice.", flag, word);
    }
    return items;
}

TextureOptions optionsOf(const TextureRequest& request) {
    TextureOptions options{
        .window = wholeNumber("window", request.window),
        .levels = wholeNumber("levels", request.levels),
        .distance = wholeNumber("distance", request.distance),
        .directions = listOf<int>("directions", request.directions, [](const std::string& word) {
            return wholeNumber("directions", word);
        })};
    if (lowerCase(request.features) == "all")
        for (int feature = 0; feature < glcm::mostFeatures; ++feature)
            options.features.push_back(static_cast<TextureFeature>(feature));
    else
        options.features = listOf<TextureFeature>("features", request.features, featureNamed);
    glcm::validate(options);
    return options;
}

Exit writeMaps(const TextureRequest& request) {
    const TextureOptions options = optionsOf(request);
    const std::optional<SampleRange> given = parseSampleRange("range", request.range);
    const int band = request.band.empty() ? 0 : wholeNumber("band", request.band);
    if (!request.band.empty() && band < 1)
        refuseSetting("band", "1 or more", request.band);
    const EngineSettings settings = withTyped({}, request.typed).engine;
    requireBandsOutput(request.output, request.input);

    const ThreadLimit limit(settings.threads);
    const Image image = readImage(request.input);
    const OpenedEngine opened = openEngine(settings);
    for (const std::string& note : {readingNote(image), opened.note})
        if (!note.empty())
            printMessage(note);
    const Image source = textureSource(image, band, *opened.engine);
    const SampleRange range = given ? *given : defaultRange(source);
    if (!given && source.depth() != Depth::UInt8)
        printMessage(fmt::format("The levels divide this image's own range. For maps that can be "
                                 "compared with these, give --range={},{}.",
                                 range.low, range.high));
    std::ranges::for_each(
        writeImage(request.output, textureMaps(source, options, range, *opened.engine, {})),
        printMessage);
    printResult(request.output + '\n');
    return Exit::Success;
}

} // namespace

Command textureCommand() {
    const auto request = std::make_shared<TextureRequest>();
    const auto flag = [](const char* name, const char* placeholder, std::string_view help,
                         std::string& value) {
        return Argument{name, placeholder, fmt::format("{} Default: {}.", help, value), &value};
    };
    std::vector<Argument> arguments{
        {"INPUT", "", "An image.", &request->input, true},
        {"-o,--output", "FILE", "A TIFF or FITS file, which gets a float band for each feature.",
         &request->output, true},
        flag("--features", "LIST",
             fmt::format("all, or some of {}.", alternatives(names(TextureFeature{}))),
             request->features),
        flag("--window", "N", "The window's odd side, from 3 to 63.", request->window),
        flag("--levels", "N", "The grey levels to tell apart, from 2 to 256.", request->levels),
        flag("--distance", "N", "How far apart the pixels of a pair are.", request->distance),
        flag("--directions", "LIST", "The angles that features are averaged over.",
             request->directions),
        {"--band", "N", "The band to measure, from 1. Default: the grey, or the luma of colour.",
         &request->band},
        {"--range", "LOW,HIGH",
         "The sample values that the levels divide. Default: 0,255 for 8 bits, and otherwise the "
         "image's lowest and highest, but for a few far beyond the others.",
         &request->range},
    };
    std::vector<Argument> settings;
    addSettingFlags(settings, request->typed, Settings());
    for (Argument& setting : settings) {
        setting.group = arguments.front().group;
        if (setting.names == "--engine" || setting.names == "--gpu" || setting.names == "--threads")
            arguments.push_back(setting);
    }
    return {"texture", "Write maps of an image's texture", arguments,
            [request] { return writeMaps(*request); }};
}

} // namespace evofilter::cli

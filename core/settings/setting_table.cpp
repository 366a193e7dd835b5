// The one table of settings. Flags, the form, tooltips, validation and files all come from it.
#include "core/settings/setting_table.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/settings/constraint_checks.h"
#include "core/settings/setting_kinds.h"

#include <fmt/format.h>

#include <limits>

namespace evofilter {
namespace {

using namespace setting_kinds;

constexpr int anyInteger = std::numeric_limits<int>::max();
constexpr int mostGpus = 64;
constexpr int mostThreads = 4096;

Setting model(Setting setting) {
    setting = choice(&Settings::model, std::move(setting));
    setting.set = [set = setting.set](Settings& settings, std::string_view text) {
        const Settings before = defaultsFor(settings.model);
        set(settings, text);
        for (const Setting& other : settingTable().subspan(1))
            if (other.get(settings) == other.get(before))
                other.set(settings, other.get(defaultsFor(settings.model)));
    };
    return setting;
}

std::optional<MaskSize> parseMaskSize(std::string_view text) {
    if (lowerCase(text) == "auto")
        return autoSize;
    const auto sides = parseSides(text);
    if (!sides || !isMaskSide(sides->first) || !isMaskSide(sides->second))
        return std::nullopt;
    return MaskSize{sides->first, sides->second};
}

std::string printMaskSize(MaskSize size) {
    if (size == autoSize)
        return "auto";
    return size.width == size.height ? fmt::to_string(size.width)
                                     : fmt::format("{}x{}", size.width, size.height);
}

Setting maskSize(MaskSize Settings::* member, Setting setting) {
    setting.choices = {"auto", "3", "5", "7", "9", "11", "15", "21", "31"};
    const auto allowed = fmt::format(
        "auto, an odd number from 1 to {}, or two as width x height (3x13)", limits::maskSide);
    return bound(std::move(setting), member, allowed, &parseMaskSize, &printMaskSize);
}

constexpr auto inFilter = SettingGroup::Filter;
constexpr auto inSearch = SettingGroup::Search;
constexpr auto inConstraints = SettingGroup::Constraints;

std::vector<Setting> whatToLearn() {
    return {
        model({"model", "Model",
               "A mask of weights; a program, which is a formula over a pixel's neighbourhood, for "
               "what no mask can do; or, for a target that is a map of labels, a classifier.",
               inFilter}),
        maskSize(&Settings::size,
                 {"size", "Mask size",
                  "The mask's side, such as 5, or its width x height, such as 3x13. Sides are odd. "
                  "auto takes the smallest, up to 31, that explains held-out pixels. A program "
                  "reads the output of such a mask as `linear`.",
                  inFilter}),
        choice(&Settings::colour,
               {"colour", "Colour",
                "One mask for all channels (shared), one on luma alone, one for each channel, or "
                "masks that mix the channels. auto takes the simplest that explains the pair.",
                inFilter}),
        choice(&Settings::loss,
               {"loss", "Loss",
                "What to minimise: the mean absolute error, which shrugs off outliers; the mean "
                "squared error, which gives the best PSNR; or 1 - SSIM. For labels: cross-entropy, "
                "or 1 - F1.",
                inFilter}),
        choice(&Settings::border,
               {"border", "Border",
                "What the filter sees beyond the edge of the image. auto trains "
                "away from the edges, and takes the rule that then fits them best."}),
        flag(
            &Settings::linearLight,
            {"linear-light", "Linear light",
             "Filter the light itself: undo sRGB's curve before the mask, and put it back after."}),
        choice(&Settings::range,
               {"range", "Float range",
                "The scale of a float image that is paired with an integer one: 0 to 1 (unit), or "
                "the integer image's own (native)."}),
        flag(&Settings::asIs,
             {"as-is", "Values as they are",
              "Train on the values as they are, even where pairs seem to be on different scales or "
              "a label map seems to have soft edges."}),

        numberOr("auto", &Settings::ridge, 0, 1e3,
                 {"ridge", "Ridge",
                  "A penalty on squared weights. auto takes as much as the noise in the pair calls "
                  "for."}),
        number(&Settings::smoothness, 0.0, 1e3,
               {"smoothness", "Smoothness",
                "A penalty on squared differences between neighbouring weights. Try 0.002."}),
        number(
            &Settings::sparsity, 0.0, 1e3,
            {"sparsity", "Sparsity",
             "A penalty on the weights' magnitudes, which drives small ones to zero. Try 0.001."}),
        number(
            &Settings::holdOut, 0.0, 0.9,
            {"hold-out", "Held-out share",
             "The share of the pixels that the search never sees. Their loss shows overfitting."}),
    };
}

std::vector<Setting> whatProgramsUse() {
    return {
        subset(&Vocabulary::terminals, {.name = "terminals",
                                        .label = "Terminals",
                                        .help = "What a program may read",
                                        .group = inFilter,
                                        .choices = {"neighbours", "neighbours,constants"}}),
        subset(&Vocabulary::operators, {.name = "operators",
                                        .label = "Operators",
                                        .help = "What a program may compute with",
                                        .group = inFilter,
                                        .choices = {"min,max", "add,subtract,multiply,min,max"}}),
        number(&Vocabulary::mostNodes, 1, limits::programNodes,
               {"nodes", "Most nodes", "The most terminals and operators in a program.", inFilter}),
        number(&Vocabulary::mostDepth, 1, limits::programNodes,
               {"depth", "Most depth", "The most levels of a program's tree."}),
    };
}

std::vector<Setting> whatToRead() {
    constexpr auto inChannels = SettingGroup::Channels;
    return {
        wordOr("auto", &ChannelOptions::kinds,
               "none, layout, or a list of some of scales, texture and spectral",
               &parseSubset<ChannelKind>, &printSubset<ChannelKind>,
               {.name = "channels",
                .label = "Channels",
                .help = "Derived planes that the filter reads: none, some of scales, texture and "
                        "spectral, or for labels on photos, layout. auto takes spectral for a "
                        "source of many bands, and otherwise scales for labels.",
                .group = inFilter,
                .choices = {"none", "scales", "texture", "scales,texture", "spectral", "layout"}}),
        number(&ChannelOptions::textureWindow, 3, limits::maskSide,
               {"texture-window", "Texture window",
                "The odd side of the window in which texture is measured.", inChannels}),
        number(&ChannelOptions::textureLevels, 2, 256,
               {"texture-levels", "Texture levels", "The grey levels that texture tells apart.",
                inChannels}),
        number(&ChannelOptions::components, 0, limits::bands,
               {"components", "Components",
                "How many spectral components to keep; 0 for the virtual dimension.", inChannels}),
        choice(&ChannelOptions::estimator,
               {"estimator", "Estimator",
                "The test for a cube's virtual dimension: HFC, or HFC after whitening the noise.",
                inChannels}),
        number(&ChannelOptions::falseAlarm, 1e-100, 0.5,
               {"false-alarm", "False alarms", "That test's chance of taking noise for a material.",
                inChannels}),
    };
}

std::vector<Setting> whatLabelsUse() {
    return {
        wordOr("none", &Settings::unlabelled, "a value such as 0, 255,255,255 or #ff00ff",
               &parseLabel, &formatLabel,
               {.name = "unlabelled",
                .label = "Unlabelled",
                .help = "The grey value or colour of pixels that have no label. Transparent ones "
                        "never have one.",
                .group = inFilter,
                .choices = {"0", "255"}}),
        number(&Settings::hidden, 0, 128,
               {"hidden", "Hidden units",
                "The units in each of the two layers that are fitted before the masks; 0 for masks "
                "alone.",
                SettingGroup::Channels}),
    };
}

std::vector<Setting> whatMustHold() {
    return {
        number(&Constraints::divisor, 0, 65536,
               {"integer", "Integer over",
                "Whole-number weights over this divisor, applied in exact "
                "arithmetic; 0 for real weights.",
                inConstraints}),
        number(&Constraints::bits, 0, 24,
               {"bits", "Bits",
                "The width of integer weights: signed, or unsigned if they are "
                "non-negative; 0 for no limit.",
                inConstraints}),
        flag(&Constraints::powersOfTwo,
             {"powers-of-two", "Powers of two",
              "Each integer weight is 0 or a signed power of two, so a shift can multiply.",
              inConstraints}),
        choice(&Settings::rounding, {"rounding", "Rounding",
                                     "Whether an integer mask adds half its divisor before "
                                     "dividing (nearest) or not (truncate).",
                                     inConstraints}),
        numberOr("free", &Constraints::sum, -1e6, 1e6,
                 {.name = "sum",
                  .label = "Sum",
                  .help = "The sum of the weights: 1 keeps the brightness, and 0 gives edges.",
                  .group = inConstraints,
                  .choices = {"1", "0"}}),
        flag(&Constraints::nonNegative,
             {"non-negative", "Non-negative", "No weight is below zero, as in any real blur.",
              inConstraints}),
        choice(&Constraints::symmetry,
               {"symmetry", "Symmetry",
                "mirror is both left-right and top-bottom; radial gives taps "
                "at the same distance the same weight.",
                inConstraints}),
        flag(&Constraints::separable,
             {"separable", "Separable", "The mask is a column times a row.", inConstraints}),
        flag(&Constraints::noBias, {"no-bias", "No bias", "The bias is zero.", inConstraints}),
        number(&Constraints::taps, 0, limits::filterWeights,
               {"taps", "Most taps", "The most weights that are not zero; 0 for no limit.",
                inConstraints}),
    };
}

std::vector<Setting> howToSearch() {
    return {
        choice(&Settings::search, {"search", "Search",
                                   "ga evolves whitened weights with steps that adapt; cma-es also "
                                   "learns how they interact. classic is the textbook "
                                   "genetic algorithm on raw weights, for comparison."}),
        choice(
            &Settings::start,
            {"start", "Start",
             "The first generation: around the least-squares mask or the logistic fit (the "
             "quickest), random, or mixed: random, joined later by that fit if it is still ahead.",
             inSearch}),
        number(&GaOptions::population, 2, limits::population,
               {"population", "Population", "The candidates in each generation.", inSearch}),
        choice(&GaOptions::selection,
               {"selection", "Selection", "How parents are picked.", inSearch}),
        number(&GaOptions::tournamentSize, 1, 64,
               {"tournament", "Tournament size",
                "The candidates drawn for each tournament. More favours the best more strongly."}),
        choice(&GaOptions::crossover,
               {"crossover", "Crossover", "How two parents' genes are combined.", inSearch}),
        number(&GaOptions::crossoverRate, 0.0, 1.0,
               {"crossover-rate", "Crossover rate", "The share of children with two parents."}),
        number(&GaOptions::mutationRate, 0.0, 1.0,
               {"mutation-rate", "Mutation rate", "The share of a child's genes that mutate.",
                inSearch}),
        number(
            &GaOptions::elites, 0, limits::population - 1,
            {"elites", "Elites", "How many of the best candidates survive unchanged.", inSearch}),
        number(
            &Settings::seed, 0, anyInteger,
            {"seed", "Seed", "The same seed, settings and engine give the same filter.", inSearch}),

        number(&Settings::generations, 1, anyInteger,
               {"generations", "Generations", "The most generations to run.", inSearch}),
        number(&Settings::seconds, 0.0, 1e6,
               {"seconds", "Time limit", "The most seconds to spend evolving; 0 for no limit."}),
        number(&Settings::patience, 0, anyInteger,
               {"patience", "Patience",
                "Stop after this many generations without a real gain; 0 to run on regardless."}),
        choice(&Settings::earlyRejection,
               {"early-rejection", "Early rejection",
                "Scores a generation on a sample of the pixels, and only its winner on more. Off, "
                "every candidate is scored on every pixel."}),

        choice(&EngineSettings::choice,
               {"engine", "Engine",
                "What scores the candidates. auto takes the GPU if there is one that can run.",
                inSearch}),
        choice(
            &EngineSettings::method,
            {"method", "Method",
             "How scoring is divided among threads. auto is sbm, the fastest, on the GPU or the "
             "CPU. For comparison, dm, pbm and bbm need the GPU, and sequential is one plain CPU "
             "thread."}),
        number(&EngineSettings::gpu, 0, mostGpus - 1,
               {"gpu", "GPU", "Which of several GPUs to use, numbered from 0."}),
        number(&EngineSettings::threads, 0, mostThreads,
               {"threads", "Threads", "The most CPU threads to use; 0 for all."}),
    };
}

/// Of the settings that stand among others which all models have.
Subset<ModelKind> modelsOf(std::string_view name) {
    using enum ModelKind;
    const auto among = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::count(names, name) > 0;
    };
    if (among({"linear-light", "ridge", "smoothness", "sparsity"}))
        return Subset<ModelKind>::of({Masks});
    if (among({"search", "selection", "crossover", "mutation-rate", "elites"}))
        return Subset<ModelKind>::of({Masks, Labels});
    if (among({"colour", "border", "range", "early-rejection", "method"}))
        return Subset<ModelKind>::of({Masks, Programs});
    return {};
}

std::vector<Setting> makeTable() {
    std::vector<Setting> table;
    const auto add = [&](std::vector<Setting> part, std::optional<ModelKind> onlyFor = {}) {
        for (Setting& setting : part) {
            setting.models = onlyFor ? Subset<ModelKind>::of({*onlyFor}) : modelsOf(setting.name);
            table.push_back(std::move(setting));
        }
    };
    add(whatToLearn());
    add(whatToRead());
    add(whatProgramsUse(), ModelKind::Programs);
    add(whatLabelsUse(), ModelKind::Labels);
    add(whatMustHold(), ModelKind::Masks);
    add(howToSearch());
    return table;
}

void requireSoundModel(const Settings& settings) {
    const bool labels = settings.model == ModelKind::Labels;
    if (isForLabels(settings.loss) != labels)
        throw UsageError("The loss '{}' is {} for labels. Choose {}.", nameOf(settings.loss),
                         labels ? "not" : "only",
                         labels ? "f1 or cross-entropy" : "mae, mse or ssim");
    if (labels && settings.search == SearchKind::Classic)
        throw UsageError("The search 'classic' is only for masks. Choose ga or cma-es.");
    if (const auto kinds = settings.channels.kinds;
        kinds && kinds->has(ChannelKind::Layout) &&
        (!labels || *kinds != Subset<ChannelKind>::of({ChannelKind::Layout}) ||
         settings.size.taps() > 1))
        throw UsageError(
            "The channels 'layout' are for labels, with no other channels and no mask size.");
    if (settings.channels.textureWindow % 2 == 0)
        refuseSetting("texture-window", "odd", fmt::to_string(settings.channels.textureWindow));
}

void requireSoundProgram(const Settings& settings) {
    using enum Terminal;
    if (settings.colour == ColourModel::Luma)
        throw UsageError("A program is not built on the colour model 'luma'. Choose shared, "
                         "per-channel or mixing.");
    if (settings.engine.method == Method::Direct)
        throw UsageError("The method 'dm' is only for masks. Choose auto, sbm, pbm or bbm.");
    if ((settings.vocabulary.terminals.bits &
         ~Subset<Terminal>::of({Constants, Colours, Channels}).bits) == 0)
        throw UsageError(
            "The setting 'terminals' needs more than constants, colours and channels, such as "
            "neighbours.");
}

} // namespace

std::span<const Setting> settingTable() {
    static const std::vector<Setting> table = makeTable();
    return table;
}

Settings inEffect(Settings settings) {
    const Settings defaults = defaultsFor(settings.model);
    for (const Setting& setting : settingTable())
        if (!setting.appliesTo(settings.model))
            setting.set(settings, setting.get(defaults));
    return settings;
}

void validate(const Settings& settings) {
    Settings scratch;
    for (const Setting& setting : settingTable())
        setting.set(scratch, setting.get(settings));
    requireCompatible(settings.engine);
    requireSoundModel(settings);
    if (settings.model == ModelKind::Programs)
        return requireSoundProgram(settings);
    if (settings.ga.elites >= settings.ga.population)
        throw UsageError("The setting 'elites' ({}) must be less than 'population' ({}).",
                         settings.ga.elites, settings.ga.population);
    if (settings.model == ModelKind::Masks)
        requireSoundConstraints(settings);
}

void requireCompatible(const EngineSettings& settings) {
    if (settings.choice == EngineChoice::Cpu && needsGpu(settings.method))
        throw UsageError("The method '{}' needs a GPU, so it does not go with the engine 'cpu'.",
                         nameOf(settings.method));
    if (settings.choice == EngineChoice::Cuda && settings.method == Method::Sequential)
        throw UsageError("The method 'sequential' runs on the CPU, so it does not go with the "
                         "engine 'cuda'.");
}

void refuseSetting(std::string_view name, std::string_view allowed, std::string_view text) {
    throw UsageError("The setting '{}' must be {}, not '{}'.", name, allowed, text);
}

std::optional<std::pair<int, int>> parseSides(std::string_view text) {
    const auto cross = text.find_first_of("xX");
    const auto width = parseNumber<int>(trimmed(text.substr(0, cross)));
    const auto height =
        cross == std::string_view::npos ? width : parseNumber<int>(trimmed(text.substr(cross + 1)));
    if (!width || !height)
        return std::nullopt;
    return std::pair(*width, *height);
}

std::map<std::string, std::string> settingValues(const Settings& settings) {
    std::map<std::string, std::string> values;
    for (const Setting& setting : settingTable())
        values[setting.name] = setting.get(settings);
    return values;
}

} // namespace evofilter

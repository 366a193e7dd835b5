// The line of evofilter-cli that repeats a run.
#include "ui/runs/command_line.h"

#include "core/base/error.h"
#include "core/formats/image_file.h"
#include "core/settings/command_words.h"
#include "ui/model/image_choice.h"
#include "ui/support/text.h"

#include <QRegularExpression>

#include <set>

namespace evofilter::ui {
namespace {

/// Such as "run-3".
std::string stemOf(const Run& run) {
    const QStringList words = run.name.toLower().split(
        QRegularExpression("\\W+", QRegularExpression::UseUnicodePropertiesOption),
        Qt::SkipEmptyParts);
    return words.isEmpty() ? "run" : words.join('-').toStdString();
}

Settings settingsToRepeat(const Run& run) {
    Settings settings = run.settings;
    const Ending ending = run.result ? run.result->ending : Ending::Stopped;
    if (ending == Ending::Stopped || ending == Ending::TimeLimit)
        settings.generations = std::max(1, run.progress.generation);
    settings.seconds = 0;
    if (run.from)
        settings.start = Settings().start;
    return settings;
}

std::string pathWord(const QString& path) {
    return shellWord(std::filesystem::absolute(toPath(path)).string());
}

class LineWriter {
public:
    explicit LineWriter(const Run& run) : run_(run), stem_(stemOf(run)) {
        const std::vector<PairRecipe>& all = run.recipes;
        const PairRecipe& first = all.front();
        const bool oneRegion =
            first.regions.empty() || (first.regions.size() == 1 && !first.regions.front().leftOut);
        weightsHaveFlags_ = oneRegion && std::ranges::all_of(all, [&](const PairRecipe& pair) {
                                return pair.regions == first.regions &&
                                       pair.weights.isEmpty() == first.weights.isEmpty();
                            });
        aligns_ = weightsHaveFlags_ && std::ranges::all_of(all, [](const PairRecipe& pair) {
                      return pair.alignment && pair.strokes.empty() &&
                             !pair.source.path.isEmpty() && !pair.target.path.isEmpty();
                  });
        // Images that are written already cropped no longer fit the loaded weights and regions.
        if (!aligns_ && std::ranges::any_of(all, [](const PairRecipe& pair) {
                return pair.alignment && (!pair.weights.isEmpty() || !pair.regions.empty());
            }))
            weightsHaveFlags_ = false;
    }

    CommandLine write() {
        std::string words;
        for (std::size_t pair = 0; pair < run_.pairs.size(); ++pair) {
            words +=
                ' ' + image(pair, run_.recipes[pair].source, run_.pairs[pair].source, "source");
            words +=
                ' ' + image(pair, run_.recipes[pair].target, run_.pairs[pair].target, "target");
        }
        words += weightsHaveFlags_ ? weightFlags() : writtenWeights();
        if (aligns_)
            words += " --align";
        if (run_.from)
            words += " --start " + need(stem_ + "-start.json", *run_.from);

        for (const std::string& example : examples_)
            line_.text += fmt::format("evofilter-cli example {0} -o {0}-example && ", example);
        line_.text += fmt::format("evofilter-cli train{}{} -o {}", words,
                                  flagsFor(settingsToRepeat(run_)), shellWord(stem_ + ".json"));
        return line_;
    }

private:
    std::string need(const std::string& name, std::variant<Image, Filter> content) {
        line_.needed.push_back({name, std::move(content)});
        return shellWord(name);
    }

    std::string needImage(std::size_t pair, std::string_view role, const Image& image) {
        return need(fmt::format("{}-{}{}.{}", stem_, role,
                                run_.pairs.size() > 1 ? std::to_string(pair + 1) : "",
                                faithfulExtension(image, image.depth())),
                    image);
    }

    std::string image(std::size_t pair, const ImageRecipe& recipe, const Image& pixels,
                      std::string_view role) {
        const bool painted = role == "target" && !run_.recipes[pair].strokes.empty();
        if (painted || (run_.recipes[pair].alignment && !aligns_))
            return needImage(pair, role, pixels);
        if (!recipe.example.isEmpty())
            return fmt::format("{}-example/{}.{}",
                               *examples_.insert(recipe.example.toStdString()).first, role,
                               faithfulExtension(pixels, pixels.depth()));
        if (recipe.path.isEmpty())
            return needImage(pair, role, pixels);
        ImageName name = parseImageName(toPath(recipe.path));
        name.page = run_.recipes[pair].firstPagesOnly ? 1 : name.page;
        return pathWord(pathOf(name));
    }

    [[nodiscard]] std::string weightFlags() const {
        const PairRecipe& first = run_.recipes.front();
        std::string flags;
        if (!first.weights.isEmpty()) {
            flags = " --weights";
            for (const PairRecipe& pair : run_.recipes)
                flags += ' ' + pathWord(pair.weights);
        }
        for (const PixelRegion& region : first.regions)
            flags += fmt::format(" --region {},{},{}x{}", region.area.x, region.area.y,
                                 region.area.width, region.area.height);
        return flags;
    }

    std::string writtenWeights() {
        std::string flags = " --weights";
        for (std::size_t index = 0; index < run_.pairs.size(); ++index) {
            const ImagePair& pair = run_.pairs[index];
            const cv::Mat weights = pair.weight.empty()
                                        ? cv::Mat(pair.source.size(), CV_8U, cv::Scalar(255))
                                        : pair.weight;
            flags += ' ' + needImage(index, "weights", {.planes = {weights}});
        }
        return flags;
    }

    const Run& run_;
    std::string stem_;
    /// Whether --weights with the user's files, --region and --align can say what was done.
    bool weightsHaveFlags_;
    bool aligns_;
    std::set<std::string> examples_;
    CommandLine line_;
};

} // namespace

CommandLine commandLineFor(const Run& run) {
    return LineWriter(run).write();
}

void writeNeeded(const std::vector<NeededFile>& files, const std::filesystem::path& folder) {
    for (const NeededFile& file : files)
        if (std::filesystem::exists(folder / file.name))
            throw Error("'{}' is already there. Choose another folder, or rename the run.",
                        (folder / file.name).string());
    for (const auto& [name, content] : files) {
        if (const auto* image = std::get_if<Image>(&content))
            writeImage(folder / name, *image);
        else
            saveFilterFile(folder / name, {.filter = std::get<Filter>(content)});
    }
}

} // namespace evofilter::ui

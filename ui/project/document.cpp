// The window's work as a project: its file, whether it is saved, and saving and opening it.
#include "ui/project/document.h"

#include "core/project/project_file.h"
#include "core/project/project_images.h"
#include "ui/model/workspace.h"
#include "ui/project/conversion.h"
#include "ui/settings/settings_form.h"
#include "ui/support/text.h"

#include <QFileInfo>

#include <fmt/format.h>

namespace evofilter::ui {
namespace {

std::string fingerprintOf(const PairEntry& entry) {
    const PairRecipe pair = entry.recipe();
    std::string text = fmt::format("{}|{}", pair.weights.toStdString(), entry.aligned());
    for (const ImageRecipe& image : {pair.source, pair.target})
        text += fmt::format("|{}|{}|{}", image.path.toStdString(), image.example.toStdString(),
                            fmt::ptr(image.pixels.empty() ? nullptr : image.pixels.planes[0].data));
    for (const auto& [area, leftOut] : pair.regions)
        text += fmt::format("|{} {} {} {} {}", area.x, area.y, area.width, area.height, leftOut);
    for (const auto& [label, width, points] : pair.strokes)
        text += fmt::format("|{} {} {}", label ? formatLabel(*label) : "", width,
                            qHashBits(points.data(), std::span(points).size_bytes()));
    return text;
}

std::string fingerprintOf(const Run& run) {
    std::size_t hash = 0;
    for (const Mask& mask : run.filter.masks)
        hash = qHashRange(mask.weights.begin(), mask.weights.end(), qHash(mask.bias, hash));
    for (const Node& node : run.filter.program)
        hash =
            qHashMulti(hash, static_cast<int>(node.op), node.input, node.dx, node.dy, node.value);
    return fmt::format("{}|{}|{}|{}|{}", run.id, run.name.toStdString(), run.progress.generation,
                       run.result.has_value(), hash);
}

} // namespace

Document::Document(Workspace& workspace, SettingsForm& form)
    : workspace_(workspace), form_(form), settings_(workspace.defaultSettings()) {
    announcer_.setSingleShot(true);
    announcer_.setInterval(250);
    connect(&announcer_, &QTimer::timeout, this, &Document::changed);
    const auto announceSoon = [this] {
        if (!announcer_.isActive())
            announcer_.start();
    };
    connect(&form, &SettingsForm::changed, this, [this, announceSoon](const Settings& settings) {
        settings_ = settings;
        announceSoon();
    });
    connect(&workspace.pair(), &PairModel::imageChanged, this, announceSoon);
    connect(&workspace.labelling(), &Labelling::changed, this, announceSoon);
    connect(&workspace.runs(), &RunList::changed, this, announceSoon);
    connect(&workspace.history(), &History::changed, this, announceSoon);
    connect(&workspace.pair(), &PairModel::exampleOpened, this, [this] {
        finishOpening({.settings = onMachineOf(workspace_.defaultSettings(), settings_)}, {});
    });
    connect(&reads_, &JobQueue::failed, this, &Document::failed);
    connect(&saves_, &JobQueue::failed, this, &Document::failed);
    connect(this, &Document::failed, &workspace, &Workspace::failed);
}

const QString& Document::path() const {
    return workspace_.projectFile();
}

QString Document::name() const {
    return path().isEmpty() ? tr("Untitled") : QFileInfo(path()).completeBaseName();
}

bool Document::unsaved() const {
    if (!path().isEmpty())
        return fingerprint() != saved_;
    const auto own = [](const ImageRecipe& image) {
        return !image.path.isEmpty() || !image.pixels.empty();
    };
    return !workspace_.runs().all().empty() || !workspace_.labelling().chosenLooks().empty() ||
           std::ranges::any_of(workspace_.pair().recipes(), [&](const PairRecipe& pair) {
               return own(pair.source) || own(pair.target) || !pair.regions.empty() ||
                      !pair.weights.isEmpty() || !pair.strokes.empty();
           });
}

std::string Document::fingerprint() const {
    std::string text;
    for (const auto& [name, value] : settingValues(settings_))
        text += value + '\n';
    for (const PairEntry& entry : workspace_.pair().entries())
        if (!entry.empty())
            text += fingerprintOf(entry) + '\n';
    for (const Run& run : workspace_.runs().all())
        text += fingerprintOf(run) + '\n';
    for (const auto& [label, colour, name] : workspace_.labelling().chosenLooks())
        text += fmt::format("{}|{}|{}\n", formatLabel(label), colour, name);
    return text;
}

Project Document::capture() const {
    Project project{.settings = settings_, .classes = workspace_.labelling().chosenLooks()};
    for (const PairRecipe& recipe : workspace_.pair().recipes())
        project.pairs.push_back(toProject(recipe));
    for (const Run& run : workspace_.runs().all()) {
        if (&run == workspace_.runs().selected())
            project.selectedRun = project.runs.size();
        project.runs.push_back(
            toProject(run, !run.pairs.empty() && workspace_.pair().holds(run.pairs)));
    }
    return project;
}

bool Document::opening() const {
    return reads_.busy() || workspace_.history().pending();
}

void Document::readForm() {
    settings_ = form_.read().value_or(settings_);
}

void Document::save(const QString& path, const std::function<void()>& then) {
    readForm();
    emit workspace_.actionStarted();
    saves_.add(
        [file = toPath(path), project = capture(), now = fingerprint()](const std::stop_token&) {
            saveProject(file, project);
            return now;
        },
        [this, path, then, opened = opened_](const std::string& written) {
            if (opened == opened_) {
                workspace_.setProjectFile(path);
                saved_ = written;
            }
            emit changed();
            emit stored(path);
            emit workspace_.noticed(tr("Saved %1.").arg(path));
            if (then)
                then();
        });
}

void Document::read(const QString& path, const std::function<void(const Project&)>& then) {
    emit workspace_.actionStarted();
    reads_.cancel();
    reads_.add([file = toPath(path)](const std::stop_token&) { return loadProject(file); }, then);
}

void Document::open(Project project, const Opening& opening) {
    reads_.add(
        [project = std::move(project)](const std::stop_token&) {
            Project whole = project;
            readPasted(whole);
            return whole;
        },
        [this, opening](const Project& whole) {
            std::vector<PairRecipe> recipes;
            std::ranges::transform(whole.pairs, std::back_inserter(recipes), toRecipe);
            workspace_.pair().restore(std::move(recipes),
                                      [this, whole, opening] { finishOpening(whole, opening); });
        });
}

void Document::open(const Example& example) {
    reads_.cancel();
    workspace_.openExample(example);
}

void Document::clear() {
    open({}, {.then = [this] { form_.reset(); }});
}

void Document::finishOpening(const Project& project, const Opening& opening) {
    RunList& runs = workspace_.runs();
    runs.clear();
    workspace_.labelling().setChosenLooks(project.classes);
    const std::vector<ImagePair> pairs = workspace_.pair().pairs();
    const std::vector<PairRecipe> recipes = workspace_.pair().recipes();
    for (const ProjectRun& saved : project.runs) {
        Run run = toRun(saved, pairs);
        if (saved.onPairs)
            run.recipes = recipes;
        runs.add(std::move(run));
    }
    if (!project.runs.empty())
        runs.select(runs.all()[project.selectedRun].id);
    form_.showSettings(withTyped(project.settings, opening.typed));

    ++opened_;
    workspace_.setProjectFile(opening.path);
    saved_ = opening.recovered || opening.altered ? "" : fingerprint();
    if (opening.then)
        opening.then();
    emit changed();
    if (!path().isEmpty() && !opening.recovered)
        emit stored(path());
}

} // namespace evofilter::ui

// Measures the real window on a real engine, and takes its screenshots.
//
//   window-benchmark [stalls] [speed] [pan] [screenshots] [dialog]
//                    [example=NAME] [out=FOLDER] [SETTING=VALUE...]
//
// Runs all parts if none is named. Set QT_QPA_PLATFORM=offscreen where there is no display.
#include "app/engines.h"
#include "core/base/threads.h"
#include "core/examples/examples.h"
#include "core/formats/image_file.h"
#include "core/training/trainer.h"
#include "tests/ui/window_driver.h"
#include "ui/benchmark/series.h"
#include "ui/images/image_grid.h"
#include "ui/settings/settings_form.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"

#include <QTemporaryDir>

#include <opencv2/imgproc.hpp>

#include <set>

namespace evofilter::test {
namespace {

using Clock = std::chrono::steady_clock;
using ui::Phase;

double secondsBetween(Clock::time_point start, Clock::time_point end = Clock::now()) {
    return std::chrono::duration<double>(end - start).count();
}

void waitFor(double seconds) {
    QEventLoop loop;
    QTimer::singleShot(std::lround(1000 * seconds), &loop, &QEventLoop::quit);
    loop.exec();
}

struct Options {
    std::set<std::string> parts{};
    std::string example{examples().front().name};
    QString folder = ".";
    TypedSettings settings{};

    [[nodiscard]] Settings over(const Settings& base) const { return withTyped(base, settings); }
};

constexpr Settings endless{.size = {5, 5},
                           .border = Border::Reflect101,
                           .holdOut = 0,
                           .start = Start::Random,
                           .ga = {.population = 256},
                           .generations = std::numeric_limits<int>::max(),
                           .patience = 0,
                           .earlyRejection = Switch::Off};

/// The first example's source, tiled to a size, and a blur of it.
ImagePair tiledPair(cv::Size size, int channels) {
    const Image scene = examples().front().draw().source;
    Image source;
    Image target;
    for (int channel = 0; channel < channels; ++channel) {
        const cv::Mat& tile = scene.planes[channel % scene.channels()];
        const cv::Mat tiled =
            cv::repeat(tile, size.height / tile.rows + 1, size.width / tile.cols + 1);
        source.planes.push_back(tiled(cv::Rect({}, size)).clone());
        cv::GaussianBlur(source.planes.back(), target.planes.emplace_back(), {5, 5}, 1.2);
    }
    return {source, target};
}

/// Returns the two paths.
QStringList writePair(const QTemporaryDir& folder, cv::Size size, int channels) {
    const auto [source, target, weight] = tiledPair(size, channels);
    QStringList files{folder.filePath("source.png"), folder.filePath("target.png")};
    writeImage(ui::toPath(files[0]), source);
    writeImage(ui::toPath(files[1]), target);
    return files;
}

void startTraining(WindowDriver& app, const Settings& settings) {
    app.find<ui::SettingsForm>().showSettings(settings);
    app.click("train");
    waitUntil([&] { return app.phase() != Phase::Preparing && (app.run() || app.showsProblem()); });
    if (app.showsProblem())
        throw Error("{}", app.message().toStdString());
}

/// The longest gap between two ticks of a 1 ms timer on the GUI thread.
class StallMeter {
public:
    StallMeter() {
        QObject::connect(&timer_, &QTimer::timeout, [this] {
            longest_ = std::max(longest_, secondsBetween(std::exchange(tick_, Clock::now())));
        });
        timer_.setTimerType(Qt::PreciseTimer);
        timer_.start(1);
    }

    /// Since the last call.
    double takeMilliseconds() { return 1000 * std::exchange(longest_, 0); }

private:
    QTimer timer_;
    Clock::time_point tick_ = Clock::now();
    double longest_ = 0;
};

void measureStalls(const Options& options) {
    const QTemporaryDir folder;
    const QStringList files = writePair(folder, {4000, 3000}, 3);
    WindowDriver app(openEngine);
    app.click("fullSpeed");
    waitFor(0.3);

    StallMeter stalls;
    app.drop("source", files);
    app.settle();
    fmt::print("4000 x 3000, colour\n  loading: longest stall {:.1f} ms\n",
               stalls.takeMilliseconds());

    for (const double seconds : {3.0, 1.3, 0.7}) {
        startTraining(app, options.over(endless));
        waitFor(seconds);
        const auto clicked = Clock::now();
        app.click("stop");
        waitUntil([&] { return app.phase() == Phase::Scoring || app.phase() == Phase::Idle; });
        const double stopped = secondsBetween(clicked);
        waitUntil([&] { return app.phase() == Phase::Idle; });
        const double scored = secondsBetween(clicked);
        app.settle();
        fmt::print("  {} generations on {}: longest stall {:.1f} ms, Stop {:.1f} ms, scores after "
                   "{:.0f} ms\n",
                   app.generation(), app.label("engineDescription").toStdString(),
                   stalls.takeMilliseconds(), 1000 * stopped, 1000 * scored);
    }
}

double rateWithoutWindow(const ImagePair& pair, const Settings& settings, double seconds) {
    const ThreadLimit limit(settings.engine.threads);
    Trainer trainer({pair}, settings, *openEngine(settings.engine).engine);
    trainer.step();
    const auto start = Clock::now();
    while (secondsBetween(start) < seconds && trainer.step()) {
    }
    return (trainer.progress().generation - 1) / secondsBetween(start);
}

/// By the wall clock, so that all that the worker does between generations counts.
double rateInWindow(WindowDriver& app, const Settings& settings, double seconds) {
    // A snapshot is made as soon as the one before it is read, so that is the time it shows.
    std::vector<std::pair<Clock::time_point, int>> samples;
    std::optional<Clock::time_point> lastRead;
    const QObject scope;
    QObject::connect(&app.workspace().training(), &ui::RunController::runChanged, &scope, [&] {
        if (lastRead && app.workspace().training().steerable())
            samples.emplace_back(*lastRead, app.generation());
        lastRead = Clock::now();
    });
    startTraining(app, settings);
    waitFor(seconds);
    app.click("stop");
    app.settle();
    if (samples.size() < 2)
        throw Error("The run was too short to time.");
    return (samples.back().second - samples.front().second) /
           secondsBetween(samples.front().first, samples.back().first);
}

void measureSpeed(const Options& options) {
    constexpr double seconds = 2;
    constexpr int rounds = 3;
    const QTemporaryDir folder;
    const Settings settings = options.over(endless);
    WindowDriver app(openEngine);
    app.click("fullSpeed");
    app.drop("source", writePair(folder, {512, 512}, 1));
    app.settle();

    fmt::print("512 x 512, grey, {} x {}, {} candidates: generations a second\n",
               settings.size.width, settings.size.height, settings.ga.population);
    for (int round = 0; round < rounds; ++round) {
        const double alone =
            rateWithoutWindow(app.workspace().pair().current().pair(), settings, seconds);
        StallMeter stalls;
        const double live = rateInWindow(app, settings, seconds);
        fmt::print("  {}: {:.1f} without the window, {:.1f} with it live ({:.1f}%), longest stall "
                   "{:.1f} ms\n",
                   app.label("engineDescription").toStdString(), alone, live, 100 * live / alone,
                   stalls.takeMilliseconds());
    }
}

/// Drags in a circle at 60 moves a second, and paints each move.
void panAround(WindowDriver& app, ui::ImageView& view) {
    constexpr int moves = 120;
    const auto place = [&](int move) {
        return view.rect().center() +
               (QPointF(std::cos(move / 10.0), std::sin(move / 10.0)) * 200).toPoint();
    };
    std::vector<double> frames;
    std::set<qint64> pictures;
    StallMeter stalls;
    QTest::mousePress(&view, Qt::LeftButton, {}, place(0));
    for (int move = 1; move <= moves; ++move) {
        const auto start = Clock::now();
        QTest::mouseMove(&view, place(move));
        QApplication::processEvents();
        frames.push_back(secondsBetween(start));
        pictures.insert(view.picture().cacheKey());
        waitFor(std::max(0.0, 1.0 / 60 - frames.back()));
    }
    QTest::mouseRelease(&view, Qt::LeftButton, {}, place(moves));
    const auto released = Clock::now();
    app.settle();
    std::ranges::sort(frames);
    fmt::print(
        "  at {}: a frame takes {:.1f} ms (median), longest stall {:.1f} ms, {} pictures, exact "
        "after {:.0f} ms\n",
        app.label("zoomPercent").toStdString(), 1000 * frames[moves / 2], stalls.takeMilliseconds(),
        pictures.size(), 1000 * secondsBetween(released));
}

void measurePanning(const Options& /*options*/) {
    const ImagePair pair = tiledPair({12000, 8400}, 3);
    WindowDriver app(openEngine);
    app.workspace().pair().restore(
        {{.source = {.pixels = pair.source}, .target = {.pixels = pair.target}}});
    app.settle();
    const ValueRange bytes = nominalRange(Depth::UInt8);
    app.workspace().editFilter(
        {.masks = {{{5, 5}, std::vector(25, 0.04)}}, .source = bytes, .target = bytes});
    for (const bool filled : {false, true}) {
        if (filled)
            app.click("outputPaneFill");
        fmt::print("12000 x 8400, colour, 5 x 5, {}\n",
                   filled ? "one pane filling the window" : "four panes");
        for (const double scale : {0.2, 1.0, 64.0}) {
            app.find<ui::ImageGrid>().zoom().setScale(scale);
            app.settle();
            panAround(app, app.pane("output").view());
        }
    }
}

void saveScreenshot(QWidget& widget, const Options& options, const QString& name) {
    const QString path = QDir(options.folder).filePath(name + ".png");
    if (!QDir().mkpath(options.folder) || !widget.grab().save(path))
        throw Error("Cannot write {}.", path.toStdString());
    fmt::print("{}\n", path.toStdString());
}

void takeScreenshots(const Options& options) {
    WindowDriver app(openEngine);
    const auto shoot = [&](const QString& moment) {
        saveScreenshot(app.window(), options, ui::toQt(options.example) + '-' + moment);
    };
    const Example& chosen = example(options.example);
    app.workspace().pair().open(chosen);
    app.settle();
    startTraining(app, options.over(chosen.settings));
    for (const int generation : {6, 20, 28, 34, 45}) {
        waitUntil([&] { return app.generation() >= generation || app.phase() == Phase::Idle; });
        waitUntil([&] { return !app.workspace().previewer().busy(); });
        shoot(QString::number(generation));
    }
    app.settle();
    shoot("end");
}

/// Runs the Benchmark dialog with every method that it offers, once for each thing that can vary.
void runDialog(const Options& options) {
    WindowDriver app(openEngine, options.settings);
    ui::BenchmarkDialog& dialog = app.openBenchmark();
    dialog.resize(1240, 820);
    for (const ui::Variable& variable : ui::allVariables(ModelKind::Masks)) {
        app.set("sweep-varies", variable.title);
        const auto started = Clock::now();
        StallMeter stalls;
        app.runBenchmark();
        if (const auto* messages = dialog.findChild<ui::MessageBar*>(); messages->showsProblem())
            throw Error("{}", messages->text().toStdString());
        fmt::print("{}: {} measurements in {:.1f} s, longest stall {:.1f} ms\n",
                   variable.title.toStdString(), app.workspace().benchmark().results().size(),
                   secondsBetween(started), stalls.takeMilliseconds());
        waitFor(0.1);
        saveScreenshot(dialog, options, "benchmark-" + ui::toQt(variable.option));
    }
}

/// The offscreen platform warns of this for every window.
void hideSizeHintWarnings() {
    static const QtMessageHandler print = qInstallMessageHandler(
        [](QtMsgType type, const QMessageLogContext& context, const QString& message) {
            if (!message.contains("propagateSizeHints"))
                print(type, context, message);
        });
}

constexpr auto parts = std::to_array<std::pair<std::string_view, void (*)(const Options&)>>(
    {{"stalls", measureStalls},
     {"speed", measureSpeed},
     {"pan", measurePanning},
     {"screenshots", takeScreenshots},
     {"dialog", runDialog}});

Options parseOptions(const QStringList& arguments) {
    Options options;
    for (const QString& argument : arguments.mid(1)) {
        const std::string name = argument.section('=', 0, 0).toStdString();
        const QString value = argument.section('=', 1);
        if (std::ranges::count(parts, name, [](const auto& part) { return part.first; }) > 0)
            options.parts.insert(name);
        else if (name == "example")
            options.example = value.toStdString();
        else if (name == "out")
            options.folder = value;
        else
            options.settings[name] = value.toStdString();
    }
    validate(options.over({}));
    return options;
}

} // namespace
} // namespace evofilter::test

int main(int argc, char** argv) {
    using namespace evofilter::test;
    hideSizeHintWarnings();
    const QApplication application(argc, argv);
    evofilter::ui::applyTheme();
    try {
        const Options options = parseOptions(QApplication::arguments());
        for (const auto& [name, run] : parts) {
            if (options.parts.empty() || options.parts.contains(std::string(name)))
                run(options);
        }
    } catch (const std::exception& error) {
        fmt::print(stderr, "window-benchmark: {}\n", error.what());
        return 1;
    }
}

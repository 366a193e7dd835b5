// Draws the panes' pictures off the GUI thread, at the size of the panes.
#include "ui/model/previewer.h"

#include "core/cpu/apply.h"
#include "core/training/measure.h"
#include "ui/support/qt_image.h"

namespace evofilter::ui {
namespace {

/// A live preview filters only the rows on screen if the image has this many times more.
constexpr int rowSkipRatio = 4;
/// Several pairs are scored live only up to this many pixels.
constexpr double mostLivePixels = 2e6;
/// The share of the way from black to white at which an error has its full colour.
constexpr double errorShare = 0.25;

/// How long to rest after a live preview. Quick ones keep up with the run; slow ones take no more
/// than about a sixth of the time.
int restAfter(qint64 milliseconds) {
    constexpr int quick = 12;
    return 6 * std::max(0, static_cast<int>(milliseconds) - quick);
}

struct OutputJob {
    Filter filter;
    /// The one that is shown, and all that are scored.
    ImagePair pair;
    std::vector<ImagePair> pairs;
    DisplayRange targetRange;
    cv::Size size;
    Stage stage = Stage::Final;
    Loss loss = Loss::Mae;

    [[nodiscard]] bool skipsRows() const {
        return stage == Stage::Live && pair.source.size().height >= rowSkipRatio * size.height;
    }

    [[nodiscard]] bool scores() const {
        double pixels = 0;
        for (const ImagePair& each : pairs)
            pixels += each.source.size().area();
        const bool quick = pairs.size() == 1 ? !skipsRows() : pixels <= mostLivePixels;
        return stage == Stage::Paused || (stage == Stage::Live && quick);
    }
};

struct Preview {
    QImage output;
    QImage error;
    double errorLimit = 0;
    std::optional<Scores> scores;
};

/// The output in place of the source, with the rows of the target and the weights that belong to
/// it.
ImagePair filtered(const OutputJob& job, const std::stop_token& stop) {
    const auto& [source, target, weight] = job.pair;
    const cv::Size whole = source.size();
    if (!job.skipsRows())
        return {applyFilter(job.filter, source, stop), target, weight};

    std::vector<Image> outputs;
    std::vector<Image> targets;
    cv::Mat weights;
    for (const cv::Range rows : evenRows(whole.height, job.size.height)) {
        const cv::Rect region(0, rows.start, whole.width, rows.size());
        outputs.push_back(applyFilter(job.filter, source, region, stop));
        targets.push_back(rowsOf(target, rows));
        if (!weight.empty())
            weights.push_back(weight.rowRange(rows));
    }
    return {stacked(outputs), stacked(targets), weights};
}

Preview draw(const OutputJob& job, const std::stop_token& stop) {
    const auto [output, target, weights] = filtered(job, stop);
    // The output and this target may each have another depth than the filter was trained for.
    const ValueRange& trained = job.filter.target;
    const double targetScale =
        target.depth() == trained.depth ? trained.scale : nominalScale(target.depth());
    const double gain = outputRange(job.filter, job.pair.source.depth()).scale / targetScale;
    const ErrorScale scale{.outputGain = 1 / gain,
                           .limit = errorShare * (job.targetRange.white - job.targetRange.black)};
    std::optional<Scores> scores;
    if (job.scores())
        scores = measureScores(job.filter, job.pairs, stop, job.loss);
    return {.output = toQImage(renderImage(output, job.targetRange.scaled(gain), job.size)),
            .error = toQImage(dimmed(renderError(output, target, scale, job.size), weights)),
            .errorLimit = scale.limit,
            .scores = scores};
}

} // namespace

Previewer::Previewer(const PairModel& pair) : pair_(pair) {
    rest_.setSingleShot(true);
    connect(&rest_, &QTimer::timeout, this, &Previewer::drawOutputWhenRested);
    connect(&pair, &PairModel::imageChanged, this, &Previewer::forgetFilter);
    connect(&pair, &PairModel::imageChanged, this, &Previewer::drawInputs);
    connect(&pair, &PairModel::selected, this, &Previewer::drawInputs);
    connect(&pair, &PairModel::selected, this, &Previewer::drawOutput);
    connect(&inputJobs_, &JobQueue::failed, this, &Previewer::failed);
    connect(&outputJobs_, &JobQueue::failed, this, &Previewer::failed);
}

void Previewer::setBounds(QSize bounds) {
    const cv::Size size(bounds.width(), bounds.height());
    if (std::exchange(bounds_, size) == size)
        return;
    drawInputs();
    drawOutput();
}

void Previewer::setFilter(const Filter& filter, Stage stage, Loss loss) {
    if (filter_ == filter && stage_ == stage)
        return;
    filter_ = filter;
    stage_ = stage;
    loss_ = loss;
    stale_ = true;
    if (stage == Stage::Live)
        drawOutputWhenRested();
    else
        drawOutput();
}

void Previewer::drawInputs() {
    inputJobs_.cancel();
    for (const Role role : roles) {
        inputJobs_.add(
            [image = pair_.image(role), range = pair_.range(role),
             weights = pair_.current().pair().weight, bounds = bounds_](const std::stop_token&) {
                if (image.empty())
                    return QImage();
                const cv::Mat picture =
                    renderImage(image, range, shrunkToFit(image.size(), bounds));
                return toQImage(weights.size() == image.size() ? dimmed(picture, weights)
                                                               : picture);
            },
            [this, role](const QImage& picture) { emit inputDrawn(role, picture); });
    }
}

void Previewer::drawOutput() {
    outputJobs_.cancel();
    stale_ = false;
    if (!filter_ || !pair_.current().complete()) {
        emit outputDrawn({}, {}, 0);
        return;
    }
    drawing_.start();
    const OutputJob job{.filter = *filter_,
                        .pair = pair_.current().pair(),
                        .pairs = pair_.pairs(),
                        .targetRange = pair_.range(Role::Target),
                        .size = shrunkToFit(pair_.image(Role::Source).size(), bounds_),
                        .stage = stage_,
                        .loss = loss_};
    outputJobs_.add([job](const std::stop_token& stop) { return draw(job, stop); },
                    [this](const Preview& preview) {
                        rest_.start(stage_ == Stage::Live ? restAfter(drawing_.elapsed()) : 0);
                        if (stage_ != Stage::Final)
                            emit scored(preview.scores);
                        emit outputDrawn(preview.output, preview.error, preview.errorLimit);
                    });
}

void Previewer::drawOutputWhenRested() {
    if (stale_ && !outputJobs_.busy() && !rest_.isActive())
        drawOutput();
}

void Previewer::forgetFilter() {
    filter_.reset();
    drawOutput();
}

} // namespace evofilter::ui

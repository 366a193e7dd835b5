// Draws the panes' pictures off the GUI thread, at the size of the panes.
#include "ui/model/previewer.h"

#include "core/cpu/apply.h"
#include "core/training/measure.h"
#include "ui/support/qt_image.h"

namespace evofilter::ui {
namespace {

/// A live preview filters only the rows on screen if the image has this many times more.
constexpr int rowSkipRatio = 4;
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
    ImagePair pair;
    DisplayRange targetRange;
    cv::Size size;
    Stage stage = Stage::Final;

    [[nodiscard]] bool skipsRows() const {
        return stage == Stage::Live && pair.source.size().height >= rowSkipRatio * size.height;
    }
};

struct Preview {
    QImage output;
    QImage error;
    double errorLimit = 0;
    std::optional<Scores> scores;
};

/// The output, and the rows of the target that belong to it.
std::pair<Image, Image> outputAndTarget(const OutputJob& job, const std::stop_token& stop) {
    const Image& source = job.pair.source;
    const Image& target = job.pair.target;
    const cv::Size whole = source.size();
    if (!job.skipsRows())
        return {applyFilter(job.filter, source, stop), target};

    std::vector<Image> outputs;
    std::vector<Image> targets;
    for (const cv::Range rows : evenRows(whole.height, job.size.height)) {
        const cv::Rect region(0, rows.start, whole.width, rows.size());
        outputs.push_back(applyFilter(job.filter, source, region, stop));
        targets.push_back(rowsOf(target, rows));
    }
    return {stacked(outputs), stacked(targets)};
}

Preview draw(const OutputJob& job, const std::stop_token& stop) {
    const auto [output, target] = outputAndTarget(job, stop);
    // The output of a source that is deeper than the target has larger samples than the target.
    const double gain =
        outputRange(job.filter, job.pair.source.depth()).scale / job.filter.target.scale;
    const ErrorScale scale{.outputGain = 1 / gain,
                           .limit = errorShare * (job.targetRange.white - job.targetRange.black)};
    std::optional<Scores> scores;
    if (job.stage != Stage::Final && !job.skipsRows())
        scores = measureScores(job.filter, {&job.pair, 1}, stop);
    return {.output = toQImage(renderImage(output, job.targetRange.scaled(gain), job.size)),
            .error = toQImage(renderError(output, target, scale, job.size)),
            .errorLimit = scale.limit,
            .scores = scores};
}

} // namespace

Previewer::Previewer(const PairModel& pair) : pair_(pair) {
    rest_.setSingleShot(true);
    connect(&rest_, &QTimer::timeout, this, &Previewer::drawOutputWhenRested);
    connect(&pair, &PairModel::imageChanged, this, &Previewer::forgetFilter);
    connect(&pair, &PairModel::imageChanged, this, &Previewer::drawInputs);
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

void Previewer::setFilter(const Filter& filter, Stage stage) {
    if (filter_ == filter && stage_ == stage)
        return;
    filter_ = filter;
    stage_ = stage;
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
             bounds = bounds_](const std::stop_token&) {
                if (image.empty())
                    return QImage();
                return toQImage(renderImage(image, range, shrunkToFit(image.size(), bounds)));
            },
            [this, role](const QImage& picture) { emit inputDrawn(role, picture); });
    }
}

void Previewer::drawOutput() {
    outputJobs_.cancel();
    stale_ = false;
    if (!filter_)
        return;
    drawing_.start();
    const OutputJob job{.filter = *filter_,
                        .pair = pair_.pair(),
                        .targetRange = pair_.range(Role::Target),
                        .size = shrunkToFit(pair_.image(Role::Source).size(), bounds_),
                        .stage = stage_};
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
    emit outputDrawn({}, {}, 0);
}

} // namespace evofilter::ui

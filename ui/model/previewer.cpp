// Decides what the panes show, and has it drawn, scored and read off the GUI thread.
#include "ui/model/previewer.h"

#include "core/training/measure.h"

namespace evofilter::ui {
namespace {

/// How long to rest after a live preview. Quick ones keep up with the run; slow ones take no more
/// than about a sixth of the time.
int restAfter(qint64 milliseconds) {
    constexpr int quick = 12;
    return 6 * std::max(0, static_cast<int>(milliseconds) - quick);
}

bool quickToScore(const std::vector<ImagePair>& pairs) {
    double pixels = 0;
    for (const ImagePair& pair : pairs)
        pixels += pair.source.size().area();
    return pixels <= quickPixels;
}

} // namespace

Previewer::Previewer(const PairModel& pair) : pair_(pair) {
    rest_.setSingleShot(true);
    connect(&rest_, &QTimer::timeout, this, &Previewer::takeFilterWhenRested);
    connect(&pair, &PairModel::imageChanged, this, &Previewer::pairsChanged);
    connect(&pair, &PairModel::selected, this, &Previewer::showPair);
    connect(&pair, &PairModel::rangeChanged, this, &Previewer::drawInputs);
    connect(&pair, &PairModel::rangeChanged, this, &Previewer::drawOutput);
    connect(&inputs_, &Renderer::drawn, this, [this](const Drawing& drawing) {
        layers_[Pane::Source] = drawing.layers[0];
        layers_[Pane::Target] = drawing.layers[1];
        emit drawn();
    });
    connect(&outputs_, &Renderer::drawn, this, &Previewer::showOutput);
    connect(this, &Previewer::failed, this, &Previewer::rest);
    for (const Renderer* renderer : {&inputs_, &outputs_})
        connect(renderer, &Renderer::failed, this, &Previewer::failed);
    for (const JobQueue* jobs : {&scoreJobs_, &probeJobs_})
        connect(jobs, &JobQueue::failed, this, &Previewer::failed);
}

void Previewer::setPatch(const Patch& patch) {
    inputs_.setPatch(patch);
    outputs_.setPatch(patch);
}

void Previewer::setFilter(const Filter& filter, Stage stage, Loss loss) {
    // A paused filter is scored even so, as it may now belong to a run that lacks its scores.
    if (stage != Stage::Paused && filter_ == filter && stage_ == stage && pair_.holds(pairs_))
        return;
    const bool wasLive = filter_ && stage_ == Stage::Live;
    filter_ = filter;
    pairs_ = pair_.pairs();
    stage_ = stage;
    loss_ = loss;
    stale_ = true;
    if (stage == Stage::Live && wasLive)
        takeFilterWhenRested();
    else
        takeFilter();
}

void Previewer::forgetFilter() {
    filter_.reset();
    pairs_.clear();
    stale_ = false;
    scoreJobs_.cancel();
    drawOutput();
}

void Previewer::setErrorLimit(std::optional<double> limit) {
    if (std::exchange(chosenErrorLimit_, limit) != limit)
        drawOutput();
}

void Previewer::probe(std::optional<QPoint> pixel) {
    if (std::exchange(pixel_, pixel) != pixel)
        readPixel();
}

bool Previewer::busy() const {
    return stale_ || inputs_.busy() || outputs_.busy() || scoreJobs_.busy() || probeJobs_.busy();
}

void Previewer::pairsChanged() {
    // New weights leave the output as it is, and a region is best drawn with the error in view.
    if (!std::ranges::equal(pairs_, pair_.pairs(), shareImages))
        filter_.reset();
    if (!filter_)
        pairs_.clear();
    stale_ = false;
    scoreJobs_.cancel();
    showPair();
}

void Previewer::showPair() {
    inputs_.clear();
    outputs_.clear();
    drawInputs();
    drawOutput();
}

void Previewer::drawInputs() {
    inputs_.setScene(
        inputScene(pair_.current().pair(), pair_.range(Role::Source), pair_.range(Role::Target)));
}

void Previewer::drawOutput() {
    if (filter_ && pair_.current().complete()) {
        outputs_.setScene(outputScene(pair_.current().pair(), *filter_, pair_.range(Role::Target),
                                      chosenErrorLimit_),
                          stage_ == Stage::Live);
    } else {
        outputs_.clear();
        showOutput({});
    }
    readPixel();
}

void Previewer::showOutput(const Drawing& drawing) {
    layers_[Pane::Output] = drawing.layers[0];
    layers_[Pane::Error] = drawing.layers[1];
    errorLimit_ = drawing.errorLimit;
    rest();
    emit drawn();
}

void Previewer::takeFilter() {
    stale_ = false;
    drawing_.start();
    scoreJobs_.cancel();
    if (stage_ != Stage::Final) {
        scoreJobs_.add(
            [filter = *filter_, pairs = pairs_, loss = loss_,
             wanted =
                 stage_ == Stage::Paused || quickToScore(pairs_)](const std::stop_token& stop) {
                return wanted ? std::optional(measureScores(filter, pairs, stop, loss))
                              : std::nullopt;
            },
            [this](const std::optional<Scores>& scores) {
                rest();
                emit scored(scores);
            });
    }
    drawOutput();
}

void Previewer::takeFilterWhenRested() {
    if (stale_ && !drawing_.isValid() && !rest_.isActive())
        takeFilter();
}

void Previewer::rest() {
    if (!drawing_.isValid() || scoreJobs_.busy() || outputs_.drawsNewScene())
        return;
    rest_.start(stage_ == Stage::Live ? restAfter(drawing_.elapsed()) : 0);
    drawing_.invalidate();
}

void Previewer::readPixel() {
    probeJobs_.cancel();
    if (!pixel_) {
        emit probed({});
        return;
    }
    const cv::Point origin = pair_.current().origin();
    probeJobs_.add(
        [pair = pair_.current().pair(), filter = filter_, pixel = *pixel_,
         origin](const std::stop_token&) {
            return Readings{pixel + QPoint(origin.x, origin.y), valuesAt(pair, filter, pixel)};
        },
        [this](const Readings& readings) { emit probed(readings); });
}

} // namespace evofilter::ui

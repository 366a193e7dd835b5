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

bool quickToScore(const Filter& filter, const std::vector<ImagePair>& pairs) {
    double pixels = 0;
    for (const ImagePair& pair : pairs)
        pixels += pair.source.size().area();
    return pixels <= quickPixels && (!filter.channels || ChannelCache::holdsAll(filter, pixels));
}

std::optional<Scores> scoresOf(const Filter& filter, std::vector<ImagePair> pairs, Stage stage,
                               Loss loss, ChannelCache& cache, const std::stop_token& stop) {
    const bool quick = quickToScore(filter, pairs);
    if (pairs.empty() || (!quick && stage != Stage::Paused))
        return std::nullopt;
    // Only a classifier's scores count the very same pixels when they come from kept channels.
    if (!quick || !filter.channels || (stage == Stage::Paused && filter.classes.empty()))
        return measureScores(filter, pairs, stop, loss);
    for (ImagePair& pair : pairs)
        pair.source = cache.channels(filter, pair.source, {{{}, pair.source.size()}}, stop).image;
    return measureScores(forCachedChannels(filter), pairs, stop, loss);
}

} // namespace

Previewer::Previewer(const PairModel& pair, const Labelling& labelling)
    : pair_(pair), labelling_(labelling) {
    rest_.setSingleShot(true);
    connect(&rest_, &QTimer::timeout, this, &Previewer::takeFilterWhenRested);
    connect(&pair, &PairModel::imageChanged, this, &Previewer::pairsChanged);
    connect(&pair, &PairModel::selected, this, &Previewer::showPair);
    connect(&pair, &PairModel::rangeChanged, this, &Previewer::drawInputs);
    connect(&pair, &PairModel::rangeChanged, this, &Previewer::drawOutput);
    connect(&inputs_, &Renderer::drawn, this, [this](const Drawing& drawing) {
        layers_[Pane::Source] = drawing.layers[0];
        if (!showsLabels())
            layers_[Pane::Target] = drawing.layers[1];
        emit drawn();
    });
    connect(&labels_, &Renderer::drawn, this, [this](const Drawing& drawing) {
        layers_[Pane::Target] = drawing.layers[1];
        emit drawn();
    });
    connect(&channels_, &Renderer::drawn, this, [this](const Drawing& drawing) {
        channelLayer_ = drawing.layers[0];
        emit drawn();
    });
    connect(&labelling, &Labelling::looksChanged, this, &Previewer::showPair);
    connect(&labelling, &Labelling::changed, this, [this] {
        if (confidence() != drawnConfidence_)
            drawOutput();
    });
    connect(&outputs_, &Renderer::drawn, this, &Previewer::showOutput);
    connect(this, &Previewer::failed, this, &Previewer::rest);
    for (const Renderer* renderer : {&inputs_, &labels_, &channels_, &outputs_})
        connect(renderer, &Renderer::failed, this, &Previewer::failed);
    for (const JobQueue* jobs : {&scoreJobs_, &probeJobs_})
        connect(jobs, &JobQueue::failed, this, &Previewer::failed);
}

void Previewer::setPatch(const Patch& patch) {
    for (Renderer* renderer : {&inputs_, &labels_, &channels_, &outputs_})
        renderer->setPatch(patch);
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

void Previewer::setShowsConfidence(bool on) {
    showsConfidence_ = on;
    drawOutput();
}

std::optional<ClassLook> Previewer::confidence() const {
    const ClassLook look = labelling_.current();
    const bool shown =
        showsConfidence_ && filter_ && std::ranges::count(filter_->classes, look.label) > 0;
    return shown ? std::optional(look) : std::nullopt;
}

bool Previewer::showsLabels() const {
    return labelling_.active() && labelling_.problem().isEmpty();
}

void Previewer::setChannel(const std::optional<ShownChannel>& channel) {
    if (std::exchange(channel_, channel) == channel)
        return;
    drawChannel();
    readPixel();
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
    return stale_ || inputs_.busy() || labels_.busy() || channels_.busy() || labelling_.busy() ||
           outputs_.busy() || scoreJobs_.busy() || probeJobs_.busy();
}

void Previewer::pairsChanged() {
    // New weights leave the output as it is, and a region is best drawn with the error in view.
    if (!classifies() && !std::ranges::equal(pairs_, pair_.pairs(), shareImages))
        filter_.reset();
    if (!filter_)
        pairs_.clear();
    stale_ = false;
    scoreJobs_.cancel();
    showPair();
}

void Previewer::showPair() {
    // A stroke leaves the source as it is.
    if (!sharePixelsAndWeights(drawnInputs_, inputs())) {
        inputs_.clear();
        drawInputs();
        drawChannel();
    }
    drawLabels();
    outputs_.clear();
    drawOutput();
}

ImagePair Previewer::inputs() const {
    ImagePair pair = pair_.current().pair();
    if (showsLabels())
        pair.target = {};
    return pair;
}

void Previewer::drawInputs() {
    drawnInputs_ = inputs();
    inputs_.setScene(
        inputScene(drawnInputs_, pair_.range(Role::Source), pair_.range(Role::Target)));
}

void Previewer::drawLabels() {
    labels_.clear();
    const Image& map = pair_.image(Role::Target);
    if (showsLabels() && !map.empty() && !map.multiband())
        labels_.setScene(labelScene(map, labelling_.classes()));
    else if (showsLabels() || layers_[Pane::Target].overlay)
        layers_[Pane::Target] = {.overlay = showsLabels()};
    emit drawn();
}

void Previewer::drawChannel() {
    const Image& source = pair_.image(Role::Source);
    if (channel_ && !source.empty()) {
        channels_.setScene(channelScene(shownChannels_, source, *channel_));
        return;
    }
    channels_.clear();
    channelLayer_ = {};
    emit drawn();
}

std::shared_ptr<Scene> Previewer::sceneOfOutput() {
    const ImagePair& pair = pair_.current().pair();
    if (classifies() && !pair.source.empty()) {
        std::optional<int> number;
        if (const std::optional<ClassLook> look = confidence())
            number = std::ranges::find(filter_->classes, look->label) - filter_->classes.begin();
        return predictionScene(filterChannels_, pair, *filter_,
                               labelling_.looksOf(filter_->classes), labelsOf(labelling_.classes()),
                               number);
    }
    if (!filter_ || !pair_.current().complete())
        return nullptr;
    const DisplayRange range = pair_.range(Role::Target);
    return filter_->channels
               ? derivedOutputScene(filterChannels_, pair, *filter_, range, chosenErrorLimit_)
               : outputScene(pair, *filter_, range, chosenErrorLimit_);
}

void Previewer::drawOutput() {
    drawnConfidence_ = confidence();
    if (std::shared_ptr<Scene> scene = sceneOfOutput()) {
        outputs_.setScene(std::move(scene), stage_ == Stage::Live);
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
            [filter = *filter_, pairs = pairs_, stage = stage_, loss = loss_,
             &cache = filterChannels_](const std::stop_token& stop) {
                return scoresOf(filter, pairs, stage, loss, cache, stop);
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
    const ClassLooks classes = showsLabels() ? labelling_.classes() : ClassLooks();
    const ClassLooks predicted = classifies() ? labelling_.looksOf(filter_->classes) : ClassLooks();
    probeJobs_.add(
        [pair = pair_.current().pair(), filter = filter_, channel = channel_, pixel = *pixel_,
         origin, classes, predicted, &ofFilter = filterChannels_,
         &ofChannel = shownChannels_](const std::stop_token& stop) {
            PerPane<QString> values = valuesAt(pair, filter, pixel);
            const bool onSource = !values[Pane::Source].isEmpty();
            if (onSource && !predicted.empty()) {
                const auto [classifier, input] = ofFilter.standIns(*filter, pair.source, stop);
                nameClassesAt(values, {input, pair.target}, classes, &classifier, predicted, pixel);
            } else if (!classes.empty()) {
                nameClassesAt(values, pair, classes, nullptr, {}, pixel);
            }
            if (onSource && channel) {
                const auto [frame, input] = ofChannel.standIns(channel->frame, pair.source, stop);
                values[Pane::Source] = channelAt(input, frame, channel->number, pixel);
            }
            return Readings{pixel + QPoint(origin.x, origin.y), values};
        },
        [this](const Readings& readings) { emit probed(readings); });
}

} // namespace evofilter::ui

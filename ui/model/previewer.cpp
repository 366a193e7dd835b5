// Decides what the panes show, and has it drawn, scored and read off the GUI thread.
#include "ui/model/previewer.h"

#include "core/apply/conform.h"
#include "core/image/pages.h"
#include "core/learn/measure.h"
#include "core/pairs/pair_preparation.h"
#include "ui/support/shared_pixels.h"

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
        pixels += 1.0 * pair.source.size().area() * pair.source.pages();
    return pixels <= quickPixels && (!filter.channels || ChannelCache::holdsAll(filter, pixels));
}

std::optional<Scores> scoresOf(const Filter& filter, std::vector<ImagePair> pairs,
                               std::span<const ConformedSources::Source> sources, FilterState state,
                               Loss loss, ChannelCache& cache, const std::stop_token& stop) {
    if (pairs.empty())
        return std::nullopt;
    for (std::size_t i = 0; i < pairs.size(); ++i)
        pairs[i].source = sources[i].get();
    const bool quick = quickToScore(filter, pairs);
    pairs = pagePairs(pairs);
    // Only a classifier's scores count the very same pixels when they come from kept channels.
    if (!quick || !filter.channels || (state == FilterState::Paused && filter.classes.empty()))
        return measureScores(filter, pairs, stop, loss);
    for (ImagePair& pair : pairs)
        pair.source = cache.channels(filter, pair.source, {{{}, pair.source.size()}}, stop).image;
    return measureScores(forCachedChannels(filter), pairs, stop, loss);
}

/// The page that is shown, with the source as the filter takes it.
ImagePair shownPage(const ImagePair& pair, const ConformedSources::Source& source) {
    return {firstPage(source.get()), firstPage(pair.target), pair.weight};
}

/// Empty for a source that is refused. Its pane has said why, which the pointer need not repeat.
Image pageOrNothing(const ConformedSources::Source& source) {
    Image page;
    if (source.valid())
        failureOf([&] { page = firstPage(source.get()); });
    return page;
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
    // What an earlier filter has left must not pass for this one's.
    connect(&outputs_, &Renderer::failed, this, [this] { showOutput({}); });
    connect(&scoreJobs_, &JobQueue::failed, this, [this] { emit scored(std::nullopt); });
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

void Previewer::setFilter(const Filter& filter, FilterState state, Loss loss, bool asIs) {
    // A paused filter is scored even so, as it may now belong to a run that lacks its scores.
    if (state != FilterState::Paused && filter_ == filter && state_ == state && asIs_ == asIs &&
        pair_.holds(pairs_))
        return;
    const bool wasLive = filter_ && state_ == FilterState::Live;
    filter_ = filter;
    pairs_ = pair_.pairs();
    state_ = state;
    loss_ = loss;
    if (std::exchange(asIs_, asIs) != asIs)
        drawChannel();
    stale_ = true;
    if (state == FilterState::Live && wasLive)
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
    for (ConformedSources* sources : {&filterSources_, &channelSources_})
        sources->keepOnly(pair_.entries());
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
        channels_.setScene(
            deferredScene([&cache = shownChannels_, channel = *channel_,
                           input = channelSources_.of(channel_->frame, source, asIs_)] {
                return channelScene(cache, firstPage(input.get()), channel);
            }));
        return;
    }
    channels_.clear();
    channelLayer_ = {};
    emit drawn();
}

std::shared_ptr<Scene> Previewer::sceneOfOutput() {
    const ImagePair& pair = pair_.current().pair();
    if (!filter_ || pair.source.empty() || (!classifies() && pair.target.empty()))
        return nullptr;
    const ConformedSources::Source source = filterSources_.of(*filter_, pair.source, asIs_);
    if (classifies()) {
        std::optional<int> number;
        if (const std::optional<ClassLook> look = confidence())
            number = std::ranges::find(filter_->classes, look->label) - filter_->classes.begin();
        return deferredScene([&cache = filterChannels_, pair, source, filter = *filter_,
                              looks = labelling_.looksOf(filter_->classes),
                              labelled = labelsOf(labelling_.classes()), number] {
            return predictionScene(cache, shownPage(pair, source), filter, looks, labelled, number);
        });
    }
    return deferredScene([&cache = filterChannels_, pair, source, filter = *filter_,
                          range = pair_.range(Role::Target), limit = chosenErrorLimit_] {
        const ImagePair page = shownPage(pair, source);
        // The cache keeps the channels of a whole source, not those of each of its bands.
        const bool cached = filter.channels && !(page.source.multiband() && runsBandByBand(filter));
        return cached ? derivedOutputScene(cache, page, filter, range, limit)
                      : outputScene(page, filter, range, limit);
    });
}

void Previewer::drawOutput() {
    drawnConfidence_ = confidence();
    if (std::shared_ptr<Scene> scene = sceneOfOutput()) {
        outputs_.setScene(std::move(scene), state_ == FilterState::Live);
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
    if (state_ != FilterState::Final) {
        std::vector<ImagePair> pairs;
        if (state_ == FilterState::Paused || quickToScore(*filter_, pairs_))
            pairs = pairs_;
        std::vector<ConformedSources::Source> sources;
        sources.reserve(pairs.size());
        for (const ImagePair& pair : pairs)
            sources.push_back(filterSources_.of(*filter_, pair.source, asIs_));
        scoreJobs_.add(
            [filter = *filter_, pairs, sources, state = state_, loss = loss_,
             &cache = filterChannels_](const std::stop_token& stop) {
                return scoresOf(filter, pairs, sources, state, loss, cache, stop);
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
    rest_.start(state_ == FilterState::Live ? restAfter(drawing_.elapsed()) : 0);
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
    const ImagePair& pair = pair_.current().pair();
    ConformedSources::Source forFilter;
    ConformedSources::Source forChannel;
    if (filter_ && !pair.source.empty())
        forFilter = filterSources_.of(*filter_, pair.source, asIs_);
    if (channel_ && !pair.source.empty())
        forChannel = channelSources_.of(channel_->frame, pair.source, asIs_);
    probeJobs_.add(
        [pair, forFilter, forChannel, filter = filter_, channel = channel_, pixel = *pixel_, origin,
         classes, predicted, &ofFilter = filterChannels_,
         &ofChannel = shownChannels_](const std::stop_token& stop) {
            PerPane<QString> values = valuesAt(pair, pixel);
            const bool onSource = !values[Pane::Source].isEmpty();
            const Image source = onSource ? pageOrNothing(forFilter) : Image();
            if (!source.empty() && !predicted.empty()) {
                const auto [classifier, input] = ofFilter.standIns(*filter, source, stop);
                nameClassesAt(values, {input, pair.target}, classes, &classifier, predicted, pixel);
            } else {
                if (!source.empty() && !values[Pane::Target].isEmpty())
                    addOutputAt(values, {source, pair.target}, *filter, pixel);
                if (!classes.empty())
                    nameClassesAt(values, pair, classes, nullptr, {}, pixel);
            }
            if (const Image bands = onSource ? pageOrNothing(forChannel) : Image();
                !bands.empty()) {
                const auto [frame, input] = ofChannel.standIns(channel->frame, bands, stop);
                values[Pane::Source] = channelAt(input, frame, channel->number, pixel);
            }
            return Readings{pixel + QPoint(origin.x, origin.y), values};
        },
        [this](const Readings& readings) { emit probed(readings); });
}

} // namespace evofilter::ui

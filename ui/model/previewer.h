// Decides what the panes show, and has it drawn, scored and read off the GUI thread.
#pragma once

#include "core/filter/scores.h"
#include "core/fitness/loss.h"
#include "ui/model/conformed_sources.h"
#include "ui/model/labelling.h"
#include "ui/model/pair_model.h"
#include "ui/scenes/channel_scenes.h"
#include "ui/scenes/readings.h"
#include "ui/scenes/renderer.h"

#include <QElapsedTimer>

namespace evofilter::ui {

/// What a filter is to its run.
enum class FilterState : std::uint8_t {
    Live,   ///< soon replaced: previews are thinned out, so that they leave the CPU to training
    Paused, ///< drawn and scored in full
    Final,  ///< drawn in full; the run has its scores
};

class Previewer : public QObject {
    Q_OBJECT

public:
    Previewer(const PairModel& pair, const Labelling& labelling);

    /// What is on screen.
    void setPatch(const Patch& patch);

    /// The pairs must be fit to train on. The filter is forgotten when their images change, unless
    /// it is a classifier. The scores include SSIM if that is the loss. A source on another scale
    /// than the filter's gets no output but a failure, unless it is to be taken `asIs`.
    void setFilter(const Filter& filter, FilterState state, Loss loss, bool asIs);
    void forgetFilter();

    /// In place of the prediction, a classifier's confidence in the current class.
    void setShowsConfidence(bool on);
    /// The class whose confidence is shown, if there is one.
    [[nodiscard]] std::optional<ClassLook> confidence() const;
    [[nodiscard]] bool classifies() const { return filter_ && !filter_->classes.empty(); }
    /// Whether the target is shown as a label map.
    [[nodiscard]] bool showsLabels() const;
    /// Whether the labels on screen lack some of the strokes.
    [[nodiscard]] bool awaitsLabels() const { return pair_.painting() || labels_.drawsNewScene(); }

    /// In place of the source.
    void setChannel(const std::optional<ShownChannel>& channel);
    [[nodiscard]] const std::optional<ShownChannel>& channel() const { return channel_; }

    /// The error that gets the full colour. Without one, the scale follows the errors.
    void setErrorLimit(std::optional<double> limit);
    [[nodiscard]] std::optional<double> chosenErrorLimit() const { return chosenErrorLimit_; }
    /// That of the error on screen; 0 if there is none.
    [[nodiscard]] double errorLimit() const { return errorLimit_; }

    /// The pixel whose values are kept up to date.
    void probe(std::optional<QPoint> pixel);

    [[nodiscard]] const Layer& layer(Pane pane) const {
        return pane == Pane::Source && !channelLayer_.empty() ? channelLayer_ : layers_[pane];
    }
    /// Whether something on screen is about to be replaced.
    [[nodiscard]] bool busy() const;

signals:
    /// A layer has changed.
    void drawn();
    void probed(const evofilter::ui::Readings& readings);
    /// With each output that is not final.
    /// Over all the pairs; empty if they are too large to score live.
    void scored(const std::optional<evofilter::Scores>& scores);
    void failed(const QString& message);

private:
    void pairsChanged();
    void showPair();
    void drawInputs();
    void drawLabels();
    void drawChannel();
    void drawOutput();
    /// Without a target that is shown as labels.
    [[nodiscard]] ImagePair inputs() const;
    /// Null if the filter has nothing to show on the current pair.
    [[nodiscard]] std::shared_ptr<Scene> sceneOfOutput();
    void showOutput(const Drawing& drawing);
    void takeFilter();
    void takeFilterWhenRested();
    void rest();
    void readPixel();

    const PairModel& pair_;
    const Labelling& labelling_;
    std::optional<Filter> filter_;
    /// Those that the filter was given for.
    std::vector<ImagePair> pairs_;
    FilterState state_ = FilterState::Final;
    Loss loss_ = Loss::Mae;
    bool asIs_ = false;
    /// The filter is newer than the output that is shown or being drawn.
    bool stale_ = false;
    std::optional<double> chosenErrorLimit_;
    double errorLimit_ = 0;
    std::optional<QPoint> pixel_;
    bool showsConfidence_ = false;
    std::optional<ClassLook> drawnConfidence_;
    std::optional<ShownChannel> channel_;
    ImagePair drawnInputs_;
    PerPane<Layer> layers_{};
    Layer channelLayer_;
    /// Two, so that looking at channels and drawing the output never wait for each other.
    ChannelCache filterChannels_;
    ChannelCache shownChannels_;
    ConformedSources filterSources_;
    ConformedSources channelSources_;
    /// Valid from when a filter is taken until it is drawn and scored.
    QElapsedTimer drawing_;
    QTimer rest_;
    Renderer inputs_;
    Renderer labels_;
    Renderer channels_;
    Renderer outputs_;
    DisposableJobQueue scoreJobs_;
    DisposableJobQueue probeJobs_;
};

} // namespace evofilter::ui

// Draws the panes' pictures off the GUI thread, at the size of the panes.
#pragma once

#include "core/filter/filter.h"
#include "core/filter/scores.h"
#include "core/fitness/loss.h"
#include "ui/model/pair_model.h"

#include <QElapsedTimer>
#include <QImage>
#include <QTimer>

#include <optional>

namespace evofilter::ui {

/// What a filter is to its run.
enum class Stage : std::uint8_t {
    Live,   ///< soon replaced: previews are thinned out, so that they leave the CPU to training
    Paused, ///< drawn and scored in full
    Final,  ///< drawn in full; the run has its scores
};

class Previewer : public QObject {
    Q_OBJECT

public:
    explicit Previewer(const PairModel& pair);

    /// The room for one picture, in device pixels.
    void setBounds(QSize bounds);

    /// The pairs must be fit to train on. The filter is forgotten when they change.
    /// The scores include SSIM if that is the loss.
    void setFilter(const Filter& filter, Stage stage, Loss loss = Loss::Mae);

    /// Whether a picture on screen is about to be replaced.
    [[nodiscard]] bool busy() const { return inputJobs_.busy() || outputJobs_.busy() || stale_; }

signals:
    /// A null picture means that there is no image.
    void inputDrawn(evofilter::ui::Role role, const QImage& picture);
    /// `errorLimit` is the error that has the full colour, in the target's sample values.
    void outputDrawn(const QImage& output, const QImage& error, double errorLimit);
    /// With each output that is not final.
    /// Over all the pairs; empty if they are too large to score live.
    void scored(const std::optional<evofilter::Scores>& scores);
    void failed(const QString& message);

private:
    void drawInputs();
    void drawOutput();
    void drawOutputWhenRested();
    void forgetFilter();

    const PairModel& pair_;
    cv::Size bounds_{1, 1};
    std::optional<Filter> filter_;
    Stage stage_ = Stage::Final;
    Loss loss_ = Loss::Mae;
    /// The filter is newer than the output that is shown or being drawn.
    bool stale_ = false;
    QElapsedTimer drawing_;
    QTimer rest_;
    DisposableJobQueue inputJobs_;
    DisposableJobQueue outputJobs_;
};

} // namespace evofilter::ui

// Keeps the pictures of a scene up with the view, off the GUI thread.
#pragma once

#include "ui/scenes/scene.h"
#include "ui/support/job_queue.h"

#include <QTimer>

namespace evofilter::ui {

/// A large patch is drafted at once, and drawn exactly when the view has come to rest. A draft in
/// progress is never given up for a newer one, so a steady pan gets a steady flow of pictures.
class Renderer : public QObject {
    Q_OBJECT

public:
    Renderer();

    /// A fleeting scene will soon be replaced, so its drafts are not refined.
    void setScene(std::shared_ptr<Scene> scene, bool fleeting = false);
    void setPatch(const Patch& patch);
    /// Drops the scene, and any picture of it that is on its way.
    void clear();

    [[nodiscard]] bool busy() const { return jobs_.busy() || pause_.isActive(); }
    /// Whether the first picture of the scene is still to come.
    [[nodiscard]] bool drawsNewScene() const { return newScene_; }

signals:
    void drawn(const evofilter::ui::Drawing& drawing);
    void failed(const QString& message);

private:
    void redraw();
    void draw(Quality quality);

    std::shared_ptr<Scene> scene_;
    bool newScene_ = false;
    bool fleeting_ = false;
    Patch patch_;
    /// The scene or the patch is newer than what is being drawn.
    bool stale_ = false;
    bool refining_ = false;
    QTimer pause_;
    DisposableJobQueue jobs_;
};

} // namespace evofilter::ui

// Keeps the pictures of a scene up with the view, off the GUI thread.
#include "ui/scenes/renderer.h"

namespace evofilter::ui {

Renderer::Renderer() {
    pause_.setSingleShot(true);
    pause_.setInterval(120);
    connect(&pause_, &QTimer::timeout, this, [this] {
        refining_ = true;
        draw(Quality::Exact);
    });
    connect(&jobs_, &JobQueue::failed, this, [this](const QString& message) {
        newScene_ = newScene_ && stale_;
        if (stale_)
            redraw();
        emit failed(message);
    });
}

void Renderer::setScene(std::shared_ptr<Scene> scene, bool fleeting) {
    scene_ = std::move(scene);
    newScene_ = true;
    fleeting_ = fleeting;
    redraw();
}

void Renderer::setPatch(const Patch& patch) {
    if (std::exchange(patch_, patch) != patch)
        redraw();
}

void Renderer::clear() {
    scene_.reset();
    newScene_ = false;
    jobs_.cancel();
    pause_.stop();
}

void Renderer::redraw() {
    pause_.stop();
    if (std::exchange(refining_, false))
        jobs_.cancel();
    stale_ = jobs_.busy();
    if (scene_ && !stale_)
        draw(patch_.step > 1 && patch_.region.area() > quickPixels ? Quality::Draft
                                                                   : Quality::Exact);
}

void Renderer::draw(Quality quality) {
    jobs_.add([scene = scene_, patch = patch_,
               quality](const std::stop_token& stop) { return scene->draw(patch, quality, stop); },
              [this, quality, scene = scene_](const Drawing& drawing) {
                  refining_ = false;
                  newScene_ = scene != scene_;
                  if (stale_)
                      redraw();
                  else if (quality == Quality::Draft && !fleeting_)
                      pause_.start();
                  emit drawn(drawing);
              });
}

} // namespace evofilter::ui

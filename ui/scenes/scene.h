// The pictures of two panes, for any part of the pair. Drawing is slow work for one other thread.
#pragma once

#include "core/filter/filter.h"
#include "core/image/display.h"
#include "core/image/patch.h"
#include "ui/scenes/class_looks.h"
#include "ui/scenes/picture.h"

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

namespace evofilter::ui {

/// A draft reads only about as many pixels as it shows. An exact picture averages them all.
enum class Quality : std::uint8_t { Draft, Exact };

/// Up to this many pixels are drawn exactly about as quickly as a draft would be.
inline constexpr int quickPixels = 1'500'000;

struct Drawing {
    /// Source and target, or output and error.
    std::array<Layer, 2> layers{};
    /// The error that has the full colour, in the target's sample values.
    double errorLimit = 0;
};

class Scene {
public:
    virtual ~Scene() = default;
    /// Throws Cancelled when stopped.
    virtual Drawing draw(const Patch& patch, Quality quality, const std::stop_token& stop) = 0;
};

/// Leaves the making of a scene, which may be slow or fail, to the thread that draws it.
std::shared_ptr<Scene> deferredScene(std::function<std::shared_ptr<Scene>()> make);

std::shared_ptr<Scene> inputScene(const ImagePair& pair, DisplayRange source, DisplayRange target);

/// The second layer alone: a label map, which is not empty, as an overlay in its classes' colours.
std::shared_ptr<Scene> labelScene(const Image& map, const ClassLooks& classes);

/// Without an error limit, one is chosen that suits the errors of the whole image.
std::shared_ptr<Scene> outputScene(const ImagePair& pair, const Filter& filter, DisplayRange target,
                                   std::optional<double> errorLimit);

/// Takes the samples of the pair's output to the units of its target.
double outputGain(const ImagePair& pair, const Filter& filter);

} // namespace evofilter::ui

// One pair as the window knows it: a plain value, whether it is complete or not.
#pragma once

#include "core/image/display.h"
#include "ui/model/pair_recipe.h"
#include "ui/support/shared_pixels.h"

#include <array>

namespace evofilter {
struct Example;
}

namespace evofilter::ui {

enum class Role : std::uint8_t { Source, Target };
inline constexpr std::array roles{Role::Source, Role::Target};

struct LoadedImage {
    Image image{};
    DisplayRange range{};
    const Example* example = nullptr;
    /// Empty unless it was read from a file. It ends in any choice in brackets.
    QString path{};
    /// Takes the place of `range` on screen.
    std::optional<DisplayRange> chosenRange{};
};

inline bool shareImages(const ImagePair& a, const ImagePair& b) {
    return sharePixels(a.source, b.source) && sharePixels(a.target, b.target);
}

inline bool sharePixelsAndWeights(const ImagePair& a, const ImagePair& b) {
    return shareImages(a, b) && a.weight.data == b.weight.data;
}

/// Keeps the images as they were loaded, beside what aligning and painting make of them.
class PairEntry {
public:
    explicit PairEntry(int id) : id_(id) {}

    /// Stays the same while other pairs come and go.
    [[nodiscard]] int id() const { return id_; }

    /// Both undo any aligning, clear the strokes and leave the pair to be checked again. A new
    /// source has no regions.
    void setImage(Role role, LoadedImage image);
    void swap();
    /// Takes what weightsFor gives. Empty weights make all pixels count.
    void setWeights(Image weights);
    void setRegions(std::vector<PixelRegion> regions);
    /// The same, without the work, from a copy of this entry that has been given them.
    void takeRegions(const PairEntry& copy);
    void setRange(Role role, std::optional<DisplayRange> range) {
        images_[static_cast<std::size_t>(role)].chosenRange = range;
    }
    void setMisalignment(std::optional<Alignment> found);
    void setAligned(bool on);
    /// The target follows once it is given paint()'s result, which is slow work for a copy.
    void setStrokes(std::vector<Stroke> strokes);
    [[nodiscard]] bool needsPaint() const { return needsPaint_; }
    [[nodiscard]] Image paint() const;
    void setPainted(Image painted);
    [[nodiscard]] const std::vector<Stroke>& strokes() const { return strokes_; }

    [[nodiscard]] const LoadedImage& loaded(Role role) const {
        return images_[static_cast<std::size_t>(role)];
    }
    /// With the rows of the target and the weights in the source's order.
    [[nodiscard]] const ImagePair& asLoaded() const { return asLoaded_; }
    /// What is shown and trained on. Strokes without a stack of labels leave it only the first
    /// page.
    [[nodiscard]] const ImagePair& pair() const { return pair_; }
    /// That pair's source with all its pages.
    [[nodiscard]] const Image& wholeSource() const { return wholeSource_; }
    /// Whether both images are an example's, if only swapped.
    [[nodiscard]] bool builtIn() const { return builtIn_; }
    [[nodiscard]] bool has(Role role) const {
        return !(role == Role::Source ? pair_.source : pair_.target).empty();
    }
    [[nodiscard]] bool empty() const { return !has(Role::Source) && !has(Role::Target); }
    [[nodiscard]] bool complete() const { return has(Role::Source) && has(Role::Target); }
    [[nodiscard]] QString weightName() const;
    [[nodiscard]] const std::vector<PixelRegion>& regions() const { return regions_; }
    /// Where in the loaded source pair() begins.
    [[nodiscard]] cv::Point origin() const;
    [[nodiscard]] PairRecipe recipe() const;

    [[nodiscard]] bool needsCheck() const { return complete() && strokes_.empty() && !checked_; }
    [[nodiscard]] bool aligned() const { return aligned_; }
    /// Whether aligning would change it.
    [[nodiscard]] bool misaligned() const { return misalignment_ && !aligned_; }
    /// How the loaded images lie to each other; empty if they line up.
    [[nodiscard]] QString misalignment() const;
    /// Why a complete pair cannot be trained on; otherwise empty.
    [[nodiscard]] QString mismatch() const;

private:
    void imagesChanged();
    void derivePair();
    void takePaint();

    int id_;
    std::array<LoadedImage, roles.size()> images_{};
    bool builtIn_ = false;
    Image weights_;
    std::vector<PixelRegion> regions_;
    bool checked_ = false;
    std::optional<Alignment> misalignment_;
    bool aligned_ = false;
    std::vector<Stroke> strokes_;
    bool needsPaint_ = false;
    ImagePair asLoaded_;
    /// The source and the target after any aligning.
    Image wholeSource_;
    Image unpainted_;
    /// That target with the strokes on it; empty if there are none.
    Image painted_;
    ImagePair pair_;
};

} // namespace evofilter::ui

// What a file says that stays true of any image that is computed from it pixel by pixel.
#pragma once

#include "core/image/image.h"

#include <any>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace evofilter {

struct Resolution {
    /// Numbered as in TIFF. Without a unit, it gives the pixels' shape, or is in a microscope's.
    enum class Unit : std::uint8_t { None = 1, Inch, Centimetre };

    /// Pixels to the unit.
    double x = 1;
    double y = 1;
    Unit unit = Unit::None;

    bool operator==(const Resolution&) const = default;
};

/// What ImageJ or OME says of a TIFF. Its pages are slices, frame after frame.
struct Microscopy {
    bool ome = false;
    int slices = 1;
    /// In that standard's own words: units, the size of a pixel, the steps between pages.
    std::map<std::string, std::string> scales{};
};

struct Context {
    /// For an upright image, and without a thumbnail, which would show the image as it was.
    std::string exif{};
    std::optional<Resolution> resolution{};
    std::optional<Microscopy> microscopy{};
    /// An Imf::Header, which has the windows and the chromaticities.
    std::any exrHeader{};
    /// Without the cards that say how the samples are stored.
    std::vector<std::string> fitsCards{};
    /// The lengths of that FITS image's axes, starting with the width.
    std::vector<std::int64_t> fitsAxes{};
};

Image withContext(Image image, Context context);

} // namespace evofilter

// What an image's file says beside its samples.
#pragma once

#include "core/image/image.h"
#include "core/image/row_order.h"
#include "core/image/value_range.h"

#include <array>
#include <optional>

namespace evofilter {

/// A pixel position whose place on the ground is known.
struct ControlPoint {
    cv::Point2d pixel{};
    cv::Point3d ground{};

    bool operator==(const ControlPoint&) const = default;
};

/// Where an image lies on the ground.
struct Georeference {
    /// The corner (x, y) of a pixel lies at (t0 + x t1 + y t2, t3 + x t4 + y t5), as in GDAL.
    std::optional<std::array<double, 6>> transform{};
    std::vector<ControlPoint> controlPoints{};
    /// The coordinate system of either, as well-known text.
    std::string crs{};
    /// A satellite's rational polynomial camera model, as GDAL's KEY=VALUE lines.
    std::vector<std::string> cameraModel{};

    [[nodiscard]] bool empty() const { return *this == Georeference(); }
    /// For the part of the image whose first pixel is `origin`.
    [[nodiscard]] Georeference from(cv::Point origin) const;
    bool operator==(const Georeference&) const = default;
};

struct Band {
    std::string name{};
    /// In Metadata::wavelengthUnit; 0 if not known.
    double wavelength = 0;
    /// Whether the file says that it holds nothing of use, as in ENVI's bad-band list.
    bool bad = false;

    bool operator==(const Band&) const = default;
};

/// A sample stands for `offset + scale * sample` of the unit.
struct Calibration {
    double scale = 1;
    double offset = 0;
    std::string unit{};

    bool operator==(const Calibration&) const = default;
};

struct Context;

struct Metadata {
    Georeference georeference{};
    /// The sample value that marks a pixel as unknown, in an integer image. A float image has NaN
    /// in its place, and this is the value that its file has for NaN.
    std::optional<double> noData{};
    /// One for each plane, or none.
    std::vector<Band> bands{};
    std::string wavelengthUnit{};
    /// The highest value that the file allows a 16-bit image, such as 4095; 0 for the depth's own.
    int declaredWhite = 0;
    /// What the user should know, such as which page was read: a sentence without its subject, the
    /// image's name.
    std::string note{};
    /// Whether its values stand for classes, and so must not change by a single level.
    bool labels = false;

    /// May be null; read it through contextOf.
    std::shared_ptr<const Context> context{};
    /// Where its first pixel lies in the image that the context was given for.
    cv::Point origin{};
    RowOrder rows = RowOrder::TopDown;
    /// One for each plane, or none.
    std::vector<Calibration> calibration{};
    /// An ICC profile; may be null.
    std::shared_ptr<const std::string> colourProfile{};
    /// Whether its first three bands are red, green and blue, whatever their names.
    bool rgb = false;
    /// Whether its file has colour times alpha. In floats, colour where alpha is 0 is then light
    /// that is given off, as by a flame, and is seen.
    bool premultiplied = false;
    /// Whether its file's compression has changed its values.
    bool lossy = false;
    /// EXIF's number for how a decoder's pixels must yet be turned to stand upright.
    int orientation = 1;
    /// The names of its file's FITS extensions or EXR layers, if there is a choice.
    std::vector<std::string> parts{};
};

/// Empty for an image that has none.
const Metadata& metadataOf(const Image& image);

Image withMetadata(Image image, Metadata metadata);
/// With what `edit` makes of its metadata.
template <typename Edit>
Image withEditedMetadata(Image image, Edit edit) {
    Metadata metadata = metadataOf(image);
    edit(metadata);
    return withMetadata(std::move(image), std::move(metadata));
}

const Context& contextOf(const Image& image);

/// What holds for any image that is computed from this one's pixels, from `origin` on: where it
/// lies and how it was taken, but not what its values mean.
Metadata placeOf(const Image& image, cv::Point origin = {});

/// All pages, which then count as having their rows in that order.
Image upsideDown(const Image& image, RowOrder rows);
/// Upside down if that makes its rows meet those of a partner whose file has them in `rows`.
Image inRowOrder(Image image, RowOrder rows);

/// The sample value that stands for white: the declared one, or else the depth's.
double whiteOf(const Image& image);
/// From 0 to that white, for an integer image.
ValueRange rangeOf(const Image& image);

/// The image's note as a whole sentence; empty if it has none.
std::string readingNote(const Image& image);

/// Throws an Error that names the image if it has neither one band nor three. `use` ends the
/// sentence "Only a grey or colour image can be".
void requireGreyOrColour(const Image& image, std::string_view use);

} // namespace evofilter

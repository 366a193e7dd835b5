// The formats in which a filter can be handed to other tools.
#include "core/export/export.h"

#include "core/base/text.h"
#include "core/export/formats.h"
#include "core/filter/unread_channels.h"

#include <array>

namespace evofilter {

namespace {

Exported toJson(const FilterFile& file) {
    return {formatFilterFile(file)};
}

Exported inRowOrder(FitsRows rows, FilterFile file, Exported (*write)(const FilterFile&)) {
    if (!rows.asStored || file.filter.trainedOn.rows != RowOrder::BottomUp)
        return write(file);
    constexpr auto note =
        "This fits FITS arrays as astropy reads them, which begin with the bottom row.";
    file.filter = upsideDown(std::move(file.filter));
    Exported exported = write(file);
    exported.notes.emplace_back(note);
    if (!rows.comment.empty())
        exported.bytes.insert(0, fmt::format("{} {}\n", rows.comment, note));
    return exported;
}

} // namespace

Exported ExportFormat::format(const FilterFile& file) const {
    if (const auto plain = withoutUnreadChannels(file.filter); plain && formatMasks != toJson)
        return format({*plain, file.settings, file.scores});
    if (file.filter.channels && formatMasks != toJson)
        throw Error("The format '{}' cannot derive the channels that this filter reads. Only a "
                    "filter file can.",
                    name);
    if (const auto write = file.filter.program.empty() ? formatMasks : formatProgram)
        return inRowOrder(fitsRows, file, write);
    std::vector<std::string_view> able;
    for (const ExportFormat& other : exportFormats())
        if (other.formatProgram != nullptr)
            able.push_back(other.name);
    throw Error(
        "The format '{}' holds masks of weights, and this filter is a program. Export it as {}.",
        name, alternatives(able));
}

std::span<const ExportFormat> exportFormats() {
    constexpr FitsRows upright;
    constexpr FitsRows asStored{true};
    static constexpr auto formats = std::to_array<ExportFormat>({
        {"json", "Filter file", "json", upright, toJson, toJson},
        {"csv", "Weights as CSV", "csv", asStored, toCsv},
        {"npy", "NumPy array", "npy", asStored, toNpy, nullptr, false},
        {"opencv", "OpenCV YAML", "yml", asStored, toOpenCv},
        {"python", "Python script", "py", {true, "#"}, toPython, programToPython},
        {"pytorch", "PyTorch module", "py", {true, "#"}, toPyTorch},
        {"matlab", "MATLAB or Octave function", "m", {true, "%"}, toMatlab},
        {"c", "C function", "c", {true, "//"}, toC, programToC},
        {"glsl", "GLSL shader", "frag", {true, "//"}, toGlsl, programToGlsl},
        {"imagemagick", "ImageMagick arguments", "txt", upright, toImageMagick},
        {"ffmpeg", "ffmpeg filter", "txt", upright, toFfmpeg, programToFfmpeg},
        {"imagej", "ImageJ kernel", "txt", upright, toImageJ},
        {"gimp", "GIMP graph", "txt", upright, toGimp},
        {"coe", "Xilinx coefficients", "coe", {true, ";"}, toCoe},
        {"png", "Heat map", "png", upright, toHeatMap, nullptr, false},
    });
    return formats;
}

const ExportFormat& exportFormat(std::string_view name) {
    return entryNamed(exportFormats(), name, "export format");
}

} // namespace evofilter

// The formats in which a filter can be handed to other tools.
#include "core/export/export.h"

#include "core/base/text.h"
#include "core/export/csv.h"
#include "core/export/formats.h"
#include "core/filter/unread_channels.h"

#include <array>

namespace evofilter {

namespace {

Exported toJson(const FilterFile& file) {
    return {formatFilterFile(file)};
}

} // namespace

Exported ExportFormat::format(const FilterFile& file) const {
    if (const auto plain = withoutUnreadChannels(file.filter); plain && formatMasks != toJson)
        return format({*plain, file.settings, file.scores});
    if (file.filter.channels && formatMasks != toJson)
        throw Error("The format '{}' cannot derive the channels that this filter reads. Only a "
                    "filter file can.",
                    name);
    if (file.filter.program.empty())
        return formatMasks(file);
    if (formatProgram != nullptr)
        return formatProgram(file);
    std::vector<std::string_view> able;
    for (const ExportFormat& other : exportFormats())
        if (other.formatProgram != nullptr)
            able.push_back(other.name);
    throw Error(
        "The format '{}' holds masks of weights, and this filter is a program. Export it as {}.",
        name, alternatives(able));
}

std::span<const ExportFormat> exportFormats() {
    static constexpr auto formats = std::to_array<ExportFormat>({
        {"json", "Filter file", "json", toJson, toJson},
        {"csv", "Weights as CSV", "csv",
         [](const FilterFile& file) { return Exported{formatCsv(file)}; }},
        {"npy", "NumPy array", "npy", toNpy, nullptr, false},
        {"opencv", "OpenCV YAML", "yml", toOpenCv},
        {"python", "Python script", "py", toPython, programToPython},
        {"pytorch", "PyTorch module", "py", toPyTorch},
        {"matlab", "MATLAB or Octave function", "m", toMatlab},
        {"c", "C function", "c", toC, programToC},
        {"glsl", "GLSL shader", "frag", toGlsl, programToGlsl},
        {"imagemagick", "ImageMagick arguments", "txt", toImageMagick},
        {"ffmpeg", "ffmpeg filter", "txt", toFfmpeg, programToFfmpeg},
        {"imagej", "ImageJ kernel", "txt", toImageJ},
        {"gimp", "GIMP graph", "txt", toGimp},
        {"coe", "Xilinx coefficients", "coe", toCoe},
        {"png", "Heat map", "png", toHeatMap, nullptr, false},
    });
    return formats;
}

const ExportFormat& exportFormat(std::string_view name) {
    return entryNamed(exportFormats(), name, "export format");
}

} // namespace evofilter

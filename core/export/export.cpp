// The formats in which a filter can be handed to other tools.
#include "core/export/export.h"

#include "core/base/text.h"
#include "core/export/csv.h"
#include "core/export/formats.h"

#include <array>

namespace evofilter {

std::span<const ExportFormat> exportFormats() {
    static constexpr auto formats = std::to_array<ExportFormat>({
        {"json", "Filter file", "json",
         [](const FilterFile& file) { return Exported{formatFilterFile(file)}; }},
        {"csv", "Weights as CSV", "csv",
         [](const FilterFile& file) { return Exported{formatCsv(file)}; }},
        {"npy", "NumPy array", "npy", toNpy, false},
        {"opencv", "OpenCV YAML", "yml", toOpenCv},
        {"python", "Python script", "py", toPython},
        {"pytorch", "PyTorch module", "py", toPyTorch},
        {"matlab", "MATLAB or Octave function", "m", toMatlab},
        {"c", "C function", "c", toC},
        {"glsl", "GLSL shader", "frag", toGlsl},
        {"imagemagick", "ImageMagick arguments", "txt", toImageMagick},
        {"ffmpeg", "ffmpeg filter", "txt", toFfmpeg},
        {"imagej", "ImageJ kernel", "txt", toImageJ},
        {"gimp", "GIMP graph", "txt", toGimp},
        {"coe", "Xilinx coefficients", "coe", toCoe},
        {"png", "Heat map", "png", toHeatMap, false},
    });
    return formats;
}

const ExportFormat& exportFormat(std::string_view name) {
    return entryNamed(exportFormats(), name, "export format");
}

} // namespace evofilter

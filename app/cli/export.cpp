// `export`: writes a saved filter in another tool's format.
#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/base/files.h"
#include "core/base/outputs.h"
#include "core/base/text.h"
#include "core/export/export_as.h"
#include "core/formats/image_folder.h"
#include "core/formats/input_files.h"
#include "core/formats/sidecars.h"
#include "core/import/open_filter.h"

#include <algorithm>

namespace evofilter::cli {
namespace {

struct ExportOptions {
    std::string filter;
    std::string format;
    std::string output = "-";
};

std::string formatNames() {
    std::vector<std::string_view> all;
    for (const ExportFormat& format : exportFormats())
        all.push_back(format.name);
    return alternatives(all);
}

const ExportFormat& chosenFormat(const ExportOptions& options) {
    if (!options.format.empty())
        return exportFormat(options.format);
    const auto formats = exportFormats();
    const std::string extension = extensionOf(options.output);
    if (std::ranges::count(formats, extension, &ExportFormat::extension) == 1)
        return *std::ranges::find(formats, extension, &ExportFormat::extension);
    throw UsageError("Choose a format with --format: {}.", formatNames());
}

/// An export may replace an earlier one, but not a project or an image.
void requireReplaceable(const std::filesystem::path& output, const ExportFormat& format) {
    const std::string kind = extensionOf(output);
    if (kind == "json" || kind == "evoproj")
        requireNothingButAFilter(output);
    if (std::error_code unreadable;
        kind != format.extension && exists(output, unreadable) &&
        (isImageName(output) || kind == "hdr" || !enviHeaderFor(output).empty()))
        throw UsageError("'{}' is an image, and would be overwritten. Choose another output.",
                         output.string());
}

Exit exportFilter(const ExportOptions& options) {
    const ExportFormat& format = chosenFormat(options);
    const auto [bytes, notes] = exportAs(format, loadAnyFilter(options.filter));
    if (isStandardOutput(options.output)) {
        printResult(bytes);
    } else {
        InputFiles({&options.filter, 1}).protectFrom(options.output);
        requireReplaceable(options.output, format);
        writeFile(options.output, bytes);
    }
    std::ranges::for_each(notes, printMessage);
    return Exit::Success;
}

} // namespace

Command exportCommand() {
    const auto options = std::make_shared<ExportOptions>();
    return {"export",
            "Write a filter in another tool's format",
            {{"FILTER", "", "A filter file, a formula, or a mask as text, .npy or OpenCV YAML.",
              &options->filter, true},
             {"--format", "NAME",
              fmt::format("One of {}. Default: by the output's extension.", formatNames()),
              &options->format},
             {"-o,--output", "FILE", "Default: standard output.", &options->output}},
            [options] { return exportFilter(*options); }};
}

} // namespace evofilter::cli

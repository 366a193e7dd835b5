// Runs an export in its real tool.
#pragma once

#include "core/export/export.h"
#include "core/image/image.h"

namespace evofilter::test {

struct Tool {
    const char* format;
    /// A shell command that succeeds if the tool is installed.
    const char* probe;
    /// A shell command that, with the file `export`, turns in.png, in.tif or in.raw into the like
    /// `out`.
    const char* command;
};

/// Those that also take programs: c, python, glsl and ffmpeg.
Tool codeTool(std::string_view format);

/// Fails the test unless the tool gives what `apply` does, within `levels`. A float image has
/// 65535 levels. Skips it if the tool is not installed.
void verifyReproduces(const Tool& tool, const Filter& filter, const Image& input, double levels);

} // namespace evofilter::test

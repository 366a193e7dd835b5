// Reads and writes image files.
#pragma once

#include "core/image/image.h"

#include <filesystem>
#include <string>
#include <vector>

namespace evofilter {

/// All of its pages, unless the name chooses; see ImageName. Throws an Error that names the file
/// and the cause; never returns part of an image.
Image readImage(const std::filesystem::path& path);

/// Writes atomically, in the format that the extension names. Returns a sentence for each thing
/// that had to be converted or dropped to fit that format.
std::vector<std::string> writeImage(const std::filesystem::path& path, const Image& image);

/// The extensions that writeImage knows, in lower case and without the dot.
std::vector<std::string> imageExtensions();
/// Those, and the ones of the formats that are only read.
std::vector<std::string> readableExtensions();

/// Of a format that holds all of a filter's output for `input`: "png" if that will do.
std::string_view faithfulExtension(const Image& input, Depth output);

} // namespace evofilter

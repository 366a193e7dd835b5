// The images of a project: finding them, keeping the pasted ones, and reading them.
#pragma once

#include "core/project/project.h"

#include <filesystem>

namespace evofilter {

/// Each file once, in the order of the pairs.
std::vector<std::string> filesOf(const Project& project);
std::vector<std::string> missingFiles(const Project& project);

/// With `found` in place of `lost`. Other missing files are taken to have moved with it, if there
/// is a file where that would have put them.
Project relocated(Project project, const std::filesystem::path& lost,
                  const std::filesystem::path& found);

/// With gaps in its pairs in place of those files.
Project without(Project project, std::span<const std::string> files);

/// Gives each image that has pixels a file in `folder`, which is named after those pixels.
void writePasted(Project& project, const std::filesystem::path& folder);
/// Gives each pasted image its pixels in place of its file.
void readPasted(Project& project);

/// Throws an Error unless the pair's images overlap when so aligned.
void requireAlignmentFits(const ImagePair& pair, const Alignment& alignment);

/// Weighted and aligned, ready to train on.
std::vector<ImagePair> readPairs(const Project& project, const std::stop_token& stop);

} // namespace evofilter

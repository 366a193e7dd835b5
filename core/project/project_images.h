// The images of a project: finding them, keeping the pasted ones, and reading them.
#pragma once

#include "core/project/project.h"

#include <filesystem>

namespace evofilter {

/// Each file once, in the order of the pairs, and without any choice in brackets.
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

/// As readImage. If a stack is cut to its first page, its name says so.
Image readPages(const std::string& file, bool firstOnly);

/// One plane, as ImagePair::weight, with the name and the order of rows of the image that it is
/// made from. Throws an Error unless it fits the pair.
Image weightsFor(const ImagePair& pair, const Image& image);

/// With the rows of the target and the weights in the source's order. Any of them may be empty.
ImagePair pairOf(const Image& source, const Image& target, const Image& weights);

/// Throws an Error unless the pair's images overlap when so aligned.
void requireAlignmentFits(const ImagePair& pair, const Alignment& alignment);

/// Weighted and aligned, ready to train on.
std::vector<ImagePair> readPairs(const Project& project, const std::stop_token& stop);

} // namespace evofilter

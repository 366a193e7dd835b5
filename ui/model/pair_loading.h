// The slow part of loading pairs, which runs off the GUI thread.
#pragma once

#include "ui/model/pair_entry.h"

#include <span>
#include <stop_token>

namespace evofilter::ui {

LoadedImage forDisplay(const Image& image, const Example* example = nullptr,
                       const QString& path = {});

cv::Mat readWeights(const QString& path, const ImagePair& pair);

PairEntry entryFrom(const PairRecipe& recipe, int id);

/// What the user should know of how these entries' files were read, after `first`.
QString readingNotes(std::span<const PairEntry> entries, const std::string& first = {});

struct FolderContents {
    std::vector<std::array<LoadedImage, roles.size()>> pairs{};
    std::vector<std::optional<Alignment>> misalignments{};
    std::string note{};
};

FolderContents readFolders(const QString& sources, const QString& targets,
                           const std::stop_token& stop);

} // namespace evofilter::ui

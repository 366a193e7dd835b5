// The slow part of loading pairs, which runs off the GUI thread.
#pragma once

#include "ui/model/pair_entry.h"

#include <functional>
#include <span>
#include <stop_token>

namespace evofilter::ui {

LoadedImage forDisplay(const Image& image, const Example* example = nullptr,
                       const QString& path = {});

struct ImageRequest {
    Role role = Role::Source;
    /// Empty for a picture from the clipboard or a drop.
    QString path{};
    std::function<Image()> readPicture{};
};

struct ImageReply {
    Role role = Role::Source;
    LoadedImage image{};
    /// Empty if the image was read.
    QString failure{};
};

/// Side by side. One that fails leaves the other to be read.
std::vector<ImageReply> readImages(std::span<const ImageRequest> requests);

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

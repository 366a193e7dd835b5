// The images in a folder, and those of two folders that belong together by name.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace evofilter {

bool isFolder(const std::filesystem::path& path);
bool isImageName(const std::filesystem::path& path);

/// Without a choice in brackets, or the ending of a packed file: "a.fits" for "a.fits.gz[SCI]".
std::filesystem::path plainName(const std::filesystem::path& name);

struct FolderImages {
    /// In order of name. A choice in brackets after the folder's name goes to each.
    std::vector<std::string> images{};
    /// Names what else is there, but for the images' sidecars; empty if there is nothing.
    std::string note{};
};

/// Subfolders are left out, and so are hidden files such as the "._photo.jpg" that macOS leaves.
/// Throws an Error if there is no image.
FolderImages imagesIn(const std::filesystem::path& folder);

/// For each of `files`, the one of `partners` that has its name, whatever the extension and the
/// case; empty if there is none. Throws an Error if that leaves a choice.
std::vector<std::string> partnersByName(const std::vector<std::string>& files,
                                        const std::vector<std::string>& partners);

struct MatchedFolders {
    /// A source, its target, the next source, and so on.
    std::vector<std::string> files{};
    /// Names the files that are no images or have no partner; empty if there are none.
    std::string note{};
};

/// Throws an Error if there is not one pair.
MatchedFolders matchFolders(const std::filesystem::path& sources,
                            const std::filesystem::path& targets);

/// Such as "a.png, b.png and 12 more".
std::string someOf(const std::vector<std::string>& files);

} // namespace evofilter

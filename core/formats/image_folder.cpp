// The images in a folder, and those of two folders that belong together by name.
#include "core/formats/image_folder.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/formats/image_formats.h"
#include "core/formats/image_name.h"
#include "core/formats/sidecars.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace evofilter {
namespace {

namespace fs = std::filesystem;

std::string keyOf(const fs::path& file) {
    return lowerCase(plainName(file).stem().string());
}

std::map<std::string, std::vector<std::string>> byKey(const std::vector<std::string>& files) {
    std::map<std::string, std::vector<std::string>> groups;
    for (const std::string& file : std::set(files.begin(), files.end()))
        groups[keyOf(file)].push_back(file);
    return groups;
}

fs::path fileName(const fs::path& file) {
    return file.filename();
}

} // namespace

bool isFolder(const fs::path& path) {
    std::error_code unreadable;
    return fs::is_directory(fileOf(path), unreadable);
}

bool isImageName(const fs::path& path) {
    return std::ranges::any_of(imageFormats(),
                               [own = extensionOf(plainName(path))](const ImageFormat& format) {
                                   return std::ranges::count(format.extensions, own) > 0;
                               });
}

fs::path plainName(const fs::path& name) {
    fs::path file = fileOf(name);
    const std::string packing = extensionOf(file);
    const bool packed =
        (packing == "gz" || packing == "fz") && extensionOf(file.stem()).starts_with('f');
    return packed ? file.replace_extension() : file;
}

FolderImages imagesIn(const fs::path& folder) {
    const ImageName name = parseImageName(folder);
    std::error_code error;
    const std::set<fs::path> entries(fs::directory_iterator(name.file, error), {});
    if (error)
        throw Error("Cannot read '{}': {}.", folder.string(), error.message());
    FolderImages found;
    std::set<std::string> others(entries.begin(), entries.end());
    for (const fs::path& path : entries) {
        if (isFolder(path) || path.filename().string().starts_with('.') ||
            (!isImageName(path) && enviHeaderFor(path).empty()))
            continue;
        found.images.push_back(path.string() + name.choice);
        for (const fs::path& file : filesBehind(path))
            others.erase(file);
    }
    if (found.images.empty())
        throw Error("There are no images in '{}'.", folder.string());
    if (!others.empty())
        found.note = fmt::format("Left out as folders, hidden files or no images: {}.",
                                 someOf({others.begin(), others.end()}));
    return found;
}

std::vector<std::string> partnersByName(const std::vector<std::string>& files,
                                        const std::vector<std::string>& partners) {
    auto filesByKey = byKey(files);
    auto partnersByKey = byKey(partners);
    std::vector<std::string> found;
    for (const std::string& file : files) {
        const std::vector<std::string>& rivals = filesByKey[keyOf(file)];
        const std::vector<std::string>& choices = partnersByKey[keyOf(file)];
        // Namesakes such as a.png and a.jpg leave no choice if both sides have the same ones.
        if (choices.empty())
            found.emplace_back();
        else if (rivals.size() + choices.size() == 2 ||
                 std::ranges::equal(rivals, choices, {}, fileName, fileName))
            found.push_back(choices[std::ranges::find(rivals, file) - rivals.begin()]);
        else
            throw Error("It is not clear how to match {} with {}. Rename or move one of the files "
                        "that share a name.",
                        someOf(rivals), someOf(choices));
    }
    return found;
}

MatchedFolders matchFolders(const fs::path& sources, const fs::path& targets) {
    const auto [before, notSources] = imagesIn(sources);
    const auto [after, notTargets] = imagesIn(targets);
    const std::vector<std::string> partners = partnersByName(before, after);
    MatchedFolders matched;
    std::vector<std::string> single;
    for (std::size_t i = 0; i < before.size(); ++i) {
        if (partners[i].empty())
            single.push_back(before[i]);
        else
            matched.files.insert(matched.files.end(), {before[i], partners[i]});
    }
    if (matched.files.empty())
        throw Error("No image in '{}' has the name of one in '{}'. Only the extension may differ "
                    "between a source and its target, unlike in {} and {}.",
                    sources.string(), targets.string(), fileName(before.front()).string(),
                    fileName(after.front()).string());
    std::ranges::set_difference(std::set(after.begin(), after.end()),
                                std::set(partners.begin(), partners.end()),
                                std::back_inserter(single));
    std::vector notes{notSources, notTargets};
    if (!single.empty())
        notes.push_back(
            fmt::format("Left out, with no partner of the same name: {}.", someOf(single)));
    std::erase(notes, "");
    matched.note = fmt::to_string(fmt::join(notes, " "));
    return matched;
}

std::string someOf(const std::vector<std::string>& files) {
    constexpr std::size_t mostNamed = 8;
    const std::size_t named = std::min(files.size(), mostNamed);
    return fmt::format("{}{}", fmt::join(std::span(files).first(named), ", "),
                       named < files.size() ? fmt::format(" and {} more", files.size() - named)
                                            : "");
}

} // namespace evofilter

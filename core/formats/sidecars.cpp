// The files that belong with an image: ENVI's header and data, and world files.
#include "core/formats/sidecars.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/formats/codecs.h"
#include "core/formats/image_folder.h"
#include "core/formats/image_name.h"

#include <algorithm>
#include <sstream>

namespace evofilter {
namespace {

namespace fs = std::filesystem;

bool isFile(const fs::path& path) {
    std::error_code unreadable;
    return fs::is_regular_file(path, unreadable);
}

/// `stem` with that extension in lower or upper case. Empty if there is no such file.
fs::path existing(const fs::path& stem, std::string_view extension) {
    std::string upper(extension);
    std::ranges::transform(upper, upper.begin(),
                           [](char c) { return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c; });
    for (const std::string_view spelling : {extension, std::string_view(upper)})
        if (fs::path path = fmt::format("{}.{}", stem.string(), spelling); isFile(path))
            return path;
    return {};
}

fs::path withoutExtension(fs::path path) {
    return path.replace_extension();
}

/// Nothing for a header that cannot be read, which is told when it is opened.
std::optional<std::uintmax_t> dataSizeIn(const fs::path& header) try {
    return codecs::enviDataSize(readFile(header));
} catch (const Error&) {
    return std::nullopt;
}

/// All that could be the data of a header. Without a usual name, it must have just the size
/// that the header gives.
std::vector<std::string> enviDataBeside(const fs::path& header) {
    const fs::path stem = withoutExtension(header);
    if (isFile(stem) && !isImageName(stem))
        return {stem};
    std::vector<std::string> found;
    for (const std::string_view extension : enviDataExtensions)
        if (const fs::path data = existing(stem, extension); !data.empty())
            found.push_back(data);
    if (!found.empty())
        return found;
    std::error_code unreadable;
    const std::optional<std::uintmax_t> size = dataSizeIn(header);
    for (const fs::path& path :
         fs::directory_iterator(fs::path(".") / stem.parent_path(), unreadable))
        if (path.stem() == stem.filename() && path.filename() != header.filename() &&
            isFile(path) && !isImageName(path) && fs::file_size(path, unreadable) == size)
            found.push_back(stem.parent_path() / path.filename());
    return found;
}

fs::path worldFileOf(const fs::path& image) {
    const std::string own = extensionOf(image);
    if (own.empty())
        return {};
    for (const std::string& extension :
         {std::string{own.front(), own.back(), 'w'}, own + 'w', std::string("wld")})
        if (fs::path file = existing(withoutExtension(image), extension); !file.empty())
            return file;
    return {};
}

} // namespace

fs::path enviHeaderFor(const fs::path& data) {
    // ENVI also leaves headers beside TIFFs, which need none.
    if (isImageName(data))
        return {};
    if (fs::path header = existing(data, "hdr"); !header.empty())
        return header;
    const fs::path header = existing(withoutExtension(data), "hdr");
    const auto isIt = [&](const fs::path& file) { return file.filename() == data.filename(); };
    return !header.empty() && (std::ranges::count(enviDataExtensions, extensionOf(data)) > 0 ||
                               std::ranges::any_of(enviDataBeside(header), isIt))
               ? header
               : fs::path();
}

fs::path enviDataFor(const fs::path& header) {
    const std::vector<std::string> found = enviDataBeside(header);
    if (found.empty())
        throw Error("it is an ENVI header, and its data file, such as '{}.img', is missing. One of "
                    "an unusual extension must have just the size that the header gives.",
                    withoutExtension(header).string());
    if (found.size() > 1)
        throw Error("its data could be in {}. Open that file instead.", alternatives(found));
    return found.front();
}

std::optional<std::array<double, 6>> worldFileFor(const fs::path& image) {
    const fs::path file = worldFileOf(image);
    if (file.empty())
        return std::nullopt;
    // A pixel's two steps along the rows, its two down the columns, and the first one's centre.
    std::string text = readFile(file);
    std::ranges::replace(text, ',', '.');
    std::istringstream words(text);
    words.imbue(std::locale::classic());
    std::array<double, 6> n{};
    for (double& number : n)
        if (!(words >> number))
            throw Error("its world file '{}' does not hold six numbers.", file.string());
    return {{n[4] - (n[0] + n[2]) / 2, n[0], n[2], n[5] - (n[1] + n[3]) / 2, n[1], n[3]}};
}

std::vector<fs::path> filesBehind(const fs::path& name) {
    const fs::path file = fileOf(name);
    std::vector<fs::path> files{file, enviHeaderFor(file), worldFileOf(file)};
    if (extensionOf(file) == "hdr")
        std::ranges::copy(enviDataBeside(file), std::back_inserter(files));
    std::erase(files, fs::path());
    return files;
}

} // namespace evofilter

// The files that belong with an image: ENVI's header and data, and world files.
#include "core/image/sidecars.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/image/image_folder.h"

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

} // namespace

fs::path enviHeaderFor(const fs::path& data) {
    // ENVI also leaves headers beside TIFFs, which need none.
    if (isImageName(data))
        return {};
    const fs::path header = existing(data, "hdr");
    return header.empty() && std::ranges::count(enviDataExtensions, extensionOf(data)) > 0
               ? existing(withoutExtension(data), "hdr")
               : header;
}

fs::path enviDataFor(const fs::path& header) {
    fs::path stem = withoutExtension(header);
    if (isFile(stem) && !isImageName(stem))
        return stem;
    std::vector<std::string> found;
    for (const std::string_view extension : enviDataExtensions)
        if (const fs::path data = existing(stem, extension); !data.empty())
            found.push_back(data);
    if (found.empty())
        throw Error("it is an ENVI header, and its data file, such as '{}.img', is missing.",
                    stem.string());
    if (found.size() > 1)
        throw Error("its data could be in {}. Open that file instead.", alternatives(found));
    return found.front();
}

std::optional<std::array<double, 6>> worldFileFor(const fs::path& image) {
    const std::string own = extensionOf(image);
    if (own.empty())
        return std::nullopt;
    for (const std::string& extension :
         {std::string{own.front(), own.back(), 'w'}, own + 'w', std::string("wld")}) {
        const fs::path file = existing(withoutExtension(image), extension);
        if (file.empty())
            continue;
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
    return std::nullopt;
}

} // namespace evofilter

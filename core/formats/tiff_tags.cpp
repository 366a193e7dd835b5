// Finds a TIFF's directories, and reads the few tags that the decoders do not pass on.
#include "core/formats/tiff_tags.h"

#include "core/formats/bytes.h"

#include <array>
#include <set>

namespace evofilter {
namespace {

/// A directory is a count, that many entries, and the place of the next directory. An entry is a
/// tag and a type of two bytes each, then a count and a value, or its place, of one word each.
class Layout {
public:
    explicit Layout(std::string_view tiff) : tiff_(tiff) {}

    [[nodiscard]] std::uint64_t read(std::size_t offset, std::size_t count) const {
        return integerAt(tiff_, offset, count,
                         tiff_.starts_with("MM") ? std::endian::big : std::endian::little);
    }
    [[nodiscard]] std::size_t word() const {
        constexpr std::uint64_t bigTiffVersion = 43;
        return read(2, 2) == bigTiffVersion ? 8 : 4;
    }
    [[nodiscard]] std::size_t firstDirectory() const { return read(word(), word()); }
    [[nodiscard]] std::size_t valueField(std::size_t entry) const { return entry + 4 + word(); }

    /// Calls `visit` with the place of each entry that is in the file. Returns where they end.
    std::size_t forEachEntry(std::size_t directory, auto visit) const {
        const std::size_t countBytes = word() == 8 ? 8 : 2;
        std::size_t entry = std::min(directory, tiff_.size()) + countBytes;
        for (auto left = read(directory, countBytes); left > 0 && entry < tiff_.size(); --left) {
            visit(entry);
            entry = valueField(entry) + word();
        }
        return entry;
    }

    [[nodiscard]] bool holdsValues(std::size_t entry) const {
        constexpr std::array typeSizes{1U, 1U, 1U, 2U, 4U, 8U, 1U, 1U, 2U, 4U,
                                       8U, 4U, 8U, 4U, 1U, 1U, 8U, 8U, 8U};
        const std::size_t type = read(entry + 2, 2);
        const std::size_t size = type < typeSizes.size() ? typeSizes[type] : 1;
        const std::size_t count = read(entry + 4, word());
        return count <= word() / size ||
               count <= bytesAt(tiff_, read(valueField(entry), word())).size() / size;
    }

private:
    std::string_view tiff_;
};

} // namespace

std::optional<int> tiffTag(std::string_view tiff, TiffTag tag, std::size_t directory) {
    constexpr std::uint64_t longType = 4;
    const Layout file(tiff);
    std::optional<int> value;
    file.forEachEntry(directory > 0 ? directory : file.firstDirectory(), [&](std::size_t entry) {
        if (file.read(entry, 2) == static_cast<std::uint64_t>(tag))
            value = static_cast<int>(
                file.read(file.valueField(entry), file.read(entry + 2, 2) == longType ? 4 : 2));
    });
    return value;
}

std::string_view tiffBytes(std::string_view tiff, TiffTag tag, std::size_t directory) {
    const Layout file(tiff);
    std::string_view value;
    file.forEachEntry(directory, [&](std::size_t entry) {
        if (file.read(entry, 2) == static_cast<std::uint64_t>(tag))
            value = bytesAt(tiff, file.read(file.valueField(entry), file.word()),
                            file.read(entry + 4, file.word()));
    });
    return value;
}

std::string withoutLinksTo(std::string_view tiff, std::span<const std::size_t> directories) {
    const Layout file(tiff);
    const std::set<std::size_t> cut(directories.begin(), directories.end());
    std::string copy(tiff);
    for (const std::size_t directory : tiffDirectories(tiff))
        if (const std::size_t link = file.forEachEntry(directory, [](std::size_t) {});
            cut.contains(file.read(link, file.word())))
            copy.replace(link, file.word(), file.word(), '\0');
    return copy;
}

std::vector<std::size_t> tiffDirectories(std::string_view tiff) {
    const Layout file(tiff);
    std::vector<std::size_t> directories;
    bool whole = true;
    std::set<std::size_t> seen{0};
    for (std::size_t at = file.firstDirectory(); whole && seen.insert(at).second;) {
        directories.push_back(at);
        const std::size_t end =
            file.forEachEntry(at, [&](std::size_t entry) { whole &= file.holdsValues(entry); });
        whole &= end + file.word() <= tiff.size();
        at = file.read(end, file.word());
    }
    return whole ? directories : std::vector<std::size_t>();
}

} // namespace evofilter

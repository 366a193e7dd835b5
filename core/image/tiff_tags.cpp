// Reads the few TIFF tags that the decoders do not pass on.
#include "core/image/tiff_tags.h"

#include "core/image/bytes.h"

namespace evofilter {

int tiffTag(std::string_view tiff, TiffTag tag) {
    constexpr std::uint64_t bigTiffVersion = 43;
    if (tiff.starts_with("Exif"))
        tiff = bytesAt(tiff, 6);
    const auto order = tiff.starts_with("MM") ? std::endian::big : std::endian::little;
    const auto read = [&](std::size_t offset, std::size_t count) {
        return integerAt(tiff, offset, count, order);
    };

    // An entry is a tag and a type of two bytes each, then a count and a value of one word each.
    const bool big = read(2, 2) == bigTiffVersion;
    const std::size_t word = big ? 8 : 4;
    const std::size_t countBytes = big ? 8 : 2;
    const std::size_t directory = read(word, word);
    std::size_t entry = directory + countBytes;
    for (auto left = read(directory, countBytes); left > 0 && entry < tiff.size(); --left) {
        if (read(entry, 2) == static_cast<std::uint64_t>(tag))
            return static_cast<int>(read(entry + 4 + word, 2));
        entry += 4 + 2 * word;
    }
    return 0;
}

} // namespace evofilter

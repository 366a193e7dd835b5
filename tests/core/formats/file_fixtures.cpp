// Image files built byte by byte.
#include "tests/core/formats/file_fixtures.h"

#include "core/base/files.h"
#include "core/formats/image_file.h"
#include "tests/support/scratch.h"

#include <algorithm>
#include <bit>

namespace evofilter::test {

std::string littleEndian(std::uint32_t value, int bytes) {
    std::string text;
    for (int i = 0; i < bytes; ++i)
        text += static_cast<char>(value >> (8 * i));
    return text;
}

std::string bigEndian(std::uint32_t value, int bytes) {
    std::string text = littleEndian(value, bytes);
    std::ranges::reverse(text);
    return text;
}

std::string samples(const std::vector<int>& values, int bytes) {
    std::string text;
    for (const int value : values)
        text += littleEndian(value, bytes);
    return text;
}

std::string tiffFile(std::map<Tag, std::vector<int>> tags, const std::vector<std::string>& strips) {
    constexpr int firstStrip = 1024;
    std::string pixels;
    for (const std::string& strip : strips) {
        tags[Tag::StripOffsets].push_back(firstStrip + static_cast<int>(pixels.size()));
        tags[Tag::StripBytes].push_back(static_cast<int>(strip.size()));
        pixels += strip;
    }
    constexpr int shortType = 3;
    std::string file =
        "II" + littleEndian(42, 2) + littleEndian(8, 4) + littleEndian(tags.size(), 2);
    const std::size_t longValuesAt = file.size() + 12 * tags.size() + 4;
    std::string longValues;
    for (const auto& [tag, values] : tags) {
        file += samples({static_cast<int>(tag), shortType}, 2) + littleEndian(values.size(), 4);
        if (values.size() <= 2) {
            file += samples(values, 2) + std::string(4 - 2 * values.size(), '\0');
        } else {
            file += littleEndian(longValuesAt + longValues.size(), 4);
            longValues += samples(values, 2);
        }
    }
    file += littleEndian(0, 4) + longValues;
    file.resize(firstStrip);
    return file + pixels;
}

std::string tiffStack(const std::map<Tag, std::vector<int>>& tags,
                      const std::map<Tag, std::string>& texts,
                      const std::vector<std::string>& strips) {
    std::string file = "II" + littleEndian(42, 2) + littleEndian(0, 4);
    std::size_t link = 4;
    for (const std::string& strip : strips) {
        std::map<Tag, std::string> entries;
        const auto add = [&](Tag tag, int type, std::size_t count, const std::string& data) {
            entries[tag] = samples({static_cast<int>(tag), type}, 2) + littleEndian(count, 4) +
                           (data.size() <= 4 ? data + std::string(4 - data.size(), '\0')
                                             : littleEndian(file.size(), 4));
            file += data + std::string(data.size() % 2, '\0');
        };
        for (const auto& [tag, values] : tags)
            add(tag, 3, values.size(), samples(values, 2));
        for (const auto& [tag, text] : link == 4 ? texts : std::map<Tag, std::string>())
            add(tag, 2, text.size() + 1, text + '\0');
        add(Tag::StripBytes, 4, 1, littleEndian(strip.size(), 4));
        add(Tag::StripOffsets, 4, 1,
            littleEndian(file.size() + 4 + 2 + 12 * (entries.size() + 1) + 4, 4));
        file.replace(link, 4, littleEndian(file.size(), 4));
        file += littleEndian(entries.size(), 2);
        for (const auto& [tag, entry] : entries)
            file += entry;
        link = file.size();
        file += littleEndian(0, 4) + strip + std::string(strip.size() % 2, '\0');
    }
    return file;
}

std::string pngChunk(const std::string& name, const std::string& data) {
    std::uint32_t crc = ~0U;
    for (const char byte : name + data) {
        crc ^= static_cast<std::uint8_t>(byte);
        for (int bit = 0; bit < 8; ++bit)
            crc = crc >> 1 ^ (crc % 2 == 1 ? 0xEDB88320 : 0);
    }
    return bigEndian(data.size(), 4) + name + data + bigEndian(~crc, 4);
}

std::string bmpFile(int width, int bits, const std::vector<int>& masks, const std::string& row) {
    const int headerSize = masks.size() == 4 ? 56 : 40;
    const int pixelsAt = 54 + 4 * static_cast<int>(masks.size());
    return "BM" +
           samples({pixelsAt + static_cast<int>(row.size()), 0, pixelsAt, headerSize, width, 1},
                   4) +
           samples({1, bits}, 2) + samples({masks.empty() ? 0 : 3, 0, 0, 0, 0, 0}, 4) +
           samples(masks, 4) + row;
}

std::string npyFile(const std::string& type, const std::string& shape, const std::string& data,
                    bool fortranOrder) {
    const std::string header = "{'descr': '" + type +
                               "', 'fortran_order': " + (fortranOrder ? "True" : "False") +
                               ", 'shape': (" + shape + "), }\n";
    return "\x93NUMPY" + samples({1, 0}) + littleEndian(header.size(), 2) + header + data;
}

std::string fitsUnit(const std::vector<std::pair<std::string, std::string>>& cards,
                     const std::string& data) {
    const auto padded = [](std::string text, char filler) {
        constexpr std::size_t block = 2880;
        return text.append((block - text.size() % block) % block, filler);
    };
    std::string header;
    for (const auto& [key, value] : cards)
        header += fmt::format("{:8}= {:70}", key,
                              value.starts_with('\'') ? value : fmt::format("{:>20}", value));
    return padded(header + "END", ' ') + padded(data, '\0');
}

std::string fitsImage(int bits, const std::vector<int>& axes, const std::string& data,
                      const Cards& more, Cards first) {
    first.emplace_back("BITPIX", std::to_string(bits));
    first.emplace_back("NAXIS", std::to_string(axes.size()));
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
        first.emplace_back("NAXIS" + std::to_string(axis + 1), std::to_string(axes[axis]));
    first.insert(first.end(), more.begin(), more.end());
    return fitsUnit(first, data);
}

std::string exrFile(const std::map<std::string, float>& channels, int width) {
    const auto attribute = [](const std::string& name, const char* type, const std::string& value) {
        return name + '\0' + type + '\0' + littleEndian(value.size(), 4) + value;
    };
    std::string list;
    std::string pixel;
    for (const auto& [name, value] : channels) {
        list += name + '\0' + samples({2, 0, 1, 1}, 4);
        pixel += littleEndian(std::bit_cast<std::uint32_t>(value), 4);
    }
    const std::string header =
        "v/1\x01" + littleEndian(2, 4) + attribute("channels", "chlist", list + '\0') +
        attribute("compression", "compression", samples({0})) +
        attribute("dataWindow", "box2i", samples({5, 7, 4 + width, 7}, 4)) + '\0';
    return header + samples({static_cast<int>(header.size()) + 8, 0, 7}, 4) +
           littleEndian(pixel.size(), 4) + pixel;
}

Image readBytes(const std::string& bytes, const std::string& choice) {
    const ScratchFolder folder;
    writeFile(folder / "picture", bytes);
    return readImage(folder / ("picture" + choice));
}

QString refusalOf(const std::string& bytes, const std::string& choice) {
    return errorOf([&] { readBytes(bytes, choice); });
}

Values valuesOf(Image image) {
    if (!image.alpha.empty())
        image.planes.push_back(image.alpha);
    Values values;
    for (const cv::Mat& plane : image.planes)
        std::ranges::copy(Values(plane.clone().reshape(1, 1)), std::back_inserter(values));
    return values;
}

Values valuesOf(const std::string& bytes) {
    return valuesOf(readBytes(bytes));
}

} // namespace evofilter::test

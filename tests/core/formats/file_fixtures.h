// Image files built byte by byte, so that the readers are not tested against their own writers.
#pragma once

#include "core/image/image.h"

#include <QString>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace evofilter::test {

std::string littleEndian(std::uint32_t value, int bytes);
std::string bigEndian(std::uint32_t value, int bytes);

/// Each value in `bytes` bytes, little-endian.
std::string samples(const std::vector<int>& values, int bytes = 1);

enum class Tag : std::uint16_t {
    SubfileType = 254,
    Width = 256,
    Height = 257,
    Bits = 258,
    Photometric = 262,
    Description = 270,
    Make = 271,
    StripOffsets = 273,
    Orientation = 274,
    Samples = 277,
    StripBytes = 279,
    Planar = 284,
    Palette = 320,
    SubDirectories = 330,
    ExtraSamples = 338,
    SampleFormat = 339,
    DngVersion = 50706,
};

/// Uncompressed, with the strips last. Without strips, it is an EXIF block.
std::string tiffFile(std::map<Tag, std::vector<int>> tags,
                     const std::vector<std::string>& strips = {});

/// A directory for each strip, all with these tags. `texts` are tags of the first.
std::string tiffStack(const std::map<Tag, std::vector<int>>& tags,
                      const std::map<Tag, std::string>& texts,
                      const std::vector<std::string>& strips);

std::string pngChunk(const std::string& name, const std::string& data);

/// One row. `masks` are red, green, blue and perhaps alpha.
std::string bmpFile(int width, int bits, const std::vector<int>& masks, const std::string& row);

/// `type` is such as "<f4", and `shape` such as "2, 3".
std::string npyFile(const std::string& type, const std::string& shape, const std::string& data,
                    bool fortranOrder = false);

/// One header and its data. `cards` are such as {"BITPIX", "8"}.
std::string fitsUnit(const std::vector<std::pair<std::string, std::string>>& cards,
                     const std::string& data = {});

using Cards = std::vector<std::pair<std::string, std::string>>;

/// `first` opens the header, and `more` ends it.
std::string fitsImage(int bits, const std::vector<int>& axes, const std::string& data,
                      const Cards& more = {}, Cards first = {{"SIMPLE", "T"}});

/// One uncompressed pixel at (5, 7), with a 32-bit float for each channel, in order of name.
std::string exrFile(const std::map<std::string, float>& channels, int width = 1);

using Values = std::vector<double>;

/// From a file named "picture", with a choice such as "[page=2]" after its name.
Image readBytes(const std::string& bytes, const std::string& choice = {});
QString refusalOf(const std::string& bytes, const std::string& choice = {});

/// Plane after plane, and the alpha last.
Values valuesOf(Image image);
Values valuesOf(const std::string& bytes);

} // namespace evofilter::test

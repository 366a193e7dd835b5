// A file's name, and the words in brackets after it that choose what of the file is the image.
#pragma once

#include <filesystem>
#include <string>

namespace evofilter {

/// From such as "field.fits[SCI]" or "cells.tif[page=3,band=2]".
struct ImageName {
    std::filesystem::path file{};
    /// The brackets and their words, as they were given; empty if there are none.
    std::string choice{};
    /// A FITS extension, by name or number, or an EXR layer, part or channel.
    std::string part{};
    /// From 1; 0 for all.
    int page = 0;
    int band = 0;
    /// Whether what the file marks as alpha is one more band.
    bool alphaIsBand = false;
};

/// Brackets that are part of an existing file's name stay so. Throws a UsageError for a choice
/// that means nothing.
ImageName parseImageName(const std::filesystem::path& name);

/// The name without its choice.
std::filesystem::path fileOf(const std::filesystem::path& name);

} // namespace evofilter

// What ImageJ and OME write into a TIFF's description: which directory is which channel and page.
#include "core/formats/codecs/microscopy.h"

#include "core/base/text.h"
#include "core/formats/codecs/pixels.h"

#include <cpl_minixml.h>
#include <cpl_string.h>

#include <numeric>

namespace evofilter::codecs {
namespace {

constexpr std::array imageJScales{"unit",      "yunit", "zunit",   "tunit",   "spacing",
                                  "finterval", "fps",   "xorigin", "yorigin", "zorigin"};
constexpr std::array omeScales{"PhysicalSizeX",     "PhysicalSizeXUnit", "PhysicalSizeY",
                               "PhysicalSizeYUnit", "PhysicalSizeZ",     "PhysicalSizeZUnit",
                               "TimeIncrement",     "TimeIncrementUnit"};

/// Far more than any real file has, and few enough to list.
constexpr std::size_t mostDirectories = 1 << 24;

std::size_t countIn(const char* text, std::size_t least = 1) {
    return std::clamp(parseNumber<std::size_t>(trimmed(text)).value_or(0), least, mostDirectories);
}

std::vector<std::size_t> listOfDirectories(double count) {
    if (count > mostDirectories)
        refuseAsDamaged();
    return std::vector<std::size_t>(static_cast<std::size_t>(count));
}

Hyperstack parseImageJ(const std::string& description) {
    const CPLStringList lines(CSLTokenizeString2(description.c_str(), "\r\n", 0));
    const auto count = [&](const char* key) { return countIn(lines.FetchNameValueDef(key, "")); };
    Hyperstack stack{.channels = count("channels"),
                     .directories = listOfDirectories(count("images"))};
    std::iota(stack.directories.begin(), stack.directories.end(), 0);
    stack.microscopy.slices = static_cast<int>(count("images") / stack.channels / count("frames"));
    for (const char* key : imageJScales)
        if (const char* value = lines.FetchNameValue(key))
            stack.microscopy.scales[key] = value;
    if (lines.FetchNameValueDef("cf", "") == std::string_view("0")) // a straight line
        stack.metadata.calibration = {{CPLAtof(lines.FetchNameValueDef("c1", "1")),
                                       CPLAtof(lines.FetchNameValueDef("c0", "0")),
                                       lines.FetchNameValueDef("vunit", "")}};
    return stack;
}

std::vector<CPLXMLNode*> childrenOf(CPLXMLNode* parent, std::string_view name) {
    std::vector<CPLXMLNode*> children;
    for (CPLXMLNode* node = parent ? parent->psChild : nullptr; node; node = node->psNext)
        if (node->eType == CXT_Element && node->pszValue == name)
            children.push_back(node);
    return children;
}

/// `first` is the number of the directory at which this series starts, unless it says otherwise.
Hyperstack parseOmeSeries(CPLXMLNode* pixels, std::size_t first) {
    const auto count = [&](const char* key) { return countIn(CPLGetXMLValue(pixels, key, "")); };
    Hyperstack stack{
        {.ome = true, .slices = static_cast<int>(count("SizeZ"))},
        std::max<std::size_t>(1, count("SizeC") / count("Channel.SamplesPerPixel")),
    };
    const std::map<char, std::size_t> sizes{
        {'C', stack.channels}, {'Z', count("SizeZ")}, {'T', count("SizeT")}};
    const std::map<char, std::size_t> steps{
        {'C', 1}, {'Z', sizes.at('C')}, {'T', sizes.at('C') * sizes.at('Z')}};
    stack.directories = listOfDirectories(1.0 * steps.at('T') * sizes.at('T'));
    if (const char* start = CPLGetXMLValue(pixels, "TiffData.IFD", nullptr))
        first = countIn(start, 0);
    const std::string_view order = CPLGetXMLValue(pixels, "DimensionOrder", "XYCZT");
    for (std::size_t index = 0; index < stack.directories.size(); ++index) {
        std::size_t place = 0;
        std::size_t rest = index;
        for (const char axis : order)
            if (sizes.contains(axis))
                place +=
                    std::exchange(rest, rest / sizes.at(axis)) % sizes.at(axis) * steps.at(axis);
        stack.directories[place % stack.directories.size()] = first + index;
    }
    // Microscopes that store planes as they take them list each one.
    for (CPLXMLNode* entry : childrenOf(pixels, "TiffData")) {
        std::size_t place = 0;
        for (const auto& [axis, step] : steps)
            place +=
                step * countIn(CPLGetXMLValue(entry, fmt::format("First{}", axis).c_str(), ""), 0);
        if (const char* number = CPLGetXMLValue(entry, "IFD", nullptr))
            stack.directories[place % stack.directories.size()] = countIn(number, 0);
    }
    for (const char* key : omeScales)
        if (const char* value = CPLGetXMLValue(pixels, key, nullptr))
            stack.microscopy.scales[key] = value;
    for (CPLXMLNode* channel : childrenOf(pixels, "Channel"))
        stack.metadata.bands.push_back({CPLGetXMLValue(channel, "Name", "")});
    return stack;
}

std::optional<Hyperstack> parseOme(const std::string& description, std::string_view part) {
    const CPLXMLTreeCloser tree(CPLParseXMLString(description.c_str()));
    CPLStripXMLNamespace(tree.get(), nullptr, TRUE);
    std::vector<Hyperstack> series;
    std::vector<Part> parts;
    std::size_t first = 0;
    for (CPLXMLNode* image : childrenOf(CPLSearchXMLNode(tree.get(), "=OME"), "Image")) {
        series.push_back(parseOmeSeries(CPLGetXMLNode(image, "Pixels"), first));
        parts.push_back({std::to_string(series.size()), CPLGetXMLValue(image, "Name", "")});
        first += series.back().directories.size();
        if (first > mostDirectories)
            refuseAsDamaged();
    }
    if (series.empty())
        return std::nullopt;
    Metadata choice;
    Hyperstack& chosen = series[choosePart(parts, part, "series", choice)];
    choice.bands = chosen.metadata.bands;
    chosen.metadata = choice;
    return chosen;
}

std::string escaped(const std::string& text) {
    const std::unique_ptr<char, decltype(&VSIFree)> copy(
        CPLEscapeString(text.c_str(), -1, CPLES_XML), VSIFree);
    return copy.get();
}

std::string describeOme(const Image& image, int channels, int slices) {
    std::string text = fmt::format(
        R"(<?xml version="1.0" encoding="UTF-8"?>)"
        R"(<OME xmlns="http://www.openmicroscopy.org/Schemas/OME/2016-06"><Image ID="Image:0">)"
        R"(<Pixels ID="Pixels:0" DimensionOrder="XYCZT" Type="{}" SizeX="{}" SizeY="{}" SizeC="{}" )"
        R"(SizeZ="{}" SizeT="{}")",
        std::array{"uint8", "uint16", "float"}[static_cast<std::size_t>(image.depth())],
        image.size().width, image.size().height, image.channels(), slices, image.pages() / slices);
    for (const auto& [key, value] : contextOf(image).microscopy->scales)
        text += fmt::format(R"( {}="{}")", key, escaped(value));
    text += '>';
    const std::vector<Band>& bands = metadataOf(image).bands;
    for (int channel = 0; channel < channels; ++channel)
        text += fmt::format(R"(<Channel ID="Channel:0:{}" Name="{}" SamplesPerPixel="{}"/>)",
                            channel, bands.empty() ? "" : escaped(bands[channel].name),
                            image.channels() / channels);
    return text + "<TiffData/></Pixels></Image></OME>";
}

} // namespace

std::optional<Hyperstack> parseHyperstack(const std::string& description, std::string_view part) {
    if (description.starts_with("ImageJ=") || description.starts_with("SCIFIO="))
        return parseImageJ(description);
    return description.find("OME") != std::string::npos ? parseOme(description, part)
                                                        : std::nullopt;
}

std::string describeHyperstack(const Image& image, int channels) {
    const Microscopy& microscopy = *contextOf(image).microscopy;
    const int slices = image.pages() % std::max(microscopy.slices, 1) == 0
                           ? std::max(microscopy.slices, 1)
                           : image.pages();
    if (microscopy.ome)
        return describeOme(image, channels, slices);
    std::string text = fmt::format(
        "ImageJ=1.11a\nimages={}\nchannels={}\nslices={}\nframes={}\nhyperstack=true\nmode={}\n",
        channels * image.pages(), channels, slices, image.pages() / slices,
        channels > 1 ? "composite" : "grayscale");
    for (const auto& [key, value] : microscopy.scales)
        text += fmt::format("{}={}\n", key, value);
    if (const auto& calibration = metadataOf(image).calibration; !calibration.empty())
        text += fmt::format("cf=0\nc0={}\nc1={}\nvunit={}\n", calibration.front().offset,
                            calibration.front().scale, calibration.front().unit);
    return text;
}

} // namespace evofilter::codecs

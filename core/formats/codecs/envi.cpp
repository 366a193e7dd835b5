// Reads ENVI: a text header, and a second file of plain samples.
#include "core/base/text.h"
#include "core/formats/bytes.h"
#include "core/formats/codecs/gdal.h"
#include "core/formats/raw_samples.h"

#include <map>

namespace evofilter::codecs {
namespace {

/// Lines of `key = value`, where a value in braces may run over several lines.
class Header {
public:
    explicit Header(std::string_view text) {
        if (text.substr(0, text.find('\n')).find("ENVI") == std::string_view::npos)
            throw Error("its header does not start with ENVI.");
        while (!text.empty()) {
            std::string_view line = text.substr(0, text.find_first_of("\r\n"));
            const std::size_t equals = line.find('=');
            if (equals != std::string_view::npos && !trimmed(line).starts_with(';')) {
                if (trimmed(text.substr(equals + 1)).starts_with('{')) {
                    if (text.find('}', equals) == std::string_view::npos)
                        refuseAsDamaged();
                    line = text.substr(0, text.find('}', equals) + 1);
                }
                values_[lowerCase(trimmed(line.substr(0, equals)))] =
                    trimmed(line.substr(equals + 1));
            }
            text = bytesAt(text, line.size() + 1);
        }
    }

    /// Empty if the key is not there.
    [[nodiscard]] std::string_view text(const std::string& key) const {
        return values_.contains(key) ? values_.at(key) : "";
    }

    [[nodiscard]] std::size_t number(const std::string& key,
                                     std::optional<std::size_t> fallback = {}) const {
        const auto number = values_.contains(key) ? parseNumber<std::size_t>(text(key)) : fallback;
        if (!number)
            throw Error("its header lacks a whole number for '{}'.", key);
        return *number;
    }

    [[nodiscard]] std::vector<std::string_view> list(const std::string& key) const {
        std::vector<std::string_view> items;
        for (std::string_view rest = bytesAt(text(key), 1); !rest.empty();) {
            const std::string_view item = rest.substr(0, rest.find_first_of(",}"));
            items.push_back(trimmed(item));
            rest = bytesAt(rest, item.size() + 1);
        }
        return items;
    }

private:
    std::map<std::string, std::string_view> values_;
};

SampleFormat formatOf(const Header& header) {
    using enum SampleFormat::Kind;
    static const std::map<std::size_t, SampleFormat> types{
        {1, {Unsigned, 1}},  {2, {Signed, 2}},  {3, {Signed, 4}},
        {4, {Float, 4}},     {5, {Float, 8}},   {12, {Unsigned, 2}},
        {13, {Unsigned, 4}}, {14, {Signed, 8}}, {15, {Unsigned, 8}}};
    const std::size_t type = header.number("data type");
    if (!types.contains(type))
        throw Error("its data type is {}, which is no integer or real number.", type);
    SampleFormat format = types.at(type);
    format.order = header.number("byte order", 0) == 0 ? std::endian::little : std::endian::big;
    return format;
}

RawLayout layoutOf(const Header& header) {
    if (header.number("file compression", 0) != 0)
        throw Error("its data is compressed. Unpack it, and set 'file compression' to 0.");
    for (const char* key : {"major frame offsets", "minor frame offsets"})
        if (header.text(key).find_first_of("123456789") != std::string_view::npos)
            throw Error("it has {} between its samples. Save it without them.", key);
    RawLayout layout{.format = formatOf(header),
                     .width = header.number("samples"),
                     .height = header.number("lines"),
                     .bands = header.number("bands"),
                     .noData = parseNumber<double>(header.text("data ignore value"))};
    const std::string interleave = lowerCase(header.text("interleave"));
    if (interleave == "bil") {
        layout.xStep = 1;
        layout.bandStep = layout.width;
    } else if (interleave == "bsq") {
        layout.xStep = 1;
        layout.yStep = layout.width;
        layout.bandStep = layout.width * layout.height;
    } else if (interleave != "bip" && layout.bands > 1) {
        throw Error("its header must give 'interleave' as bsq, bil or bip.");
    }
    return layout;
}

/// GDAL knows ENVI's projections. It is shown only those lines, as the header of a single pixel.
Georeference georeferenceIn(const Header& header) {
    std::string lines;
    for (const char* key :
         {"map info", "projection info", "coordinate system string", "geo points", "rpc info"})
        if (!header.text(key).empty())
            lines += fmt::format("{} = {}\n", key, header.text(key));
    if (lines.empty())
        return {};
    lines = "ENVI\n" + lines + "samples = 1\nlines = 1\nbands = 1\ndata type = 4\n";
    const GdalErrors quiet;
    MemoryFolder folder;
    folder.add("image.hdr", lines);
    return georeferenceOf(openDataset(folder.add("image.img", "0000"), "ENVI"));
}

void describeBands(const Header& header, std::size_t count, Metadata& metadata) {
    const auto forEach = [&](const char* key, auto& items, auto set) {
        const std::vector<std::string_view> values = header.list(key);
        for (std::size_t band = 0; band < std::min(values.size(), count); ++band) {
            items.resize(count);
            set(items[band], values[band], parseNumber<double>(values[band]));
        }
    };
    forEach("band names", metadata.bands, [](Band& band, auto text, auto) { band.name = text; });
    forEach("wavelength", metadata.bands,
            [](Band& band, auto, auto number) { band.wavelength = number.value_or(0); });
    forEach("bbl", metadata.bands, [](Band& band, auto, auto number) { band.bad = number == 0; });
    forEach("data gain values", metadata.calibration,
            [](Calibration& line, auto, auto number) { line.scale = number.value_or(1); });
    forEach("data offset values", metadata.calibration,
            [](Calibration& line, auto, auto number) { line.offset = number.value_or(0); });
}

} // namespace

std::size_t enviDataSize(std::string_view headerText) {
    const Header header(headerText);
    const RawLayout layout = layoutOf(header);
    return header.number("header offset", 0) +
           layout.width * layout.height * layout.bands * layout.format.bytes;
}

Image decodeEnvi(std::string_view headerText, const std::function<std::string()>& readData) {
    const Header header(headerText);
    const RawLayout layout = layoutOf(header);
    requireWithinLimit(layout.width, layout.height, layout.bands);
    Metadata metadata{.georeference = georeferenceIn(header),
                      .noData = layout.noData,
                      .wavelengthUnit = std::string(header.text("wavelength units"))};
    describeBands(header, layout.bands, metadata);
    return withMetadata(
        {.planes = rawPlanes(bytesAt(readData(), header.number("header offset", 0)), layout)},
        std::move(metadata));
}

} // namespace evofilter::codecs

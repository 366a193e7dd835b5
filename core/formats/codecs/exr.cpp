// OpenEXR, through its own library: OpenCV needs a file on disk, and knows only R, G, B and Y.
#include "core/base/threads.h"
#include "core/formats/codecs.h"
#include "core/formats/codecs/pixels.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStdIO.h>
#include <opencv2/core.hpp>

#include <algorithm>
#include <mutex>
#include <set>

namespace evofilter::codecs {
namespace {

class MemoryStream : public Imf::IStream {
public:
    MemoryStream(std::string_view bytes, std::size_t start = 0)
        : Imf::IStream("image"), bytes_(bytes), at_(start) {}

    bool read(char* out, int count) override {
        if (at_ > bytes_.size() || static_cast<std::size_t>(count) > bytes_.size() - at_)
            throw Iex::InputExc("The file ends early.");
        at_ += bytes_.copy(out, count, at_);
        return at_ < bytes_.size();
    }
    std::uint64_t tellg() override { return at_; }
    void seekg(std::uint64_t at) override { at_ = at; }

private:
    std::string_view bytes_;
    std::size_t at_;
};

/// How many threads of the library's own pool a file may use.
int threads() {
    static std::once_flag started;
    std::call_once(started, [] { Imf::setGlobalThreadCount(allowedThreads()); });
    return Imf::globalThreadCount();
}

cv::Size checkedSize(const Imf::Header& header) {
    const Imath::Box2i& window = header.dataWindow();
    const auto side = [](std::int64_t first, std::int64_t last) {
        return std::max<std::int64_t>(0, last - first + 1);
    };
    const auto width = side(window.min.x, window.max.x);
    const auto height = side(window.min.y, window.max.y);
    requireWithinLimit(width, height);
    return {static_cast<int>(width), static_cast<int>(height)};
}

Imf::FrameBuffer frameOf(const std::vector<cv::Mat>& planes, const std::vector<std::string>& names,
                         const Imath::Box2i& window) {
    Imf::FrameBuffer frame;
    for (std::size_t i = 0; i < planes.size(); ++i)
        frame.insert(names[i], Imf::Slice::Make(Imf::FLOAT, planes[i].data, window, sizeof(float),
                                                planes[i].step));
    return frame;
}

/// Channels of one part of a file that make an image.
struct ExrLayer {
    std::string name{};
    int part = 0;
    std::vector<std::string> channels{};
    /// 2 for colour, 1 for grey and 0 for other bands. The highest is read by default.
    int rank = 0;
    bool alpha = false;
};

/// Of the channels with one prefix: their colour or else their grey, with their alpha, and then
/// each other channel. Failing both, all of them as bands.
void addLayer(const std::string& prefix, std::vector<std::string> rest, const std::string& name,
              int part, std::vector<ExrLayer>& layers) {
    const auto has = [&](char letter) { return std::ranges::count(rest, prefix + letter) > 0; };
    const bool colour = has('R') && has('G') && has('B');
    if (!colour && (!has('Y') || has('X'))) {
        layers.push_back({name.empty() ? rest.front() : name, part, rest});
        return;
    }
    const std::string letters = colour ? "RGB" : "Y";
    ExrLayer layer{name.empty() ? letters : name, part, {}, colour ? 2 : 1, has('A')};
    for (const char letter : layer.alpha ? letters + 'A' : letters)
        std::erase(rest, layer.channels.emplace_back(prefix + letter));
    layers.push_back(layer);
    for (const std::string& channel : rest)
        layers.push_back({channel, part, {channel}});
}

void addLayers(const Imf::Header& header, int part, std::vector<ExrLayer>& layers) {
    std::map<std::string, std::vector<std::string>> byPrefix;
    for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
        const std::string name = channel.name();
        byPrefix[name.substr(0, name.rfind('.') + 1)].push_back(name);
    }
    const std::string partName = header.hasName() ? header.name() : "";
    for (const auto& [prefix, channels] : byPrefix)
        addLayer(prefix, channels, prefix.empty() ? partName : prefix.substr(0, prefix.size() - 1),
                 part, layers);
}

/// Luma with subsampled chroma, which only the library's simpler interface turns into colour.
Image readLumaChroma(std::string_view bytes, cv::Size size) {
    MemoryStream stream(bytes);
    Imf::RgbaInputFile file(stream, threads());
    const Imath::Box2i window = file.dataWindow();
    cv::Mat pixels(size, CV_16FC4);
    file.setFrameBuffer(Imf::ComputeBasePointer(pixels.ptr<Imf::Rgba>(), window), 1, size.width);
    file.readPixels(window.min.y, window.max.y);
    pixels.convertTo(pixels, CV_32F);
    Image image = deinterleaved(pixels);
    if ((file.channels() & Imf::WRITE_A) == 0)
        image.alpha.release();
    return image;
}

Image readLayer(std::string_view bytes, std::string_view wanted) {
    // Opening a file takes memory for each of its rows, so its first header is read apart.
    MemoryStream start(bytes, 8);
    Imf::Header first;
    int version = 2;
    first.readFrom(start, version);
    checkedSize(first);

    MemoryStream stream(bytes);
    Imf::MultiPartInputFile file(stream, threads());
    std::vector<ExrLayer> layers;
    for (int part = 0; part < file.parts(); ++part)
        addLayers(file.header(part), part, layers);
    if (layers.empty())
        refuseAsDamaged();
    std::ranges::stable_sort(layers, std::greater(), &ExrLayer::rank);
    const bool subsampled = first.channels().findChannel("RY") != nullptr;
    std::vector<Part> parts;
    for (const ExrLayer& layer : std::span(layers).first(subsampled ? 1 : layers.size()))
        parts.push_back({layer.name});
    Metadata metadata{.premultiplied = true};
    const ExrLayer& layer = layers[choosePart(parts, wanted, "layers", metadata)];
    const Imf::Header& header = file.header(layer.part);
    if (header.hasType() && header.type().starts_with("deep"))
        throw Error("it is a deep EXR, with many samples in a pixel. Flatten it first.");

    const cv::Size size = checkedSize(header);
    Image image;
    if (subsampled) {
        image = readLumaChroma(bytes, checkedSize(first));
    } else {
        requireWithinLimit(size.width, size.height, layer.channels.size());
        image.planes =
            allocatePlanes(size, Depth::Float32, static_cast<int>(layer.channels.size()));
        Imf::InputPart part(file, layer.part);
        part.setFrameBuffer(frameOf(image.planes, layer.channels, header.dataWindow()));
        part.readPixels(header.dataWindow().min.y, header.dataWindow().max.y);
        if (layer.alpha)
            separateAlpha(image);
        for (const std::string& name :
             std::span(layer.channels).first(layer.rank > 0 ? 0 : image.channels()))
            metadata.bands.push_back({name});
    }
    return withContext(withMetadata(std::move(image), std::move(metadata)), {.exrHeader = header});
}

/// With all that the input's header says of the picture, and nothing of how that file was stored.
Imf::Header headerFor(const Image& image) {
    constexpr std::array ofTheFile{"channels", "compression", "lineOrder", "tiles",   "type",
                                   "name",     "chunkCount",  "version",   "preview", "multiView"};
    Imf::Header header(image.size().width, image.size().height);
    header.zipCompressionLevel() = 1;
    if (const auto* given = std::any_cast<Imf::Header>(&contextOf(image).exrHeader)) {
        for (auto entry = given->begin(); entry != given->end(); ++entry)
            if (std::ranges::count(ofTheFile, std::string_view(entry.name())) == 0)
                header.insert(entry.name(), entry.attribute());
        Imath::Box2i& window = header.dataWindow();
        window.min += Imath::V2i(metadataOf(image).origin.x, metadataOf(image).origin.y);
        window.max = window.min + Imath::V2i(image.size().width - 1, image.size().height - 1);
    }
    return header;
}

/// Bands keep their names if these tell them apart.
std::vector<std::string> channelNames(const Image& image) {
    std::vector<std::string> names;
    for (const Band& band : metadataOf(image).bands)
        names.push_back(band.name);
    std::set distinct(names.begin(), names.end());
    distinct.insert({"", "A"});
    if (std::ssize(distinct) == image.channels() + 2 && !metadataOf(image).rgb)
        return names;
    if (!image.multiband())
        return image.channels() == 1 ? std::vector<std::string>{"Y"}
                                     : std::vector<std::string>{"R", "G", "B"};
    names.clear();
    for (int band = 1; band <= image.channels(); ++band)
        names.push_back(fmt::format("band{:03}", band));
    return names;
}

} // namespace

Image decodeExr(std::string_view bytes, std::string_view part) {
    try {
        return readLayer(bytes, part);
    } catch (const Iex::BaseExc&) {
        refuseAsDamaged();
    }
}

Encoded encodeExr(const Image& image) {
    std::vector<std::string> names = channelNames(image);
    std::vector<cv::Mat> channels = planesAndAlpha(image);
    if (!image.alpha.empty()) {
        names.emplace_back("A");
        cv::Mat cover = image.alpha.clone();
        if (metadataOf(image).premultiplied)
            cover.setTo(1, image.alpha == 0);
        for (cv::Mat& plane : std::span(channels).first(image.channels()))
            plane = cv::Mat(plane.mul(cover));
    }
    Imf::Header header = headerFor(image);
    for (const std::string& name : names)
        header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    Imf::StdOSStream stream;
    { // The file is complete only once it is closed.
        Imf::OutputFile file(stream, header, threads());
        file.setFrameBuffer(frameOf(channels, names, header.dataWindow()));
        file.writePixels(image.size().height);
    }
    return Encoded::from(stream.str());
}

} // namespace evofilter::codecs

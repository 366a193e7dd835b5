// OpenEXR, through its own library: OpenCV needs a file on disk, and knows only R, G, B and Y.
#include "core/base/threads.h"
#include "core/image/codecs.h"
#include "core/image/codecs/pixels.h"
#include "core/image/metadata.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStdIO.h>
#include <fmt/format.h>
#include <opencv2/core.hpp>

#include <algorithm>
#include <mutex>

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

/// Opening a file takes memory for each of its rows, so its first header is read apart.
cv::Size checkedSize(std::string_view bytes) {
    MemoryStream stream(bytes, 8);
    Imf::Header header;
    int version = 2;
    header.readFrom(stream, version);
    const Imath::Box2i window = header.dataWindow();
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

struct Choice {
    std::vector<std::string> names{};
    bool alpha = false;
    Metadata metadata{};
};

/// The first layer that has colour, or else grey, with its alpha. Otherwise all, as bands.
Choice chooseChannels(const Imf::ChannelList& channels) {
    std::vector<std::string> all;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel)
        all.emplace_back(channel.name());
    const auto has = [&](const std::string& name) { return channels.findChannel(name) != nullptr; };
    std::vector<std::string> layers{""};
    for (const std::string& name : all)
        layers.push_back(name.substr(0, name.rfind('.') + 1));

    for (const std::string_view letters : {"RGB", "Y"}) {
        for (const std::string& layer : layers) {
            Choice choice{.alpha = has(layer + 'A')};
            for (const char letter : std::string(letters) + (choice.alpha ? "A" : ""))
                choice.names.push_back(layer + letter);
            if (!std::ranges::all_of(choice.names, has))
                continue;
            if (choice.names.size() < all.size())
                choice.metadata.note = fmt::format("has {} channels, of which {} were used.",
                                                   all.size(), fmt::join(choice.names, ", "));
            return choice;
        }
    }
    Choice bands{.names = all};
    for (const std::string& name : all)
        bands.metadata.bands.push_back({.name = name});
    return bands;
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

Image readFirstPart(std::string_view bytes) {
    const cv::Size size = checkedSize(bytes);
    MemoryStream stream(bytes);
    Imf::MultiPartInputFile file(stream, threads());
    const Imf::Header& header = file.header(0);
    if (header.hasType() && header.type().starts_with("deep"))
        throw Error("it is a deep EXR, with many samples in a pixel. Flatten it first.");
    if (header.channels().findChannel("RY") != nullptr)
        return readLumaChroma(bytes, size);

    auto [names, alpha, metadata] = chooseChannels(header.channels());
    requireWithinLimit(size.width, size.height, names.size());
    Image image{.planes = allocatePlanes(size, Depth::Float32, static_cast<int>(names.size()))};
    Imf::InputPart part(file, 0);
    part.setFrameBuffer(frameOf(image.planes, names, header.dataWindow()));
    part.readPixels(header.dataWindow().min.y, header.dataWindow().max.y);
    if (alpha)
        separateAlpha(image);
    if (file.parts() > 1)
        metadata.note = firstOf(file.parts(), "parts");
    return withMetadata(std::move(image), std::move(metadata));
}

} // namespace

Image decodeExr(std::string_view bytes) {
    try {
        Image image = readFirstPart(bytes);
        if (!image.alpha.empty())
            unpremultiply(image);
        return image;
    } catch (const Iex::BaseExc&) {
        refuseAsDamaged();
    }
}

Encoded encodeExr(const Image& image, const std::string& /*extension*/) {
    using Names = std::vector<std::string>;
    Names names = image.channels() == 1 ? Names{"Y"} : Names{"R", "G", "B"};
    std::vector<cv::Mat> channels = planesAndAlpha(image);
    if (!image.alpha.empty()) {
        names.emplace_back("A");
        for (cv::Mat& plane : std::span(channels).first(image.channels()))
            plane = cv::Mat(plane.mul(image.alpha));
    }
    Imf::Header header(image.size().width, image.size().height);
    header.zipCompressionLevel() = 1;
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

// An image as a NumPy array: rows x columns, or rows x columns x channels.
#include "core/formats/codecs.h"
#include "core/formats/codecs/pixels.h"
#include "core/formats/npy.h"

#include <fmt/format.h>

namespace evofilter::codecs {

Image decodeNpy(std::string_view bytes) {
    const NpyArray array = parseNpy(bytes);
    std::vector<std::size_t> shape = array.shape;
    std::vector<std::size_t> steps = array.steps();
    if (shape.size() != 2 && shape.size() != 3)
        throw Error("its shape is ({}), and an image's is (rows, columns) or (rows, columns, "
                    "channels).",
                    fmt::join(shape, ", "));
    shape.resize(3, 1);
    steps.resize(3);

    // As PyTorch has them. The other reading would be a cube of just one or three rows.
    constexpr std::size_t leastSide = 16;
    const bool channelsFirst =
        (shape[0] == 1 || shape[0] == 3) && std::min(shape[1], shape[2]) >= leastSide;
    if (channelsFirst) {
        std::ranges::rotate(shape, shape.begin() + 1);
        std::ranges::rotate(steps, steps.begin() + 1);
    }
    Image image{.planes = rawPlanes(array.data, {.format = array.format,
                                                 .width = shape[1],
                                                 .height = shape[0],
                                                 .bands = shape[2],
                                                 .xStep = steps[1],
                                                 .yStep = steps[0],
                                                 .bandStep = steps[2]})};
    if (image.channels() == 4 && image.depth() == Depth::UInt8)
        separateAlpha(image);
    return withMetadata(std::move(image),
                        {.note = channelsFirst ? "was read as channels x rows x columns." : "",
                         .rows = RowOrder::Unstated});
}

Encoded encodeNpyImage(const Image& image) {
    const std::vector<cv::Mat> bands = planesAndAlpha(inRowOrder(image, RowOrder::Unstated));
    const std::array shape{static_cast<std::size_t>(image.size().height),
                           static_cast<std::size_t>(image.size().width), bands.size()};
    const SampleFormat format{.kind = image.depth() == Depth::Float32
                                          ? SampleFormat::Kind::Float
                                          : SampleFormat::Kind::Unsigned,
                              .bytes = static_cast<int>(bands.front().elemSize())};
    return Encoded::from(withRawSamples(
        npyHeader(std::span(shape).first(bands.size() == 1 ? 2 : 3), format), bands, format.order));
}

} // namespace evofilter::codecs

// Uncompressed samples, as NumPy, ENVI, PNM and PFM files store them.
#include "core/formats/raw_samples.h"

#include "core/formats/codecs.h"
#include "core/image/no_data.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cstring>
#include <span>

namespace evofilter {
namespace {

/// Calls `use` with a zero of the type that holds such a sample.
void withStoredType(SampleFormat format, auto use) {
    const auto bySize = [&](auto... zeros) {
        ((sizeof(zeros) == static_cast<std::size_t>(format.bytes) ? use(zeros) : void()), ...);
    };
    if (format.kind == SampleFormat::Kind::Float)
        bySize(cv::float16_t{}, float{}, double{});
    else if (format.kind == SampleFormat::Kind::Signed)
        bySize(std::int8_t{}, std::int16_t{}, std::int32_t{}, std::int64_t{});
    else
        bySize(std::uint8_t{}, std::uint16_t{}, std::uint32_t{}, std::uint64_t{});
}

template <typename Stored, typename Out>
void convertRun(std::string_view in, std::size_t step, std::endian order, std::span<Out> out) {
    const auto convert = [&](auto swapped, auto stride) {
        for (std::size_t i = 0; i < out.size(); ++i) {
            std::array<char, sizeof(Stored)> bytes{};
            std::memcpy(bytes.data(), &in[i * stride * sizeof(Stored)], sizeof(Stored));
            if constexpr (swapped)
                std::ranges::reverse(bytes);
            out[i] = static_cast<Out>(std::bit_cast<Stored>(bytes));
        }
    };
    if (order != std::endian::native)
        convert(std::true_type(), step);
    else if (step == 1) // known to the compiler, which makes a vector loop of it
        convert(std::false_type(), std::integral_constant<std::size_t, 1>());
    else
        convert(std::false_type(), step);
}

template <typename Stored>
void fillPlanes(std::string_view data, const RawLayout& layout, std::vector<cv::Mat>& planes) {
    using Out =
        std::conditional_t<std::is_unsigned_v<Stored> && sizeof(Stored) <= 2, Stored, float>;
    // All bands of a row at a time, so that an interleaved file is read from the cache.
    tbb::parallel_for(std::size_t{0}, layout.height, [&](std::size_t y) {
        constexpr bool wide =
            std::numeric_limits<Stored>::digits > std::numeric_limits<float>::digits;
        std::vector<double> exact(wide && layout.noData ? layout.width : 0);
        for (std::size_t band = 0; band < layout.bands; ++band) {
            const std::string_view row =
                data.substr((y * layout.yStep + band * layout.bandStep) * sizeof(Stored));
            const std::span out(planes[band].ptr<Out>(static_cast<int>(y)), layout.width);
            if (exact.empty()) {
                convertRun<Stored>(row, layout.xStep, layout.format.order, out);
            } else if constexpr (wide) {
                convertRun<Stored>(row, layout.xStep, layout.format.order, std::span(exact));
                std::ranges::transform(exact, out.begin(), [&](double sample) {
                    return narrowed(sample, *layout.noData);
                });
            }
        }
    });
}

} // namespace

Depth SampleFormat::depth() const {
    if (kind > Kind::Unsigned || bytes > 2)
        return Depth::Float32;
    return bytes == 1 ? Depth::UInt8 : Depth::UInt16;
}

std::vector<double> rawValues(std::string_view data, SampleFormat format) {
    std::vector<double> values(data.size() / format.bytes);
    withStoredType(format, [&]<typename Stored>(Stored) {
        convertRun<Stored>(data, 1, format.order, std::span(values));
    });
    return values;
}

std::vector<cv::Mat> rawPlanes(std::string_view data, const RawLayout& layout) {
    codecs::requireWithinLimit(layout.width, layout.height, layout.bands);
    if (data.size() < layout.width * layout.height * layout.bands * layout.format.bytes)
        codecs::refuseAsDamaged();
    std::vector<cv::Mat> planes =
        allocatePlanes({static_cast<int>(layout.width), static_cast<int>(layout.height)},
                       layout.format.depth(), static_cast<int>(layout.bands));
    withStoredType(layout.format,
                   [&]<typename Stored>(Stored) { fillPlanes<Stored>(data, layout, planes); });
    if (layout.format.kind == SampleFormat::Kind::Bool)
        for (cv::Mat& plane : planes)
            plane.setTo(nominalScale(Depth::UInt8), plane);
    return planes;
}

std::string withRawSamples(std::string header, const std::vector<cv::Mat>& planes,
                           std::endian order) {
    const cv::Mat& first = planes.front();
    const std::size_t start = header.size();
    const std::size_t pitch = first.cols * planes.size() * first.elemSize();
    header.resize(start + first.rows * pitch);
    withSampleType(depthOf(first), [&]<typename Sample>(Sample) {
        tbb::parallel_for(0, first.rows, [&](int y) {
            for (std::size_t band = 0; band < planes.size(); ++band) {
                char* out = &header[start + y * pitch + band * sizeof(Sample)];
                for (const Sample sample : std::span(planes[band].ptr<Sample>(y), first.cols)) {
                    auto bytes = std::bit_cast<std::array<char, sizeof(Sample)>>(sample);
                    if (order != std::endian::native)
                        std::ranges::reverse(bytes);
                    std::memcpy(out, bytes.data(), sizeof(Sample));
                    out += planes.size() * sizeof(Sample);
                }
            }
        });
    });
    return header;
}

} // namespace evofilter

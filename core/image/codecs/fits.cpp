// Reads FITS, through CFITSIO itself: GDAL's driver cannot read from memory.
#include "core/image/codecs.h"
#include "core/image/codecs/pixels.h"
#include "core/image/metadata.h"

#include <fitsio.h>
#include <opencv2/core.hpp>

#include <algorithm>
#include <mutex>
#include <utility>

namespace evofilter::codecs {
namespace {

/// CFITSIO only ever sees these bytes, since it would take a file's name for a URL or a command.
class FitsFile {
public:
    explicit FitsFile(std::string_view bytes) : length_(bytes.size()) {
        // Many writers leave out the padding of the last block, which CFITSIO insists on.
        constexpr std::size_t block = 2880;
        bytes_.reserve(size_ = (length_ + block - 1) / block * block);
        bytes_.assign(bytes).resize(size_);
        memory_ = bytes_.data();
        int status = 0;
        if (fits_open_memfile(&file_, "image", READONLY, &memory_, &size_, 0, nullptr, &status) !=
            0)
            refuseAsDamaged();
    }
    FitsFile(const FitsFile&) = delete;
    FitsFile& operator=(const FitsFile&) = delete;
    ~FitsFile() { attempt(ffclos); }

    /// Returns CFITSIO's status.
    int attempt(auto function, auto... arguments) const {
        int status = 0;
        function(file_, arguments..., &status);
        return status;
    }

    void call(auto function, auto... arguments) const {
        if (attempt(function, arguments...) != 0)
            refuseAsDamaged();
    }

    [[nodiscard]] std::optional<double> number(const char* key) const {
        double value = 0;
        return attempt(fits_read_key, TDOUBLE, key, &value, nullptr) == 0 ? std::optional(value)
                                                                          : std::nullopt;
    }

    [[nodiscard]] std::string text(const char* key) const {
        std::array<char, FLEN_VALUE> value{};
        attempt(fits_read_key, TSTRING, key, value.data(), nullptr);
        return value.data();
    }

    /// Of the current unit, starting with the width. Empty if it is no image.
    [[nodiscard]] std::vector<LONGLONG> axes() const {
        int type = 0;
        int count = 0;
        call(fits_get_hdu_type, &type);
        if (type == IMAGE_HDU)
            call(fits_get_img_dim, &count);
        if (count < 2)
            return {};
        std::vector<LONGLONG> sides(count);
        call(fits_get_img_sizell, count, sides.data());
        return std::ranges::min(sides) > 0 ? sides : std::vector<LONGLONG>();
    }

    void requireUnitWhole() const {
        LONGLONG start = 0;
        call(fits_get_hduaddrll, nullptr, &start, nullptr);
        const auto count = static_cast<int>(number("NAXIS").value_or(0));
        double samples = count > 0 ? 1 : 0;
        for (int axis = 1; axis <= count; ++axis)
            samples *= number(fmt::format("NAXIS{}", axis).c_str()).value_or(0);
        const double bytes =
            (samples + number("PCOUNT").value_or(0)) * std::abs(number("BITPIX").value_or(8)) / 8;
        if (static_cast<double>(start) + bytes > static_cast<double>(length_))
            refuseAsDamaged();
    }

private:
    /// Not every build of CFITSIO is safe for threads.
    static inline std::mutex mutex;
    std::scoped_lock<std::mutex> lock_{mutex};
    std::size_t length_;
    std::string bytes_;
    /// CFITSIO keeps the addresses of these two.
    void* memory_ = nullptr;
    std::size_t size_ = 0;
    fitsfile* file_ = nullptr;
};

/// All further axes count as bands.
int checkedBands(const std::vector<LONGLONG>& axes) {
    std::uint64_t bands = 1;
    requireWithinLimit(axes[0], axes[1]);
    for (const LONGLONG side : std::span(axes).subspan(2)) {
        requireWithinLimit(1, 1, side);
        requireWithinLimit(axes[0], axes[1], bands *= side);
    }
    return static_cast<int>(bands);
}

/// The numbers of the units that hold images, counted from 1.
std::vector<int> imageUnits(const FitsFile& file) {
    std::vector<int> units;
    int status = 0;
    for (int unit = 1; status == 0; status = file.attempt(fits_movabs_hdu, ++unit, nullptr)) {
        if (const std::vector<LONGLONG> axes = file.axes(); !axes.empty()) {
            if (units.empty())
                checkedBands(axes);
            units.push_back(unit);
        }
        file.requireUnitWhole();
    }
    if (units.empty() && status == END_OF_FILE)
        throw Error("it holds no image, only tables or single rows.");
    if (units.empty())
        refuseAsDamaged();
    return units;
}

Image readUnit(const FitsFile& file, Metadata metadata) {
    int stored = 0;
    int meant = 0;
    file.call(fits_get_img_type, &stored);
    file.call(fits_get_img_equivtype, &meant);
    Depth depth = Depth::Float32;
    if (meant == BYTE_IMG || meant == USHORT_IMG)
        depth = meant == BYTE_IMG ? Depth::UInt8 : Depth::UInt16;
    // CFITSIO can put NaN for the blanks among integers; with floats it would also alter
    // infinities.
    float unknown = depth == Depth::Float32 && stored > 0 ? std::nanf("") : 0;
    if (const auto blank = file.number("BLANK"); blank && depth != Depth::Float32)
        metadata.noData =
            *blank * file.number("BSCALE").value_or(1) + file.number("BZERO").value_or(0);

    const std::vector<LONGLONG> axes = file.axes();
    const cv::Size size(static_cast<int>(axes[0]), static_cast<int>(axes[1]));
    Image image{.planes = allocatePlanes(size, depth, checkedBands(axes))};
    const int type = std::array{TBYTE, TUSHORT, TFLOAT}[static_cast<std::size_t>(depth)];
    for (LONGLONG first = 1; cv::Mat & plane : image.planes) {
        int anyBlank = 0;
        file.call(fits_read_img, type, std::exchange(first, first + size.area()), size.area(),
                  &unknown, plane.data, &anyBlank);
        if (file.text("ROWORDER") != "TOP-DOWN")
            cv::flip(plane, plane, 0);
    }
    return withMetadata(std::move(image), std::move(metadata));
}

} // namespace

Image decodeFits(std::string_view bytes) {
    const FitsFile file(bytes);
    const std::vector<int> units = imageUnits(file);
    file.call(fits_movabs_hdu, units.front(), nullptr);
    return readUnit(file, {.note = firstOf(units.size(), "images")});
}

} // namespace evofilter::codecs

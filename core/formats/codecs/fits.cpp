// FITS, through CFITSIO itself: GDAL's driver cannot work in memory.
#include "core/base/text.h"
#include "core/formats/bytes.h"
#include "core/formats/codecs/gdal.h"
#include "core/formats/codecs/pixels.h"

#include <fitsio.h>
#include <opencv2/core.hpp>

#include <algorithm>
#include <mutex>
#include <set>
#include <utility>

namespace evofilter::codecs {
namespace {

constexpr std::size_t block = 2880;
constexpr std::size_t cardLength = 80;
/// For each depth.
constexpr std::array sampleTypes{TBYTE, TUSHORT, TFLOAT};

/// CFITSIO only ever sees these bytes, since it would take a file's name for a URL or a command.
class FitsFile {
public:
    explicit FitsFile(std::string_view bytes) : length_(bytes.size()) {
        // Many writers leave out the padding of the last block, which CFITSIO insists on.
        bytes_.reserve(size_ = (length_ + block - 1) / block * block);
        bytes_.assign(bytes).resize(size_);
        memory_ = bytes_.data();
        int status = 0;
        if (fits_open_memfile(&file_, "image", READONLY, &memory_, &size_, 0, nullptr, &status) !=
            0)
            refuseAsDamaged();
    }
    /// A new one, of at most this size.
    explicit FitsFile(std::size_t size)
        : length_(size), bytes_(size, '\0'), memory_(bytes_.data()), size_(size) {
        if (int status = 0; fits_create_memfile(&file_, &memory_, &size_, 0, nullptr, &status) != 0)
            throw std::bad_alloc();
    }
    FitsFile(const FitsFile&) = delete;
    FitsFile& operator=(const FitsFile&) = delete;
    ~FitsFile() { attempt(ffclos); }

    /// Closes a new file, and gives its bytes.
    std::string finish() {
        LONGLONG end = 0;
        call(fits_flush_file);
        call(fits_get_hduaddrll, nullptr, nullptr, &end);
        attempt(ffclos);
        file_ = nullptr;
        bytes_.resize(end);
        return std::move(bytes_);
    }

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

    /// Of the current unit, as they would be in a plain image, without those on its storage.
    [[nodiscard]] std::vector<std::string> cards() const {
        constexpr std::array dropped{TYP_STRUC_KEY, TYP_CMPRS_KEY, TYP_SCAL_KEY,  TYP_NULL_KEY,
                                     TYP_RANG_KEY,  TYP_UNIT_KEY,  TYP_HDUID_KEY, TYP_CKSUM_KEY};
        char* header = nullptr;
        int count = 0;
        call(fits_convert_hdr2str, 0, nullptr, 0, &header, &count);
        const std::unique_ptr<char, decltype(&std::free)> owner(header, std::free);
        std::vector<std::string> kept;
        for (std::string_view rest = header; !rest.empty(); rest = bytesAt(rest, cardLength))
            if (std::string card(rest.substr(0, cardLength));
                std::ranges::count(dropped, fits_get_keyclass(card.data())) == 0 &&
                !trimmed(card).empty())
                kept.push_back(card);
        return kept;
    }

    /// Many tools change an image and its header, and leave the old sums in place. So they count
    /// only if CHECKSUM does not show that the header has changed since DATASUM was written.
    void requireChecksums() const {
        const auto stated = parseNumber<unsigned long>(trimmed(text("DATASUM")));
        const bool hasOverall = !text("CHECKSUM").empty();
        if (!stated && !hasOverall)
            return;
        constexpr unsigned long modulus = 0xFFFFFFFF;
        unsigned long data = 0;
        unsigned long unit = 0;
        call(fits_get_chksum, &data, &unit);
        const bool stale = stated && hasOverall && (unit + modulus - data + *stated) % modulus != 0;
        if (!stale && (stated ? *stated != data : unit % modulus != 0))
            throw Error("it is damaged: its checksum does not match. If it was changed on purpose, "
                        "renew or remove its CHECKSUM and DATASUM.");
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

/// The units that hold images. Their aliases are their numbers, counted from 0.
std::vector<Part> imageUnits(const FitsFile& file) {
    std::vector<Part> units;
    int status = 0;
    for (int unit = 1; status == 0; status = file.attempt(fits_movabs_hdu, ++unit, nullptr)) {
        if (const std::vector<LONGLONG> axes = file.axes(); !axes.empty()) {
            if (units.empty())
                checkedBands(axes);
            Part part{file.text("EXTNAME"), std::to_string(unit - 1)};
            if (const auto version = file.number("EXTVER"); version && !part.name.empty())
                part.name += fmt::format(",{}", *version);
            if (part.name.empty() || std::ranges::count(units, part.name, &Part::name) > 0)
                part.name = part.alias;
            units.push_back(part);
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
    // CFITSIO puts NaN for blanks only if asked to. Plain floats need no such help, which would
    // alter their infinities.
    const bool hasBlanks = stored > 0 || file.text("ZIMAGE") == "T";
    float unknown = depth == Depth::Float32 && hasBlanks ? std::nanf("") : 0;
    if (file.text("ROWORDER") != "TOP-DOWN")
        metadata.rows = RowOrder::BottomUp;
    if (const auto blank = file.number("BLANK") ? file.number("BLANK") : file.number("ZBLANK");
        blank && depth != Depth::Float32)
        metadata.noData =
            *blank * file.number("BSCALE").value_or(1) + file.number("BZERO").value_or(0);

    const std::vector<LONGLONG> axes = file.axes();
    const cv::Size size(static_cast<int>(axes[0]), static_cast<int>(axes[1]));
    Image image{.planes = allocatePlanes(size, depth, checkedBands(axes))};
    const int type = sampleTypes[static_cast<std::size_t>(depth)];
    for (LONGLONG first = 1; cv::Mat & plane : image.planes) {
        int anyBlank = 0;
        file.call(fits_read_img, type, std::exchange(first, first + size.area()), size.area(),
                  &unknown, plane.data, &anyBlank);
        if (metadata.rows == RowOrder::BottomUp)
            cv::flip(plane, plane, 0);
    }
    if (const std::string unit = file.text("BUNIT"); !unit.empty())
        metadata.calibration.assign(image.planes.size(), {.unit = unit});
    return withMetadata(std::move(image), std::move(metadata));
}

/// An extension also takes what a primary header without an image says, such as the exposure.
void inherit(const FitsFile& file, std::vector<std::string>& cards) {
    const auto keyOf = [](const std::string& card) { return card.substr(0, card.find('=')); };
    std::set<std::string> own;
    std::ranges::transform(cards, std::inserter(own, own.end()), keyOf);
    file.call(fits_movabs_hdu, 1, nullptr);
    bool wanted = false;
    for (const std::string& card : file.axes().empty() ? file.cards() : std::vector<std::string>())
        if (wanted = card.starts_with("CONTINUE") ? wanted : !own.contains(keyOf(card)); wanted)
            cards.push_back(card);
}

/// Sky coordinates count from a pixel, which a crop moves.
void writeCards(const FitsFile& file, const Image& image) {
    const Context& context = contextOf(image);
    cv::Point shift = metadataOf(image).origin;
    if (!context.fitsAxes.empty() && metadataOf(image).rows == RowOrder::BottomUp)
        shift.y = static_cast<int>(context.fitsAxes[1]) - shift.y - image.size().height;
    for (const std::string& card : context.fitsCards) {
        file.attempt(fits_write_record, card.c_str());
        const std::string key(trimmed(card.substr(0, card.find('='))));
        for (const auto& [name, pixels] : {std::pair{"CRPIX1", shift.x}, {"CRPIX2", shift.y}})
            if (pixels != 0 && key.starts_with(name))
                file.call(fits_update_key_dbl, key.c_str(),
                          file.number(key.c_str()).value_or(0) - pixels, -15, nullptr);
    }
    if (const auto& lines = metadataOf(image).calibration; !lines.empty())
        file.attempt(fits_write_key_str, "BUNIT", lines.front().unit.c_str(), nullptr);
    if (const auto& noData = metadataOf(image).noData; noData && image.depth() != Depth::Float32)
        file.call(fits_write_key_lng, "BLANK",
                  std::lround(*noData) - (image.depth() == Depth::UInt16 ? 32768 : 0), nullptr);
}

} // namespace

Image decodeFits(std::string_view bytes, std::string_view part) {
    if (bytes.starts_with("\x1F\x8B")) { // gzip, which ends in the size of what it holds
        const std::string plain =
            inflated(bytes, integerAt(bytes, bytes.size() - 4, 4, std::endian::little));
        if (!plain.starts_with("SIMPLE"))
            throw Error("it is packed with gzip, and only FITS is read that way. Unpack it first.");
        return decodeFits(plain, part);
    }
    const FitsFile file(bytes);
    const std::vector<Part> units = imageUnits(file);
    Metadata metadata;
    const Part& chosen = units[choosePart(units, part, "images", metadata)];
    file.call(fits_movabs_hdu, std::stoi(chosen.alias) + 1, nullptr);
    file.requireChecksums();
    Image image = readUnit(file, std::move(metadata));
    const std::vector<LONGLONG> axes = file.axes();
    Context context{.fitsCards = file.cards(), .fitsAxes = {axes.begin(), axes.end()}};
    inherit(file, context.fitsCards);
    return withContext(std::move(image), std::move(context));
}

Encoded encodeFits(const Image& image) {
    const Context& context = contextOf(image);
    // Further axes stay as they were, even those of length 1, since the coordinates count them.
    std::vector<LONGLONG> axes(context.fitsAxes.begin(), context.fitsAxes.end());
    if (axes.empty() || checkedBands(axes) != image.channels())
        axes.assign(image.channels() > 1 ? 3 : 2, image.channels());
    axes[0] = image.size().width;
    axes[1] = image.size().height;
    const LONGLONG area = image.size().area();
    FitsFile file(4 * block + context.fitsCards.size() * cardLength +
                  area * image.channels() * image.planes.front().elemSize());
    const auto depth = static_cast<std::size_t>(image.depth());
    file.call(fits_create_imgll, std::array{BYTE_IMG, USHORT_IMG, FLOAT_IMG}[depth],
              static_cast<int>(axes.size()), axes.data());
    writeCards(file, image);
    const bool turned =
        metadataOf(image).rows != RowOrder::Unstated && file.text("ROWORDER") != "TOP-DOWN";
    for (LONGLONG first = 1; const cv::Mat& plane : image.planes) {
        cv::Mat rows = plane.clone();
        if (turned)
            cv::flip(rows, rows, 0);
        file.call(fits_write_img, sampleTypes[depth], std::exchange(first, first + area), area,
                  rows.data);
    }
    return Encoded::from(file.finish());
}

} // namespace evofilter::codecs

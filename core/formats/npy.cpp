// NumPy's .npy file: one array of numbers.
#include "core/formats/npy.h"

#include "core/base/text.h"
#include "core/formats/bytes.h"
#include "core/formats/codecs.h"

#include <fmt/format.h>

namespace evofilter {
namespace {

using codecs::refuseAsDamaged;

/// In the order of SampleFormat::Kind.
constexpr std::string_view kindLetters = "buif";
constexpr std::size_t versionAt = npySignature.size();
constexpr std::size_t lengthAt = versionAt + 2;

/// The header is a Python dictionary. Returns all that follows a key's colon.
std::string_view entry(std::string_view header, std::string_view key) {
    const std::size_t colon = header.find(':', header.find(key));
    if (colon == std::string_view::npos)
        refuseAsDamaged();
    return trimmed(header.substr(colon + 1));
}

/// From a quoted type such as '<f4'.
SampleFormat parseFormat(std::string_view text) {
    if (text.starts_with('['))
        throw Error("it holds records, not an array of plain numbers.");
    const std::string_view type = bytesAt(text, 1, text.find_first_of("'\"", 1) - 1);
    if (type.size() < 2 || type.find_first_of("<>|=") != 0)
        refuseAsDamaged();
    if (type[1] == 'c')
        throw Error("its samples are complex numbers.");
    const std::size_t kind = kindLetters.find(type[1]);
    const unsigned bytes = parseNumber<unsigned>(type.substr(2)).value_or(0);
    if (kind == std::string_view::npos || !std::has_single_bit(bytes) ||
        bytes > (type[1] == 'b' ? 1 : 8) || (type[1] == 'f' && bytes == 1))
        throw Error("its samples are not booleans, integers or floats of up to 64 bits.");
    return {.kind = static_cast<SampleFormat::Kind>(kind),
            .bytes = static_cast<int>(bytes),
            .order = type[0] == '>' ? std::endian::big : std::endian::little};
}

/// From a tuple such as (3, 4) or (5,).
std::vector<std::size_t> parseShape(std::string_view text) {
    constexpr std::size_t mostAxes = 64; // as in NumPy
    if (!text.starts_with('(') || text.find(')') == std::string_view::npos)
        refuseAsDamaged();
    std::vector<std::size_t> shape;
    for (text = text.substr(1, text.find(')') - 1); !trimmed(text).empty();) {
        const std::string_view item = text.substr(0, text.find(','));
        const auto length = parseNumber<std::size_t>(trimmed(item));
        if (!length || shape.size() == mostAxes)
            refuseAsDamaged();
        shape.push_back(*length);
        text = bytesAt(text, item.size() + 1);
    }
    return shape;
}

} // namespace

std::vector<std::size_t> NpyArray::steps() const {
    std::vector<std::size_t> steps(shape.size());
    for (std::size_t i = 0, step = 1; i < shape.size(); ++i) {
        const std::size_t axis = fortranOrder ? i : shape.size() - 1 - i;
        steps[axis] = step;
        step *= shape[axis];
    }
    return steps;
}

std::vector<double> NpyArray::values() const {
    const std::vector<double> stored = rawValues(data, format);
    const std::vector<std::size_t> step = steps();
    std::vector<double> ordered(stored.size());
    for (std::size_t i = 0; i < ordered.size(); ++i) {
        std::size_t at = 0;
        for (std::size_t axis = shape.size(), rest = i; axis-- > 0; rest /= shape[axis])
            at += rest % shape[axis] * step[axis];
        ordered[i] = stored[at];
    }
    return ordered;
}

NpyArray parseNpy(std::string_view bytes) {
    if (!bytes.starts_with(npySignature))
        throw Error("it is not a NumPy .npy file.");
    const auto version = integerAt(bytes, versionAt, 1, std::endian::little);
    if (version > 3)
        throw Error("it is a .npy file of version {}, and only 1 to 3 can be read.", version);
    const std::size_t lengthBytes = version == 1 ? 2 : 4;
    const std::size_t length = integerAt(bytes, lengthAt, lengthBytes, std::endian::little);
    const std::string_view header = bytesAt(bytes, lengthAt + lengthBytes, length);
    const std::string_view rest = bytesAt(bytes, lengthAt + lengthBytes + length);
    const std::string_view order = entry(header, "fortran_order");
    if (!order.starts_with("True") && !order.starts_with("False"))
        refuseAsDamaged();

    NpyArray array{.shape = parseShape(entry(header, "shape")),
                   .format = parseFormat(entry(header, "descr")),
                   .fortranOrder = order.starts_with("True")};
    std::size_t size = array.format.bytes;
    for (const std::size_t side : array.shape) {
        if (side == 0)
            throw Error("its array is empty.");
        if (side > rest.size() / size)
            refuseAsDamaged();
        size *= side;
    }
    if (size > rest.size())
        refuseAsDamaged();
    array.data = rest.substr(0, size);
    return array;
}

std::string npyHeader(std::span<const std::size_t> shape, SampleFormat format) {
    constexpr std::size_t alignment = 64;
    constexpr std::size_t textAt = lengthAt + 2;
    std::string text = fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': ({}{})}}",
                                   format.order == std::endian::big ? '>' : '<',
                                   kindLetters[static_cast<std::size_t>(format.kind)], format.bytes,
                                   fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
    text.append(alignment - 1 - (textAt + text.size()) % alignment, ' ') += '\n';
    return std::string(npySignature) + '\1' + '\0' + static_cast<char>(text.size() % 256) +
           static_cast<char>(text.size() / 256) + text;
}

std::string encodeNpy(std::span<const std::size_t> shape, std::span<const double> values) {
    return npyHeader(shape, {SampleFormat::Kind::Float, sizeof(double), std::endian::native})
        .append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
}

} // namespace evofilter

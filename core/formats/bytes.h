// The integers in a file's header. Reading them never leaves the file.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace evofilter {

/// Like substr, but empty beyond the end.
constexpr std::string_view bytesAt(std::string_view bytes, std::size_t offset,
                                   std::size_t count = std::string_view::npos) {
    return bytes.substr(std::min(offset, bytes.size()), count);
}

/// An unsigned integer of `count` bytes; 0 beyond the end.
constexpr std::uint64_t integerAt(std::string_view bytes, std::size_t offset, std::size_t count,
                                  std::endian order) {
    const std::string_view digits = bytesAt(bytes, offset, count);
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < count && digits.size() == count; ++i)
        value = value << 8 |
                static_cast<std::uint8_t>(digits[order == std::endian::big ? i : count - 1 - i]);
    return value;
}

inline std::string bytesOf(std::uint64_t value, std::size_t count, std::endian order) {
    std::string bytes(count, '\0');
    for (std::size_t i = 0; i < count; ++i)
        bytes[order == std::endian::big ? count - 1 - i : i] = static_cast<char>(value >> 8 * i);
    return bytes;
}

} // namespace evofilter

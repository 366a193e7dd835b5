// NumPy's .npy file: one array of numbers. An Error here gives only the cause, as the end of a
// sentence such as "it is damaged or cut short."; the caller names the file.
#pragma once

#include "core/formats/raw_samples.h"

#include <span>
#include <string>

namespace evofilter {

inline constexpr std::string_view npySignature = "\x93NUMPY";

/// An array as it lies in a file's bytes.
struct NpyArray {
    std::vector<std::size_t> shape{};
    SampleFormat format{};
    /// Whether the first index runs fastest in `data`, and not the last.
    bool fortranOrder = false;
    /// Exactly the samples that the shape calls for.
    std::string_view data{};

    /// How many samples apart the neighbours along each axis lie in `data`.
    [[nodiscard]] std::vector<std::size_t> steps() const;
    /// With the last index running fastest, whatever the file's order.
    [[nodiscard]] std::vector<double> values() const;
};

/// Takes no memory for the samples, so that the caller can check the shape first.
NpyArray parseNpy(std::string_view bytes);

/// All of a file but its samples, which must follow with the last index running fastest.
std::string npyHeader(std::span<const std::size_t> shape, SampleFormat format);

/// A whole file of 64-bit floats.
std::string encodeNpy(std::span<const std::size_t> shape, std::span<const double> values);

} // namespace evofilter

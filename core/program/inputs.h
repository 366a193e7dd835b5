// The planes that a program can read: the pixels, and statistics of the windows around them.
#pragma once

#include "core/base/array_of.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace evofilter {

enum class Statistic : std::uint8_t {
    /// The channel that is being computed; luma where colour becomes grey.
    Value,
    Red,
    Green,
    Blue,
    /// The output of the filter's masks, not clamped.
    Linear,
    /// A derived channel.
    Channel,
    Mean,
    Median,
    Min,
    Max,
    Deviation,
    /// Sobel's gradients, scaled to a slope for each pixel.
    GradientX,
    GradientY,
};

struct Input {
    std::string_view name;
    Statistic statistic = Statistic::Value;
    /// Of its window.
    int side = 1;
    /// Which derived channel, from 0.
    int channel = 0;

    [[nodiscard]] constexpr bool isPixel() const { return statistic <= Statistic::Blue; }
    /// How far from the output's pixel a program may read it.
    [[nodiscard]] constexpr int reach() const { return isPixel() ? 3 : 1; }
};

/// Those that any image has.
inline constexpr auto imageInputs = [] {
    using enum Statistic;
    return arrayOf<Input>({
        {"p", Value},           {"red", Red},           {"green", Green},
        {"blue", Blue},         {"linear", Linear},     {"mean3", Mean, 3},
        {"mean5", Mean, 5},     {"mean7", Mean, 7},     {"median3", Median, 3},
        {"median5", Median, 5}, {"median7", Median, 7}, {"min3", Min, 3},
        {"min5", Min, 5},       {"min7", Min, 7},       {"max3", Max, 3},
        {"max5", Max, 5},       {"max7", Max, 7},       {"dev3", Deviation, 3},
        {"dev5", Deviation, 5}, {"dev7", Deviation, 7}, {"dx3", GradientX, 3},
        {"dx5", GradientX, 5},  {"dx7", GradientX, 7},  {"dy3", GradientY, 3},
        {"dy5", GradientY, 5},  {"dy7", GradientY, 7},
    });
}();

/// Programs can read so many of a filter's derived channels, as c1, c2 and so on.
inline constexpr int channelInputs = 96;
inline constexpr int inputCount = imageInputs.size() + channelInputs;

inline constexpr auto channelInputNames = [] {
    std::array<std::array<char, 4>, channelInputs> names{};
    for (int number = 1; number <= channelInputs; ++number) {
        const auto digit = [](int value) { return static_cast<char>('0' + value); };
        names[number - 1] = number < 10
                                ? std::array<char, 4>{'c', digit(number)}
                                : std::array<char, 4>{'c', digit(number / 10), digit(number % 10)};
    }
    return names;
}();

inline constexpr auto inputTable = [] {
    std::array<Input, inputCount> table;
    auto* next = std::ranges::copy(imageInputs, table.begin()).out;
    for (int channel = 0; channel < channelInputs; ++channel)
        *next++ = {channelInputNames[channel].data(), Statistic::Channel, 1, channel};
    return table;
}();

/// Its place in the table, where it must be.
constexpr int inputIndex(Statistic statistic, int side = 1) {
    int index = 0;
    while (inputTable.at(index).statistic != statistic || inputTable.at(index).side != side)
        ++index;
    return index;
}

} // namespace evofilter

// What each pixel adds to its superpixel's cues, written once for the host and GPU threads. It is
// all in whole numbers, so the sums are the same in any order and on any engine.
#pragma once

#include "core/image/plane_view.h"

#include <cstdint>

namespace evofilter {

/// 8-bit planes of a photo, and the number of each pixel's superpixel.
struct CueInputs {
    /// The texture's filter bank runs on luma at full, half and quarter size.
    static constexpr int octaves = 3;

    PlaneView colours[3];
    PlaneView lumas[octaves];
    /// In rows of the photo's width.
    const int* superpixels = nullptr;
    int count = 0;
};

/// The places of a superpixel's sums.
namespace cue_sum {
inline constexpr int area = 0;
/// x, y, x x and y y.
inline constexpr int place = 1;
/// Red, green, blue, luma squared and saturation.
inline constexpr int colour = place + 4;
/// For each octave, the magnitudes of four directions' edges and of the Laplacian.
inline constexpr int texture = colour + 5;
inline constexpr int bankFilters = 5;
/// The pixels on long lines that are level, upright, rising or falling.
inline constexpr int lines = texture + CueInputs::octaves * bankFilters;
/// For slanted lines a x + b y = c: a a, a b, b b, a c and b c, which say where they meet.
inline constexpr int vanishing = lines + 4;
inline constexpr int count = vanishing + 5;
} // namespace cue_sum

using CueSums = std::int64_t[cue_sum::count];

namespace pixel_cues {

EVOFILTER_PORTABLE int larger(int a, int b) {
    return a > b ? a : b;
}

EVOFILTER_PORTABLE int smaller(int a, int b) {
    return a < b ? a : b;
}

EVOFILTER_PORTABLE int magnitude(int value) {
    return larger(value, -value);
}

/// The 3 x 3 pixels around one, with the edge repeated.
struct Around {
    EVOFILTER_PORTABLE Around(const PlaneView& plane, int x, int y) {
        EVOFILTER_UNROLL
        for (int row = 0; row < 3; ++row) {
            const auto* samples =
                plane.row<std::uint8_t>(smaller(larger(y + row - 1, 0), plane.height - 1));
            EVOFILTER_UNROLL
            for (int column = 0; column < 3; ++column)
                at[row][column] = samples[smaller(larger(x + column - 1, 0), plane.width - 1)];
        }
    }

    [[nodiscard]] EVOFILTER_PORTABLE int across() const {
        return at[0][2] + 2 * at[1][2] + at[2][2] - at[0][0] - 2 * at[1][0] - at[2][0];
    }
    [[nodiscard]] EVOFILTER_PORTABLE int down() const {
        return at[2][0] + 2 * at[2][1] + at[2][2] - at[0][0] - 2 * at[0][1] - at[0][2];
    }

    int at[3][3];
};

EVOFILTER_PORTABLE void addTexture(const Around& around, std::int64_t* sums) {
    const auto& at = around.at;
    sums[0] += magnitude(around.across());
    sums[1] += magnitude(around.down());
    sums[2] += magnitude(around.across() + around.down());
    sums[3] += magnitude(around.across() - around.down());
    sums[4] += magnitude(at[0][1] + at[1][0] + at[1][2] + at[2][1] - 4 * at[1][1]);
}

/// A pixel is on a long line if its edge goes on, within 18 degrees, for 8 pixels either way.
EVOFILTER_PORTABLE void addLine(const PlaneView& luma, int x, int y, int a, int b, CueSums& sums) {
    constexpr int faintest = 24;
    const int strength = larger(magnitude(a), magnitude(b));
    if (strength < faintest)
        return;
    constexpr int unit = 16;
    a = a * unit / strength;
    b = b * unit / strength;
    for (int step = -8; step <= 8; step += step == -4 ? 8 : 4) {
        const Around there(luma, x - b * step / unit, y + a * step / unit);
        const int along = a * there.across() + b * there.down();
        if (along < unit * faintest / 2 ||
            3 * magnitude(a * there.down() - b * there.across()) > along)
            return;
    }
    const bool level = magnitude(a) <= 2;
    const bool upright = magnitude(b) <= 4;
    const int slanted = level || upright ? 0 : 1;
    sums[cue_sum::lines] += level ? 1 : 0;
    sums[cue_sum::lines + 1] += upright ? 1 : 0;
    sums[cue_sum::lines + 2] += a * b > 0 ? slanted : 0;
    sums[cue_sum::lines + 3] += a * b < 0 ? slanted : 0;
    const int c = a * x + b * y;
    const int terms[] = {a * a, a * b, b * b, a * c, b * c};
    EVOFILTER_UNROLL
    for (int i = 0; i < 5; ++i)
        sums[cue_sum::vanishing + i] += slanted * terms[i];
}

EVOFILTER_PORTABLE void addPixel(const CueInputs& inputs, int x, int y, CueSums& sums) {
    const int red = inputs.colours[0].row<std::uint8_t>(y)[x];
    const int green = inputs.colours[1].row<std::uint8_t>(y)[x];
    const int blue = inputs.colours[2].row<std::uint8_t>(y)[x];
    const int brightest = larger(red, larger(green, blue));
    const Around around(inputs.lumas[0], x, y);
    const int terms[] = {1,
                         x,
                         y,
                         x * x,
                         y * y,
                         red,
                         green,
                         blue,
                         around.at[1][1] * around.at[1][1],
                         255 * (brightest - smaller(red, smaller(green, blue))) / (brightest + 8)};
    EVOFILTER_UNROLL
    for (int i = 0; i < cue_sum::texture; ++i)
        sums[i] += terms[i];
    addTexture(around, sums + cue_sum::texture);
    EVOFILTER_UNROLL
    for (int octave = 1; octave < CueInputs::octaves; ++octave)
        addTexture({inputs.lumas[octave], x >> octave, y >> octave},
                   sums + cue_sum::texture + octave * cue_sum::bankFilters);
    addLine(inputs.lumas[0], x, y, around.across(), around.down(), sums);
}

} // namespace pixel_cues

/// Calls `add(superpixel, sums)` for each run of one superpixel in a part of a row.
template <typename Add>
EVOFILTER_PORTABLE void sumCueRuns(const CueInputs& inputs, int y, int first, int end,
                                   const Add& add) {
    const int* numbers = inputs.superpixels + y * inputs.lumas[0].width;
    for (int x = first; x < end;) {
        const int superpixel = numbers[x];
        CueSums sums = {};
        for (; x < end && numbers[x] == superpixel; ++x)
            pixel_cues::addPixel(inputs, x, y, sums);
        add(superpixel, sums);
    }
}

} // namespace evofilter

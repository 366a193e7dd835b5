// The colours and names that classes are shown with, and label maps in those colours.
#include "ui/scenes/class_looks.h"

#include "core/image/label_map.h"
#include "ui/support/text.h"

#include <QColor>
#include <QObject>

#include <opencv2/imgproc.hpp>

namespace evofilter::ui {
namespace {

/// None is grey, so that each shows over a grey image. Painted classes start at 1.
constexpr auto handy = std::to_array<unsigned>({0x5b5fd6, 0xffb000, 0x1f9bff, 0x22c477, 0xf0509b,
                                                0xf2ea3a, 0x9d5cff, 0xff5a36, 0x2fdde0, 0x9a6632});

unsigned paletteColour(std::size_t index) {
    constexpr int goldenAngle = 137;
    if (index < handy.size())
        return handy[index];
    return QColor::fromHsl(static_cast<int>(index * goldenAngle % 360), 200,
                           index % 2 == 0 ? 90 : 175)
               .rgb() &
           RGB_MASK;
}

std::optional<unsigned> ownColour(const Label& label) {
    constexpr float darkestSeen = 64;
    const auto [lowest, highest] = std::ranges::minmax(label.samples);
    if (label.isGrey() || lowest < 0 || highest < darkestSeen || highest > 255)
        return std::nullopt;
    const auto [red, green, blue] = label.samples;
    return qRgb(cvRound(red), cvRound(green), cvRound(blue)) & RGB_MASK;
}

} // namespace

ClassLooks looksFor(std::span<const Label> labels, std::span<const ClassLook> chosen) {
    ClassLooks looks;
    const auto taken = [&](unsigned colour) {
        return std::ranges::count(looks, colour, &ClassLook::colour) +
                   std::ranges::count(chosen, colour, &ClassLook::colour) >
               0;
    };
    for (const Label& label : labels) {
        if (const auto look = std::ranges::find(chosen, label, &ClassLook::label);
            look != chosen.end()) {
            looks.push_back(*look);
            continue;
        }
        // Starting from its value, a class keeps its colour while others come and go.
        auto index = static_cast<std::size_t>(std::fmod(std::abs(label.samples[0]), handy.size()));
        while (taken(paletteColour(index)))
            ++index;
        looks.push_back({label, ownColour(label).value_or(paletteColour(index))});
    }
    return looks;
}

std::vector<Label> labelsOf(std::span<const ClassLook> looks) {
    std::vector<Label> labels;
    std::ranges::transform(looks, std::back_inserter(labels), &ClassLook::label);
    return labels;
}

QString className(const ClassLook& look) {
    if (!look.name.empty())
        return toQt(look.name);
    const QString value = toQt(formatLabel(look.label));
    return look.label.isGrey() ? QObject::tr("class %1").arg(value) : value;
}

cv::Mat renderClasses(const cv::Mat& numbers, std::span<const ClassLook> looks, cv::Size size) {
    std::array<cv::Vec4b, 256> table{};
    for (std::size_t number = 0; number < std::min<std::size_t>(looks.size(), noClass); ++number) {
        const QRgb colour = looks[number].colour;
        table[number] = cv::Vec4i(qRed(colour), qGreen(colour), qBlue(colour), 255);
    }
    cv::Mat picture(numbers.size(), CV_8UC4);
    for (int y = 0; y < numbers.rows; ++y)
        std::transform(numbers.ptr(y), numbers.ptr(y) + numbers.cols, picture.ptr<cv::Vec4b>(y),
                       [&](std::uint8_t number) { return table[number]; });
    if (size != picture.size()) {
        cv::resize(picture, picture, size, 0, 0, cv::INTER_AREA);
        cv::cvtColor(picture, picture, cv::COLOR_mRGBA2RGBA);
    }
    return picture;
}

cv::Mat renderLabels(const Image& map, std::span<const ClassLook> looks, cv::Size size) {
    return renderClasses(classNumbers(map, labelsOf(looks)), looks, size);
}

} // namespace evofilter::ui

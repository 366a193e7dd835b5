// Outdoor scenes with their surface layout.
#include "core/examples/streets.h"

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

namespace evofilter {
namespace {

const cv::Size size(480, 360);
const cv::Scalar support(60, 180, 75);
const cv::Scalar vertical(220, 70, 60);
const cv::Scalar sky(70, 130, 230);

/// Places are metres from the camera: to the right, above the ground, and ahead.
class Street {
public:
    explicit Street(int seed) : random_(0x9e3779b97f4a7c15U * (seed + 1)) {
        vanishing_.x = between(0.35, 0.65) * size.width;
        vanishing_.y = between(0.42, 0.6) * size.height;
    }

    ImagePair draw(int seed) {
        paintSky();
        paintGround();
        for (int ahead = 70; ahead > 5; ahead -= 8) {
            for (const int side : {-1, 1}) {
                if (const double kind = between(0, 1); kind < 0.55)
                    paintHouse(side, ahead);
                else if (kind < 0.85)
                    paintTree(side, ahead);
            }
        }
        photo_ = photo_ * between(0.75, 1.1) + mottling(size, 3);
        cv::GaussianBlur(photo_, photo_, {}, 0.6);
        ImagePair pair{{.name = fmt::format("street {}", seed)},
                       {.name = fmt::format("layout {}", seed)}};
        cv::split(cv::Mat3b(photo_), pair.source.planes);
        cv::split(labels_, pair.target.planes);
        return pair;
    }

private:
    double between(double low, double high) { return random_.uniform(low, high); }

    cv::Scalar near(const cv::Scalar& colour, double spread) {
        cv::Scalar result = colour * between(0.7, 1.2);
        for (int channel = 0; channel < 3; ++channel)
            result[channel] += between(-spread, spread);
        return result;
    }

    /// Grey noise with so many cells.
    cv::Mat3f mottling(cv::Size cells, double deviation) {
        cv::Mat1f noise(cells);
        random_.fill(noise, cv::RNG::NORMAL, 0, deviation);
        cv::resize(noise, noise, size, 0, 0, cv::INTER_CUBIC);
        cv::Mat3f grey;
        cv::cvtColor(noise, grey, cv::COLOR_GRAY2RGB);
        return grey;
    }

    [[nodiscard]] cv::Point seen(cv::Point3d place) const {
        constexpr double focal = 380;
        constexpr double eyeHeight = 1.6;
        return vanishing_ + cv::Point2d(place.x, eyeHeight - place.y) * (focal / place.z);
    }

    /// The parallelogram that two edges span from a corner.
    void paintFace(cv::Point3d corner, cv::Point3d one, cv::Point3d other, const cv::Scalar& colour,
                   const cv::Scalar& label) {
        const std::vector outline{seen(corner), seen(corner + one), seen(corner + one + other),
                                  seen(corner + other)};
        cv::fillConvexPoly(photo_, outline, colour);
        cv::fillConvexPoly(labels_, outline, label);
    }

    void paintSky() {
        const double overcast = between(0, 1);
        const cv::Scalar zenith =
            cv::Scalar(80, 135, 220) * (1 - overcast) + cv::Scalar(175, 180, 190) * overcast;
        for (int y = 0; y < size.height; ++y) {
            const double haze = std::min(1.0, y / vanishing_.y);
            photo_.row(y) = zenith * (1 - haze) + cv::Scalar(215, 222, 232) * haze;
        }
        photo_ += cv::max(mottling({7, 12}, 22), 0);
        labels_ = sky;
    }

    void paintGround() {
        const cv::Range rows(static_cast<int>(vanishing_.y), size.height);
        photo_.rowRange(rows) =
            near(between(0, 1) < 0.5 ? cv::Scalar(95, 130, 65) : cv::Scalar(150, 140, 125), 10);
        labels_.rowRange(rows) = support;
        const cv::Point3d onward(0, 0, 300);
        paintFace({-4, 0, 2}, {8, 0, 0}, onward, near({105, 105, 110}, 4), support);
        for (int ahead = 3; ahead < 60; ahead += 5)
            paintFace({-0.1, 0, 1.0 * ahead}, {0.2, 0, 0}, {0, 0, 2}, {225, 225, 215}, support);
        photo_.rowRange(rows) += mottling({30, 120}, 5).rowRange(rows);
    }

    void paintHouse(int side, double ahead) {
        const std::array walls{cv::Scalar(165, 95, 75), cv::Scalar(200, 190, 165),
                               cv::Scalar(125, 125, 130), cv::Scalar(150, 175, 205)};
        const cv::Scalar wall = near(walls.at(random_.uniform(0, 4)), 12);
        const cv::Point3d corner(side * between(6, 9), 0, ahead);
        const int storeys = random_.uniform(1, 5);
        const cv::Point3d up(0, 3 * storeys + 0.5, 0);
        // The side that faces the camera, and the one along the street.
        for (const auto& [edge, shade] :
             {std::pair(cv::Point3d(7 * side, 0, 0), 1.0), std::pair(cv::Point3d(0, 0, 7), 0.75)}) {
            paintFace(corner, edge, up, wall * shade, vertical);
            for (int window = 0; window < 3 * storeys; ++window) {
                const int storey = window / 3;
                paintFace(corner + edge * (0.1 + 0.3 * (window % 3)) +
                              cv::Point3d(0, 1 + 3 * storey, 0),
                          edge * 0.17, {0, 1.4, 0}, near({60, 75, 95}, 8), vertical);
            }
        }
    }

    void paintTree(int side, double ahead) {
        const cv::Point3d foot(side * between(5, 7), 0, ahead);
        paintFace(foot, {0.35, 0, 0}, {0, 3.5, 0}, near({80, 60, 45}, 5), vertical);
        const cv::Scalar leaves = near({65, 110, 50}, 10);
        const int radius = std::max(1, seen(foot + cv::Point3d(0.3, 0, 0)).x - seen(foot).x);
        for (int tuft = 0; tuft < 250; ++tuft) {
            const cv::Point centre =
                seen(foot + cv::Point3d{random_.gaussian(0.8), 4.5 + random_.gaussian(0.9), 0});
            cv::circle(photo_, centre, radius, near(leaves, 6), cv::FILLED);
            cv::circle(labels_, centre, radius, vertical, cv::FILLED);
        }
    }

    cv::RNG random_;
    cv::Point2d vanishing_;
    cv::Mat photo_ = cv::Mat(size, CV_32FC3);
    cv::Mat labels_ = cv::Mat(size, CV_8UC3);
};

} // namespace

ImagePair drawStreet(int seed) {
    return Street(seed).draw(seed);
}

} // namespace evofilter

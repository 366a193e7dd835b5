// The textbook SSIM from OpenCV's Gaussian blur in double precision, as the judge of ours.
#pragma once

#include <opencv2/imgproc.hpp>

namespace evofilter::test {

/// For CV_64F planes. It is 1 in the rim of 5 pixels, where no whole window fits.
inline cv::Mat ssimMap(const cv::Mat& x, const cv::Mat& y, double range) {
    const auto mean = [](const cv::Mat& values) {
        cv::Mat blurred;
        cv::GaussianBlur(values, blurred, {11, 11}, 1.5);
        return blurred;
    };
    const double c1 = std::pow(0.01 * range, 2);
    const double c2 = std::pow(0.03 * range, 2);
    const cv::Mat meanX = mean(x);
    const cv::Mat meanY = mean(y);
    const cv::Mat product = meanX.mul(meanY);
    const cv::Mat squares = meanX.mul(meanX) + meanY.mul(meanY);
    const cv::Mat covariance = mean(x.mul(y)) - product;
    const cv::Mat variances = mean(x.mul(x) + y.mul(y)) - squares;
    const cv::Mat ssim =
        (2 * product + c1).mul(2 * covariance + c2) / (squares + c1).mul(variances + c2);

    cv::Mat map = cv::Mat::ones(x.size(), CV_64F);
    const cv::Rect inside(5, 5, x.cols - 10, x.rows - 10);
    ssim(inside).copyTo(map(inside));
    return map;
}

} // namespace evofilter::test

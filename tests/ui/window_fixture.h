// A window on the CPU engine, and a pair of files that a known mask relates.
#pragma once

#include "core/cpu/cpu_engine.h"
#include "tests/ui/window_driver.h"
#include "ui/mask/heat_map.h"

#include <QTemporaryDir>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

namespace evofilter::test {

inline OpenedEngine openCpu(const EngineSettings& /*settings*/) {
    return {.engine = makeCpuEngine()};
}

class WindowFixture : public WindowDriver {
public:
    static constexpr double bias = 12;
    /// Asymmetric, so that a flip would show.
    const cv::Matx33d mask{0.1, -0.3, 0.0, 0.25, 0.8, -0.15, 0.05, 0.3, -0.1};

    explicit WindowFixture(EngineOpener opener = openCpu, int type = CV_8UC1)
        : WindowDriver(std::move(opener)) {
        const double white = nominalScale(depthOf(cv::Mat(1, 1, type)));
        const QString extension = CV_MAT_DEPTH(type) == CV_32F ? ".pfm" : ".png";
        source.create(81, 112, type);
        cv::RNG(7).fill(source, cv::RNG::UNIFORM, 0, white);
        cv::filter2D(source, target, -1, mask, {-1, -1}, bias * white / 255);
        sourceFile = write("source" + extension, source);
        targetFile = write("target" + extension, target);
    }

    [[nodiscard]] QString path(const QString& name) const { return folder_.filePath(name); }

    QString write(const QString& name, const cv::Mat& pixels) const {
        cv::imwrite(path(name).toStdString(), pixels);
        return path(name);
    }

    void loadPair() {
        drop("source", {sourceFile, targetFile});
        settle();
    }

    void trainAtFullSpeed() {
        if (!button("fullSpeed").isChecked())
            click("fullSpeed");
        click("train");
        settle();
    }

    /// Starts a run that goes on until it is stopped.
    void trainEndlessly() {
        set("patience", "0");
        set("generations", "2000000000");
        click("train");
        waitUntil([this] { return phase() == ui::Phase::Evolving && generation() >= 2; });
    }

    const Image& image(ui::Role role) { return workspace().pair().image(role); }
    const Mask& shownMask() { return find<ui::HeatMap>().shownMask(); }

    /// The largest difference of a weight from the true one.
    [[nodiscard]] double distanceFromTruth(const Mask& learned) const {
        const int margin = (learned.size.width - mask.cols) / 2;
        cv::Mat truth;
        cv::copyMakeBorder(mask, truth, margin, margin, margin, margin, cv::BORDER_CONSTANT);
        return cv::norm(truth.reshape(1, 1), learned.weights, cv::NORM_INF);
    }

    cv::Mat source;
    cv::Mat target;
    QString sourceFile;
    QString targetFile;

private:
    QTemporaryDir folder_;
};

inline bool samePixels(const cv::Mat& a, const cv::Mat& b) {
    return a.size() == b.size() && a.type() == b.type() && cv::norm(a, b, cv::NORM_INF) == 0;
}

/// The largest difference of a red, green or blue of two pictures.
inline int difference(const QImage& a, const QImage& b) {
    int largest = a.size() == b.size() ? 0 : 255;
    for (int y = 0; y < a.height() && largest < 255; ++y)
        for (int x = 0; x < a.width(); ++x)
            for (const int shift : {0, 8, 16})
                largest = std::max(largest, std::abs(qBlue(a.pixel(x, y) >> shift) -
                                                     qBlue(b.pixel(x, y) >> shift)));
    return largest;
}

/// A failure shows the text.
#define VERIFY_CONTAINS(text, part) QVERIFY2((text).contains(part), qPrintable(text))

} // namespace evofilter::test

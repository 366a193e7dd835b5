// The key to a signed colour scale: a small bar between its two limits.
#pragma once

#include <QWidget>

#include <opencv2/core/matx.hpp>

namespace evofilter::ui {

class ColourBar : public QWidget {
public:
    /// `colour` takes values from -1 to 1.
    explicit ColourBar(cv::Vec3b (*colour)(double));

    /// The bar is hidden while the limit is 0.
    void setLimit(double limit);

    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    cv::Vec3b (*colour_)(double);
    QString limit_;
};

inline QColor toQColor(const cv::Vec3b& rgb) {
    return {rgb[0], rgb[1], rgb[2]};
}

} // namespace evofilter::ui

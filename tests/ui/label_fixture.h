// A window that is ready to paint labels.
#pragma once

#include "tests/ui/project_fixture.h"

namespace evofilter::test {

/// A source that is dark on the left and bright on the right.
class LabelFixture : public ProjectFixture {
public:
    static constexpr QPoint left{20, 40};
    static constexpr QPoint right{90, 40};

    LabelFixture() {
        source /= 4;
        source.colRange(56, source.cols) += 160;
        sourceFile = write("halves.png", source);
        drop("source", {sourceFile});
        settle();
        click("learnLabels");
        set("generations", "5");
        settle();
    }

    ui::Labelling& labelling() { return workspace().labelling(); }

    QPoint placeOf(const QString& paneName, QPoint pixel) {
        return pane(paneName).view().toView().map(QPointF(pixel) + QPointF(0.5, 0.5)).toPoint();
    }

    /// Downwards, through the pixel.
    void paint(QPoint pixel, const QString& paneName = "source") {
        QWidget* view = &pane(paneName).view();
        const QPoint end = placeOf(paneName, pixel + QPoint(0, 20));
        QTest::mousePress(view, Qt::LeftButton, {}, placeOf(paneName, pixel - QPoint(0, 20)));
        QTest::mouseMove(view, end);
        QTest::mouseRelease(view, Qt::LeftButton, {}, end);
        settle();
    }

    void paintBothAndTrain() {
        paint(left);
        press("2");
        paint(right);
        trainAtFullSpeed();
    }

    /// -1 where there is no label.
    int labelAt(QPoint pixel) {
        const Image& map = image(ui::Role::Target);
        const cv::Point place(pixel.x(), pixel.y());
        return !map.alpha.empty() && map.alpha.at<uchar>(place) == 0
                   ? -1
                   : map.planes[0].at<uchar>(place);
    }

    QRgb overlayAt(const QString& paneName, QPoint pixel) {
        return pane(paneName).view().overlay().pixel(pixel);
    }
    QRgb colourOf(int index) { return QColor(labelling().classes().at(index).colour).rgb(); }
};

} // namespace evofilter::test

// Looking at the images: zoom and pan, values, comparisons, display ranges and regions.
#include "tests/support/suites.h"
#include "tests/ui/window_fixture.h"
#include "ui/images/image_grid.h"
#include "ui/settings/settings_form.h"

#include <QPushButton>

namespace evofilter::test {
namespace {

using ui::Role;

class ImagesFixture : public WindowFixture {
public:
    explicit ImagesFixture(int type = CV_8UC1) : WindowFixture(openCpu, type) { loadPair(); }

    ui::ImageView& view(const QString& name) { return pane(name).view(); }
    ui::ZoomModel& zoom() { return find<ui::ImageGrid>().zoom(); }

    /// Where the middle of a pixel is shown.
    QPoint placeOf(const QString& name, QPoint pixel) {
        return view(name).toView().map(QPointF(pixel) + QPointF(0.5, 0.5)).toPoint();
    }
    QImage shot(const QString& name) {
        settle();
        return view(name).grab().toImage();
    }
    int greyAt(const QString& name, QPoint pixel) {
        const QImage all = shot(name);
        return qGray(all.pixel(placeOf(name, pixel) * all.devicePixelRatio()));
    }

    /// Shows the source plus a constant as the output.
    void showOffset(double offset) {
        const ValueRange range = nominalRange(image(Role::Source).depth());
        workspace().editFilter(
            {.masks = {{.weights = {1}, .bias = offset}}, .source = range, .target = range});
        settle();
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(&window(), key, modifiers);
        settle();
    }
    void hover(const QString& name, QPoint place) {
        QMouseEvent move(QEvent::MouseMove, place, place, Qt::NoButton, {}, {});
        QApplication::sendEvent(&view(name), &move);
        settle();
    }
    void scroll(const QString& name, QPoint place, int notches) {
        QWheelEvent wheel(place, place, {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&view(name), &wheel);
        settle();
    }
    void drag(const QString& name, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {}) {
        QTest::mousePress(&view(name), Qt::LeftButton, modifiers, from);
        QTest::mouseMove(&view(name), to);
        QTest::mouseRelease(&view(name), Qt::LeftButton, modifiers, to);
        QEvent leave(QEvent::Leave);
        QApplication::sendEvent(&view(name), &leave);
        settle();
    }
    void dragOver(QRect pixels, Qt::KeyboardModifiers modifiers = {}) {
        drag("target", placeOf("target", pixels.topLeft()), placeOf("target", pixels.bottomRight()),
             modifiers);
    }

    /// Types into the form behind the Range button, and returns the line below its fields.
    QString setRange(const QString& field, const QString& value) {
        QMenu* menu = button("displayRange").defaultAction()->menu();
        menu->popup(window().pos());
        set(field, value);
        settle();
        return label("rangeHint");
    }

    const cv::Mat& weights() { return workspace().pair().current().pair().weight; }
};

} // namespace

class ImagesTest : public QObject {
    Q_OBJECT

private slots:
    void zoomIsAboutThePointerSharedAndKeptThroughUpdates() {
        ImagesFixture app;
        const double fit = app.zoom().scale();
        const QPoint place = app.placeOf("source", {40, 30});
        app.scroll("source", place, 4);
        QCOMPARE(app.zoom().scale(), 4 * fit);
        QCOMPARE(app.view("source").pixelAt(place), QPoint(40, 30));
        const QPoint before = app.placeOf("source", {40, 30});
        app.drag("target", {100, 100}, {130, 80});
        QCOMPARE_LE((app.placeOf("source", {40, 30}) - before - QPoint(30, -20)).manhattanLength(),
                    1);

        const QPointF centre = app.zoom().centre();
        app.trainAtFullSpeed();
        app.loadPair();
        app.showOffset(0);
        QCOMPARE(app.zoom().scale(), 4 * fit);
        QCOMPARE(app.zoom().centre(), centre);
        QCOMPARE(app.greyAt("output", {40, 30}), app.source.at<uchar>(30, 40));
        QCOMPARE(app.greyAt("target", {40, 30}), app.target.at<uchar>(30, 40));

        QTest::keyClick(&app.view("error"), Qt::Key_Right);
        QCOMPARE_GT(app.zoom().centre().x(), centre.x());
        app.drag("source", {5, 5}, {9000, 9000});
        QCOMPARE(app.view("source").pixelAt({1, 1}), QPoint(0, 0));
    }

    void actualSizeIsPixelForPixelAndFitFollowsTheWindow() {
        ImagesFixture app;
        app.press(Qt::Key_1, Qt::ControlModifier);
        QCOMPARE(app.label("zoomPercent"), "100%");
        const QImage shot = app.shot("source");
        const QPoint corner =
            (app.view("source").toView().map(QPointF()) * shot.devicePixelRatio()).toPoint();
        QCOMPARE(difference(shot.copy({corner, QSize(112, 81)}), app.picture("source")), 0);
        app.press(Qt::Key_Plus, Qt::ControlModifier);
        QCOMPARE(app.label("zoomPercent"), "200%");

        app.click("fitImages");
        const double small = app.zoom().scale();
        app.window().resize(1700, 1100);
        waitUntil([&] { return app.zoom().scale() > small; });
        QVERIFY(app.zoom().visible().adjusted(-0.01, -0.01, 0.01, 0.01).contains({0, 0, 112, 81}));
    }

    void magnifiedPixelsAreCrispAndThenShowTheirValues() {
        ImagesFixture app;
        const auto greysInPixel = [&] {
            const QImage shot = app.shot("source");
            const QRectF cell = app.view("source").toView().mapRect(QRectF(56, 40, 1, 1));
            const double ratio = shot.devicePixelRatio();
            const QRect inner = QRectF(cell.topLeft() * ratio, cell.size() * ratio).toRect();
            QSet<int> greys;
            for (int y = inner.top() + 1; y < inner.bottom(); ++y)
                for (int x = inner.left() + 1; x < inner.right(); ++x)
                    greys.insert(qGray(shot.pixel(x, y)));
            return greys;
        };
        app.zoom().setScale(16);
        QCOMPARE(greysInPixel(), QSet<int>{app.source.at<uchar>(40, 56)});
        app.zoom().setScale(64);
        QCOMPARE_GT(greysInPixel().size(), 1);
    }

    void valuesUnderThePointerAreThoseOfAllPanes() {
        ImagesFixture app(CV_16UC1);
        app.source.at<ushort>(30, 40) = 1000;
        app.target.at<ushort>(30, 40) = 50000;
        app.drop("source", {app.write("s.png", app.source), app.write("t.png", app.target)});
        app.settle();
        app.hover("target", app.placeOf("target", {40, 30}));
        QCOMPARE(app.label("readings"), "x 40, y 30  ·  source 1000  ·  target 50000");
        app.showOffset(7);
        VERIFY_CONTAINS(app.label("readings"), "output 1007  ·  error −48993");
        QCOMPARE(app.view("error").reading(), "−48993");
        app.hover("target", app.placeOf("target", {-2, -2}));
        QCOMPARE(app.label("readings"), "");
    }

    void flipLastsWhileItsKeyIsHeld() {
        ImagesFixture app;
        app.showOffset(0);
        const QImage output = app.picture("output");
        const QImage target = app.picture("target");
        QTest::keyPress(&app.window(), Qt::Key_X);
        QCOMPARE(app.picture("output"), target);
        QCOMPARE(app.picture("target"), output);
        QTest::keyRelease(&app.window(), Qt::Key_X);
        QCOMPARE(app.picture("output"), output);
    }

    void splitHasADividerToDrag() {
        ImagesFixture app;
        app.showOffset(0);
        app.click("split");
        QCOMPARE(app.greyAt("output", {30, 40}), app.source.at<uchar>(40, 30));
        QCOMPARE(app.greyAt("output", {80, 40}), app.target.at<uchar>(40, 80));
        app.drag("output", app.view("output").rect().center(), app.placeOf("output", {95, 40}));
        QCOMPARE(app.greyAt("output", {80, 40}), app.source.at<uchar>(40, 80));
        QCOMPARE(app.greyAt("output", {105, 40}), app.target.at<uchar>(40, 105));
    }

    void anyPaneFillsTheWindowAndGivesItBack() {
        ImagesFixture app;
        app.showOffset(0);
        const QSize before = app.view("error").size();
        for (const QString name : {"source", "target", "output", "error"}) {
            app.click(name + "PaneFill");
            waitUntil([&] { return app.view(name).width() > 1350; });
            QCOMPARE_GT(app.view(name).height(), 600);
            QVERIFY(!app.find<ui::SettingsForm>().isVisible());
            app.press(Qt::Key_F);
            waitUntil([&] { return app.view("error").size() == before; });
        }
        QTest::mouseDClick(&app.view("output"), Qt::LeftButton);
        QVERIFY(!app.view("source").isVisible());
        app.press(Qt::Key_1);
        QVERIFY(app.view("source").isVisible() && !app.view("output").isVisible());
    }

    void errorScaleAdaptsUntilItIsSet() {
        ImagesFixture app;
        app.drop("target", {app.sourceFile});
        app.settle();
        const auto colour = [&] { return app.picture("error").pixelColor(40, 30); };
        const auto colourOf = [](double share) {
            const cv::Vec3b rgb = errorColour(share);
            return QColor(rgb[0], rgb[1], rgb[2]);
        };
        app.showOffset(-1);
        QCOMPARE(app.workspace().previewer().errorLimit(), 5);
        QCOMPARE_GT(colour().blue(), 150);
        app.showOffset(16);
        QCOMPARE(app.workspace().previewer().errorLimit(), 20);
        app.press(Qt::Key_BracketLeft);
        QCOMPARE(app.workspace().previewer().errorLimit(), 40);
        app.setRange("errorLimit", "4");
        app.showOffset(-1);
        QCOMPARE(colour(), colourOf(-0.25));
        VERIFY_CONTAINS(app.setRange("errorLimit", "-3"), "above 0");
        app.find<QAction>("automaticRanges").trigger();
        app.settle();
        QCOMPARE(app.workspace().previewer().errorLimit(), 5);
    }

    void displayRangeLeavesTheDataAlone_data() {
        QTest::addColumn<int>("type");
        QTest::newRow("16-bit") << CV_16UC1;
        QTest::newRow("float") << CV_32FC1;
    }
    void displayRangeLeavesTheDataAlone() {
        QFETCH(const int, type);
        ImagesFixture app(type);
        const double white = type == CV_16UC1 ? 65535 : 1;
        app.showOffset(0);
        app.setRange("targetWhite", QString::number(2 * white));
        cv::Mat expected;
        app.source.convertTo(expected, CV_8U, 255 / (2 * white));
        QCOMPARE(qGray(app.picture("output").pixel(9, 7)), expected.at<uchar>(7, 9));
        VERIFY_CONTAINS(app.pane("target").caption(), "shown from 0 to");
        QVERIFY(samePixels(app.image(Role::Target).planes[0], app.target));
        VERIFY_CONTAINS(app.setRange("targetBlack", "x"), "two numbers");

        app.zoom().setScale(256);
        const cv::Rect seen = ui::toRect(app.zoom().visible().toAlignedRect());
        QTest::mouseClick(&app.find<QPushButton>("stretchRanges"), Qt::LeftButton);
        DisplayRange used;
        cv::minMaxLoc(app.source(seen), &used.black, &used.white);
        QVERIFY(app.workspace().pair().range(Role::Source) == used);
    }

    void regionsBecomeTheWeightsThatAreTrainedOn() {
        ImagesFixture app;
        app.target(cv::Rect(70, 0, 42, 81)) = 255;
        app.target(cv::Rect(20, 20, 10, 10)) = 0;
        app.drop("target", {app.write("spoilt.png", app.target)});
        app.settle();
        app.showOffset(0);
        app.click("trainOnRegion");
        app.dragOver({-3, -3, 63, 73});
        app.dragOver({20, 20, 10, 10}, Qt::ControlModifier);
        cv::Mat expected = cv::Mat::zeros(81, 112, CV_8U);
        expected(cv::Rect(0, 0, 60, 70)) = 255;
        expected(cv::Rect(20, 20, 10, 10)) = 0;
        QVERIFY(samePixels(app.weights(), expected));
        QCOMPARE(app.label("weightName"), "Weights: 2 regions");
        QVERIFY(!app.picture("error").isNull());
        app.set("size", "auto");
        app.trainAtFullSpeed();
        QCOMPARE_LT(app.distanceFromTruth(app.shownMask()), 0.005);

        QContextMenuEvent ask(QContextMenuEvent::Mouse, app.placeOf("source", {50, 50}), {});
        QApplication::sendEvent(&app.view("source"), &ask);
        auto& menu = app.find<QMenu>("imageMenu");
        chooseIn(menu, menu.actions()[0]);
        app.settle();
        QCOMPARE(cv::countNonZero(app.weights()), 81 * 112 - 100);
        app.find<QAction>("removeLastRegion").trigger();
        app.settle();
        QVERIFY(app.weights().empty());
    }

    void recipesBringBackAlignedPairsWithTheirRegions() {
        ImagesFixture app;
        ui::PairModel& pairs = app.workspace().pair();
        std::vector<ui::PairRecipe> recipes = pairs.recipes();
        QCOMPARE(recipes.at(0).target.path, app.targetFile);
        recipes[0].alignment = Alignment{.offset = {6, 4}};
        pairs.restore(recipes);
        app.settle();
        app.dragOver({10, 10, 20, 20}, Qt::ShiftModifier);
        recipes = pairs.recipes();
        QVERIFY(recipes[0].regions.at(0).area == cv::Rect(16, 14, 20, 20));

        pairs.removeAll();
        pairs.restore(recipes);
        app.settle();
        QVERIFY(cv::boundingRect(app.weights()) == cv::Rect(10, 10, 20, 20));
        recipes[0].source.path = app.path("gone.png");
        pairs.restore(recipes);
        app.settle();
        VERIFY_CONTAINS(app.message(), "gone.png");
        QCOMPARE(pairs.recipes().at(0).source.path, app.sourceFile);
    }

    void aLargeImageIsDrawnOnlyWhereItShowsAndEndsUpAveraged() {
        ImagesFixture app;
        cv::Mat lines = cv::Mat::zeros(2400, 3200, CV_8U);
        for (int y = 0; y < lines.rows; y += 2)
            lines.row(y) = 200;
        app.drop("source", {app.write("lines.png", lines), app.path("lines.png")});
        app.settle();
        app.showOffset(20);
        QCOMPARE_LE(std::abs(app.greyAt("source", {1600, 1200}) - 100), 20);
        QCOMPARE_LE(std::abs(app.greyAt("output", {1600, 1200}) - 120), 20);
        app.zoom().setScale(8);
        app.drag("source", {10, 10}, {5000, 4000});
        QCOMPARE_LT(app.picture("output").width(), 300);
        const QPoint pixel = app.zoom().centre().toPoint();
        QCOMPARE(app.greyAt("output", pixel), lines.at<uchar>(pixel.y(), 0) + 20);
    }
};

EVOFILTER_TEST(ImagesTest)

} // namespace evofilter::test

#include "images_test.moc"

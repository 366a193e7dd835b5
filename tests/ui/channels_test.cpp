// Looking at derived channels, keeping them for previews, and editing filters that read them.
#include "core/apply/apply.h"
#include "core/apply/channels.h"
#include "core/channels/recipe.h"
#include "tests/support/suites.h"
#include "tests/ui/project_fixture.h"
#include "ui/mask/weight_bars.h"
#include "ui/program/formula_field.h"
#include "ui/support/qt_image.h"

#include <QClipboard>
#include <QListWidget>

namespace evofilter::test {
namespace {

using ui::Role;

/// The first of so many channels is smoothed, and the rest are the image.
Filter filterOn(int channels, int side) {
    Recipe recipe;
    recipe.channels.resize(channels);
    recipe.channels[0] = recipe.append(Scales{{0}, {1}}).front();
    Filter filter{.source = nominalRange(Depth::UInt8),
                  .colour = ColourModel::Mixing,
                  .bands = channels,
                  .channels = SharedRecipe(recipe)};
    filter.masks.assign(channels, {{side, side}, std::vector<double>(side * side)});
    filter.masks[0].weights[0] = 1;
    return filter;
}

Image noise(int width, int height) {
    Image image{.planes = {cv::Mat(height, width, CV_8U)}};
    cv::RNG(3).fill(image.planes[0], cv::RNG::UNIFORM, 0, 256);
    return image;
}

} // namespace

class ChannelsTest : public QObject {
    Q_OBJECT

private slots:
    void keptChannelsGiveTheFiltersOutput_data() {
        QTest::addColumn<int>("side");
        QTest::addColumn<int>("channels");
        QTest::addColumn<cv::Rect>("region");
        QTest::addColumn<int>("step");
        QTest::newRow("a part") << 1 << 2 << cv::Rect(0, 50, 90, 70) << 1;
        QTest::newRow("a part with neighbours") << 3 << 2 << cv::Rect(0, 50, 90, 70) << 1;
        QTest::newRow("too much to keep") << 1 << 200 << cv::Rect(0, 0, 640, 400) << 2;
        QTest::newRow("a close look at that") << 3 << 200 << cv::Rect(300, 50, 90, 70) << 1;
    }
    void keptChannelsGiveTheFiltersOutput() {
        QFETCH(const int, side);
        QFETCH(const int, channels);
        QFETCH(const cv::Rect, region);
        QFETCH(const int, step);
        const Filter filter = filterOn(channels, side);
        const Image source = noise(640, 400);
        ui::ChannelCache cache;
        const auto [patch, output] =
            cache.output(filter, source, {region},
                         [](const Filter& each, const Image& input, cv::Rect part) {
                             return applyFilter(each, input, part);
                         },
                         {});
        QVERIFY((patch == Patch{region, step}));
        const Image wanted = ui::samplesOf(applyFilter(filterOn(1, side), source), patch);
        QVERIFY(cv::norm(output.planes[0], wanted.planes[0], cv::NORM_INF) < 1e-5);

        // Other masks find the same channels.
        Filter next = filter;
        next.masks[1].bias = 3;
        const Image kept = cache.channels(filter, source, {region}, {}).image;
        QVERIFY(ui::sharePixels(cache.channels(next, source, {region}, {}).image, kept));
    }

    void aChannelTakesTheSourcesPlace() {
        WindowFixture app;
        app.loadPair();
        const QImage source = app.picture("source");
        app.click("Channels");
        app.set("channels", "scales");
        auto& list = app.find<QListWidget>("channelList");
        waitUntil([&] { return list.count() > 3; });
        list.setCurrentRow(3);
        app.workspace().previewer().probe(QPoint(30, 20));
        app.settle();
        QVERIFY(list.currentItem()->text().startsWith("gradient"));
        QVERIFY(difference(app.picture("source"), source) > 50);
        const Recipe& recipe = *app.workspace().previewer().channel()->frame.channels;
        const Image channels =
            channelsOf(app.image(Role::Source), recipe, 255, {30, 20, 1, 1}, *makeCpuEngine(), {});
        QCOMPARE(app.pane("source").view().reading(),
                 ui::formatSample(channels.planes[2].at<float>(0)));

        app.click("Channels");
        app.settle();
        QCOMPARE(difference(app.picture("source"), source), 0);
    }

    void aFilterOnChannelsIsShownAndEdited() {
        ProjectFixture app;
        app.loadPair();
        app.set("channels", "scales");
        app.trainBriefly();
        const Filter trained = app.run()->filter;
        const Image output = applyFilter(trained, app.image(Role::Source));
        QVERIFY(difference(app.picture("output"),
                           ui::toQImage(renderImage(output, {0, 255}, output.size()))) <= 1);

        auto& bars = app.find<ui::WeightBars>();
        QVERIFY(bars.isVisible());
        QCOMPARE(bars.topLevelItemCount(), trained.bands);
        QCOMPARE(bars.topLevelItem(0)->text(0), "grey");
        bars.setCurrentItem(bars.topLevelItem(2));
        QTest::keyClick(&bars, Qt::Key_Return);
        auto* field = bars.findChild<QLineEdit*>();
        field->setText("1/4");
        QTest::keyClick(field, Qt::Key_Return);
        waitUntil([&] { return app.run()->edited; });
        Filter expected = trained;
        expected.masks[2].weights = {0.25};
        QVERIFY(app.run()->filter == expected);

        QGuiApplication::clipboard()->setText("[1 2 1; 2 4 2; 1 2 1] / 16");
        app.click("pasteMask");
        app.settle();
        const Filter pasted = app.run()->filter;
        QCOMPARE(pasted.masks[2].at(1, 1), 0.25);
        QCOMPARE(pasted.masks[0].at(1, 1), trained.masks[0].weights[0]);
        QVERIFY(pasted.channels == trained.channels && pasted.divisor == 0);
        QVERIFY(!bars.isVisible());

        app.press("Ctrl+Shift+F");
        app.find<ui::FormulaField>().setPlainText("c1 - c3");
        app.settle();
        VERIFY_CONTAINS(app.label("channelLegend").replace(QChar::Nbsp, ' '),
                        "c1: grey,  c3: gradient");
    }
};

EVOFILTER_TEST(ChannelsTest)

} // namespace evofilter::test

#include "channels_test.moc"

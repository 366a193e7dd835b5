// Cubes in the window: the spectrum, the virtual dimension, and the built-in example.
#include "core/formats/image_file.h"
#include "core/image/metadata.h"
#include "core/image/patch.h"
#include "tests/support/cubes.h"
#include "tests/support/suites.h"
#include "tests/ui/window_fixture.h"
#include "ui/images/image_grid.h"
#include "ui/spectral/dimension_card.h"
#include "ui/spectral/spectral_panel.h"
#include "ui/spectral/spectrum_card.h"

namespace evofilter::test {
namespace {

void openCube(WindowFixture& app, const Image& cube) {
    writeImage(app.path("cube.tif").toStdString(), cube);
    app.workspace().pair().open(ui::Role::Source, app.path("cube.tif"));
    app.settle();
}

qsizetype dimensionBy(WindowFixture& app, const QString& test) {
    const auto& card = app.find<ui::DimensionCard>();
    waitUntil([&] { return card.caption() == test; });
    return card.signalPoints().size();
}

} // namespace

class SpectralPanelTest : public QObject {
    Q_OBJECT

private slots:
    void appearsOnlyForACube() {
        WindowFixture app;
        const auto& panel = app.find<ui::SpectralPanel>();
        QVERIFY(!panel.isVisible());
        openCube(app, stripedCube(2));
        QVERIFY(panel.isVisible());
        app.loadPair();
        QVERIFY(!panel.isVisible());
    }

    void plotsTheSpectrumUnderThePointer() {
        WindowFixture app;
        const Image cube = stripedCube(4);
        Metadata metadata{.wavelengthUnit = "nm"};
        for (int band = 0; band < cube.channels(); ++band)
            metadata.bands.push_back({.wavelength = 400.0 + 10 * band});
        openCube(app, withMetadata(cube, metadata));
        const auto& card = app.find<ui::SpectrumCard>();
        app.find<ui::ImageGrid>().inspection().setPixel(QPoint(70, 9));
        QCOMPARE(card.spectrum().size(), 24);
        QCOMPARE(card.spectrum()[5], QPointF(450, cube.planes[5].at<float>(9, 70)));
        app.find<ui::ImageGrid>().inspection().setPixel(QPoint(80, 9));
        QVERIFY(card.spectrum().isEmpty());
    }

    void followsTheSettings() {
        WindowFixture app;
        Image cube = stripedCube(4);
        cube.planes[1] = 3;
        openCube(app, cube);
        QCOMPARE(dimensionBy(app, "NWHFC, false alarms 0.001"), 4);
        QCOMPARE(app.label("bandRemark"), "Left out as constant: band 2.");
        app.set("estimator", "hfc");
        QCOMPARE(dimensionBy(app, "HFC, false alarms 0.001"), 4);
        app.set("false-alarm", "0.5");
        QVERIFY(dimensionBy(app, "HFC, false alarms 0.5") > 4);
    }

    void saysWhyThereIsNoTest() {
        WindowFixture app;
        openCube(app, cropped(stripedCube(2), {0, 0, 4, 4}));
        waitUntil([&] { return app.label("bandRemark").contains("more pixels"); });
    }

    void trainsOnTheExample() {
        WindowFixture app;
        app.choose("examples", "Map materials");
        app.settle();
        app.set("generations", "3");
        app.trainAtFullSpeed();
        QVERIFY2(!app.showsProblem(), qPrintable(app.message()));
        QCOMPARE(app.workspace().shownFilter()->classes.size(), 5);
    }
};

EVOFILTER_TEST(SpectralPanelTest)

} // namespace evofilter::test

#include "spectral_panel_test.moc"

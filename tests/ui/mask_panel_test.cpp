// Inspecting and editing the mask.
#include "tests/support/suites.h"
#include "tests/ui/window_fixture.h"
#include "ui/mask/response_view.h"

#include <QClipboard>
#include <QTabBar>

namespace evofilter::test {
namespace {

class MaskFixture : public WindowFixture {
public:
    using WindowFixture::WindowFixture;

    ui::HeatMap& heatMap() { return find<ui::HeatMap>(); }

    void trainExactly() {
        loadPair();
        set("size", "3");
        set("start", "least-squares");
        trainAtFullSpeed();
    }

    void clickCell(QPoint cell) {
        QTest::mouseClick(&heatMap(), Qt::LeftButton, {}, heatMap().cellRect(cell).center());
    }

    /// Each key goes to the widget that then has the focus.
    void type(const QString& text, Qt::Key last = Qt::Key_Return) {
        for (const QChar key : text)
            QTest::keyClicks(QApplication::focusWidget(), key);
        press(last);
    }

    void press(const QKeySequence& keys) {
        QTest::keySequence(QApplication::focusWidget(), keys);
        settle();
    }

    void paste(const QString& text) {
        QApplication::clipboard()->setText(text);
        clickCell({0, 0});
        press(QKeySequence::Paste);
        waitUntil([this] { return run() != nullptr || showsProblem(); });
        settle();
    }

    /// Of the output that OpenCV makes with the shown mask.
    double expectedMae() {
        const Mask& shown = workspace().shownFilter()->masks.front();
        cv::Mat output;
        cv::filter2D(source, output, -1, cv::Mat(shown.weights).reshape(1, shown.size.height),
                     {-1, -1}, shown.bias);
        return cv::norm(output, target, cv::NORM_L1) / static_cast<double>(target.total());
    }
    bool scoresFollow() { return std::abs(label("mae").toDouble() / expectedMae() - 1) < 0.01; }
};

} // namespace

class MaskPanelTest : public QObject {
    Q_OBJECT

private slots:
    void aTypedWeightAndBiasChangeTheOutputAndCanBeUndone() {
        MaskFixture app;
        app.trainExactly();
        const Mask trained = app.shownMask();
        const QImage output = app.picture("output");

        app.clickCell({1, 0});
        app.press(Qt::Key_Right);
        app.type("-1/4");
        Mask edited = trained;
        edited.weights[2] = -0.25;
        QVERIFY(app.shownMask() == edited);
        QCOMPARE(app.run()->name, "Edited");
        QVERIFY(app.scoresFollow());
        QCOMPARE_GT(difference(app.picture("output"), output), 50);

        QTest::mouseClick(&app.find<QLineEdit>("biasField"), Qt::LeftButton);
        app.set("biasField", "40,5");
        app.settle();
        QCOMPARE(app.shownMask().bias, 40.5);
        QVERIFY(app.scoresFollow());

        app.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(app.shownMask() == edited);
        app.click("undoEdit");
        app.settle();
        QVERIFY(app.shownMask() == trained);
        QCOMPARE(difference(app.picture("output"), output), 0);
        QCOMPARE(app.workspace().runs().all().size(), 1U);
        app.press(Qt::CTRL | Qt::SHIFT | Qt::Key_Z);
        QVERIFY(app.shownMask() == edited);

        app.clickCell({0, 0});
        app.type("1");
        QVERIFY(!app.button("redoEdit").isEnabled());
    }

    void anUnfinishedOrFaultyEntryChangesNothing() {
        MaskFixture app;
        app.trainExactly();
        const Mask trained = app.shownMask();
        QTest::mouseDClick(&app.heatMap(), Qt::LeftButton, {},
                           app.heatMap().cellRect({2, 1}).center());
        QCOMPARE_LT(std::abs(app.find<QLineEdit>("weightField").text().toDouble() + 0.15), 0.005);
        app.press(Qt::Key_Return);
        app.type("7", Qt::Key_Escape);
        app.type("7up");
        VERIFY_CONTAINS(app.message(), "'7up' is not a number");
        app.paste("1 1\n1 1");
        VERIFY_CONTAINS(app.message(), "an even number");
        QVERIFY(app.shownMask() == trained);
        QVERIFY(!app.run()->edited);
    }

    void aPastedMatrixIsNamedAndItsResponseShown() {
        MaskFixture app;
        app.paste("1");
        VERIFY_CONTAINS(app.message(), "First open a source and a target");
        app.loadPair();
        app.paste("Blur\r\n1/16;1/8;0,0625\r\n1/8;0,25;1/8\r\n1/16;1/8;1/16\r\n");
        QVERIFY(app.scoresFollow());
        QTRY_COMPARE(app.label("knownFilter"), "Gaussian, sigma 0.85");
        QCOMPARE(app.label("maskTraits"), "radially symmetric  ·  separable");
        QCOMPARE(app.label("maskSummary"), "3 × 3  ·  sum 1.000");

        auto& tabs = app.find<QTabBar>("maskViews");
        QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(1).center());
        auto& view = app.find<ui::ResponseView>();
        QVERIFY(view.isVisible());
        const auto readingAt = [&](QPoint position) {
            QTest::mouseMove(app.window().windowHandle(), view.mapTo(&app.window(), position));
            return view.reading();
        };
        QCOMPARE(readingAt(view.mapRect().topRight()), "at x 0.500, y -0.500: gain 0");
        QCOMPARE(readingAt(view.profileRect().topLeft()), "at 0.000: gain 1.00 (1.00 to 1.00)");

        QApplication::clipboard()->setText("[1 2 0; 0 3 0; 0 5 -4]");
        app.click("pasteMask");
        QTRY_COMPARE(app.label("knownFilter"), "Close to no well-known filter");
        QCOMPARE(view.response().profile.front().mean, 7);
    }

    void anIntegerMaskTakesWholeNumbersAndIsCopiedWithItsDivisor() {
        MaskFixture app;
        app.loadPair();
        app.paste("# divisor: 8\n# bias: 4\n2,7,-1");
        app.clickCell({0, 0});
        app.type("2.5");
        VERIFY_CONTAINS(app.message(), "whole numbers");
        app.type("3");
        const Filter edited = app.run()->filter;
        QVERIFY((edited.masks.front() == Mask{{3, 1}, {0.375, 0.875, -0.125}, 0.5}));

        app.press(QKeySequence::Copy);
        const QString copied = QApplication::clipboard()->text();
        QVERIFY(copied.endsWith("\n3,7,-1\n"));
        app.paste("# divisor: 2\n1");
        app.paste(copied);
        QVERIFY(app.run()->filter == edited);
    }

    void onlyThePickedMaskIsEdited() {
        MaskFixture app(openCpu, CV_8UC3);
        app.workspace().editFilter({.masks = std::vector(3, Mask{.weights = {1}}),
                                    .source = nominalRange(Depth::UInt8),
                                    .target = nominalRange(Depth::UInt8),
                                    .colour = ColourModel::PerChannel});
        QTest::keyClick(&app.find<QComboBox>("maskPicker"), Qt::Key_End);
        app.paste("1 2 3");
        QVERIFY((app.run()->filter.masks[0].weights == std::vector{0.0, 1.0, 0.0}));
        QVERIFY((app.run()->filter.masks[2].weights == std::vector{1.0, 2.0, 3.0}));
    }

    void trainingGoesOnFromALargerPastedMask() {
        MaskFixture app;
        app.trainExactly();
        app.paste("0 0 0 0 0\n0 0 0 0 0\n0 0 1 0 0\n0 0 0 0 0\n0 0 0 0 0");
        const Filter pasted = app.run()->filter;
        app.click("continue");
        app.settle();
        QVERIFY(app.run()->from == pasted);
        QCOMPARE(app.shownMask().size.width, 5);
        QCOMPARE_LT(app.distanceFromTruth(app.shownMask()), 0.005);

        app.trigger("undoEdit");
        QVERIFY(app.run()->filter == pasted);
        app.trigger("undoEdit");
        QCOMPARE(app.shownMask().size.width, 3);
        QCOMPARE(app.find<QComboBox>("size").currentText(), "3");
    }

    void aRunThatGoesOnIsNotEdited() {
        MaskFixture app;
        app.loadPair();
        app.trainEndlessly();
        QApplication::clipboard()->setText("1");
        app.click("pasteMask");
        VERIFY_CONTAINS(app.message(), "Stop the run");
        QVERIFY(!app.run()->edited);
    }
};

EVOFILTER_TEST(MaskPanelTest)

} // namespace evofilter::test

#include "mask_panel_test.moc"

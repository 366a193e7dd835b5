// Programs in the window: the form, the formula and its tree, the front, and projects.
#include "core/apply/apply.h"
#include "core/program/formula.h"
#include "tests/support/suites.h"
#include "tests/ui/project_fixture.h"
#include "ui/evolution/front_view.h"
#include "ui/evolution/population_view.h"
#include "ui/launch.h"
#include "ui/program/formula_field.h"
#include "ui/program/tree_view.h"
#include "ui/runs/command_line.h"
#include "ui/runs/run_look.h"
#include "ui/settings/settings_form.h"
#include "ui/support/text.h"

#include <QClipboard>
#include <QGraphicsItem>
#include <QSlider>

namespace evofilter::test {
namespace {

/// Its target is the source's morphological gradient, which is `max3 - min3`.
class ProgramFixture : public ProjectFixture {
public:
    ProgramFixture() {
        cv::morphologyEx(source, target, cv::MORPH_GRADIENT, cv::Mat());
        targetFile = write("target.png", target);
        loadPair();
        set("model", "program");
        set("population", "64");
    }

    ui::FormulaField& formula() { return find<ui::FormulaField>(); }
    ui::TreeView& tree() { return find<ui::TreeView>(); }
    ui::FrontView& front() { return find<ui::FrontView>(); }
    Settings form() { return find<ui::SettingsForm>().read().value_or(Settings{}); }
    Program shown() { return run() != nullptr ? workspace().shownFilter()->program : Program(); }

    /// Without the window statistics no program is exact, so the front has several.
    void trainAFront() {
        set("terminals", "neighbours,constants");
        trainBriefly();
    }

    void type(const QString& text) {
        formula().setFocus();
        formula().selectAll();
        QTest::keyClicks(&formula(), text);
    }

    void enter(const QString& text) {
        type(text);
        QTest::keyClick(&formula(), Qt::Key_Return);
        waitUntil([&] { return shown() == parseFormula(text.toStdString()); });
        settle();
    }

    bool panelShows(const Program& program) {
        return formula().isVisible() && tree().program() == program &&
               formula().toPlainText() == ui::toQt(formatFormula(program));
    }

    double maeOf(const Filter& filter) {
        return cv::norm(applyFilter(filter, image(ui::Role::Source)).planes[0], target,
                        cv::NORM_L1) /
               static_cast<double>(target.total());
    }
};

QString bushyFormula(int depth) {
    return depth == 1 ? "median5[1,-1]" : QString("max(%1, %1)").arg(bushyFormula(depth - 1));
}

} // namespace

class ProgramsTest : public QObject {
    Q_OBJECT

private slots:
    void theFormFollowsTheModelAndKeepsWhatWasChanged() {
        ProgramFixture app;
        Settings expected = defaultsFor(ModelKind::Programs);
        expected.start = Start::Mixed;
        expected.ga.population = 64;
        QVERIFY(app.form() == expected);
        QVERIFY(app.formula().isVisible() && app.front().isVisible());
        QVERIFY(!app.find<ui::PopulationView>().isVisible());

        app.set("nodes", "many");
        app.set("model", "mask");
        QVERIFY((app.form() == Settings{.start = Start::Mixed, .ga = {.population = 64}}));
        QVERIFY(app.find<ui::HeatMap>().isVisible() && !app.front().isVisible());
    }

    void aTypedFormulaNeedsNoRunAndCanBeUndone() {
        ProgramFixture app;
        app.enter("MAX3-min3");
        QVERIFY(app.panelShows(parseFormula("max3 - min3")));
        QCOMPARE(app.label("psnr"), "exact");
        QCOMPARE(app.label("programSummary"), "3 nodes  ·  depth 2  ·  reads 3 × 3");
        const QImage exact = app.picture("output");

        app.enter("p * 0.5 + 0.1");
        QCOMPARE_GT(difference(app.picture("output"), exact), 50);
        app.press("Ctrl+Z");
        app.settle();
        QCOMPARE(app.formula().toPlainText(), "max3 - min3");
        QCOMPARE(difference(app.picture("output"), exact), 0);
        app.click("redoEdit");
        app.click("copyFormula");
        QCOMPARE(QApplication::clipboard()->text(), "p * 0.5 + 0.1");
        QCOMPARE(app.runs().size(), 1U);
    }

    void aFaultIsNamedAtOnceAndChangesNothing() {
        ProgramFixture app;
        app.enter("max3");
        app.type("min(p, mode3)");
        VERIFY_CONTAINS(app.label("formulaProblem"), "'mode3' at character 8");
        QCOMPARE(app.formula().extraSelections().front().cursor.selectionStart(), 7);
        QTest::keyClick(&app.formula(), Qt::Key_Return);
        QCOMPARE(app.formula().toPlainText(), "min(p, mode3)");
        QTest::keyClick(&app.formula(), Qt::Key_Escape);
        QVERIFY(app.panelShows(parseFormula("max3")) && app.shown() == parseFormula("max3"));
        QVERIFY(!app.find<QLabel>("formulaProblem").isVisible());
    }

    void aFormulaTurnsColourIntoAGreyTarget() {
        ProgramFixture app;
        cv::Mat colour;
        cv::merge(std::vector{app.source, app.target, app.source}, colour);
        app.sourceFile = app.write("colour.png", colour);
        app.loadPair();
        app.enter("green");
        QCOMPARE(app.label("psnr"), "exact");
        QCOMPARE(applyFilter(app.run()->filter, app.image(ui::Role::Source)).channels(), 1);
    }

    void continueTakesAProgramWhateverTheFormSays() {
        ProgramFixture app;
        app.enter("max3 - min3");
        app.set("model", "mask");
        app.set("generations", "2");
        app.click("continue");
        app.settle();
        QCOMPARE(app.run()->settings.model, ModelKind::Programs);
        QCOMPARE(app.label("psnr"), "exact");
        VERIFY_CONTAINS(ui::toQt(ui::commandLineFor(*app.run()).text), "--model program");
    }

    void aMaskBecomesTheLinearOfAProgram() {
        ProgramFixture app;
        app.set("model", "mask");
        app.trainBriefly();
        const std::vector<Mask> masks = app.run()->filter.masks;
        const QImage output = app.picture("output");
        app.press("Ctrl+Shift+F");
        app.settle();
        QVERIFY(app.panelShows(parseFormula("linear")) && app.formula().hasFocus());
        QCOMPARE_LE(difference(app.picture("output"), output), 1);
        app.click("continue");
        app.settle();
        QVERIFY(app.run()->filter.masks == masks && app.panelShows(app.shown()));
        QVERIFY(ui::varyingSettings(app.workspace().runs()).empty());
    }

    void aPickedProgramIsShownScoredAndExported() {
        ProgramFixture app;
        app.trainAFront();
        const Front front = app.front().front();
        const FilterFile best = app.run()->file();
        QVERIFY(front.size() > 2 && front == app.run()->result.value_or(Result{}).front);

        QTest::mouseClick(&app.front().canvas(), Qt::LeftButton, {}, app.front().placeOf(0));
        QVERIFY(app.panelShows(front[0].program));
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Right);
        app.settle();
        const FilterFile picked = app.run()->file();
        QVERIFY(app.panelShows(front[1].program) && picked.filter.program == front[1].program);
        const double mae = picked.scores.value_or(Scores{}).mae;
        QCOMPARE_LT(std::abs(mae - app.maeOf(picked.filter)), 1e-4);
        QCOMPARE(app.label("mae"), ui::formatValue(mae));

        QTest::keyClick(&app.front(), Qt::Key_Return);
        QVERIFY(app.run()->file() == best);
    }

    void aPickedProgramIsWhatOtherImagesGet() {
        ProgramFixture app;
        app.trainAFront();
        QTest::keyClick(&app.front(), Qt::Key_Home);
        const cv::Mat expected =
            applyFilter(app.run()->filter, app.image(ui::Role::Source)).planes[0];
        QDir().mkpath(app.path("in"));
        const QString other = app.write("in/a.png", app.source);

        app.choose("apply", "Another image");
        app.answerDialog(other);
        waitUntil([&] { return app.button("saveTrial").isEnabled(); });
        QCOMPARE(difference(app.find<QLabel>("trialAfter").pixmap().toImage(),
                            QImage(app.write("expected.png", expected))),
                 0);

        app.choose("apply", "A folder");
        app.find<QLineEdit>("batchInputs").setText(app.path("in"));
        app.click("runBatch");
        waitUntil([&] { return app.button("runBatch").isEnabled(); });
        const std::string written = app.path("in/filtered/a.png").toStdString();
        QVERIFY(samePixels(cv::imread(written, cv::IMREAD_UNCHANGED), expected));
    }

    void anOpenedProgramBringsItsModel() {
        ProgramFixture app;
        app.enter("max3 - min3");
        saveFilterFile(ui::toPath(app.path("gradient.json")), app.run()->file());
        app.set("model", "mask");
        app.drop("source", {app.path("gradient.json")});
        app.settle();
        QCOMPARE(app.run()->name, "gradient.json");
        QCOMPARE(app.form().model, ModelKind::Programs);
        QCOMPARE(app.label("psnr"), "exact");
    }

    void aPickOutlastsTheRun() {
        ProgramFixture app;
        app.set("terminals", "neighbours,constants");
        app.click("fullSpeed");
        app.trainEndlessly();
        waitUntil([&] { return app.front().front().front().program != app.shown(); });
        QVERIFY(app.formula().isReadOnly() && app.panelShows(app.shown()));
        const Program smallest = app.front().front().front().program;
        QTest::keyClick(&app.front(), Qt::Key_Home);
        waitUntil([&, then = app.generation()] { return app.generation() > then; });
        app.click("stop");
        app.settle();
        QVERIFY(app.panelShows(smallest) && app.run()->file().filter.program == smallest);
        QVERIFY(app.run()->scores().has_value());
    }

    void aProjectKeepsTheTimelineTheFrontAndThePick() {
        ProgramFixture app;
        app.trainAFront();
        const FilterFile best = app.run()->file();
        app.saveAs(app.path("p.evoproj"));
        QTest::keyClick(&app.front(), Qt::Key_Home);
        app.settle();
        QVERIFY(app.document().unsaved());
        app.press("Ctrl+S");
        app.settleProject();
        const ui::Run before = *app.run();

        ProjectFixture again;
        again.open(app.path("p.evoproj"));
        QVERIFY(again.run()->file() == before.file() && before.file() != best);
        QVERIFY(again.find<ui::FrontView>().front() == before.population.front);
        QVERIFY(again.find<ui::SettingsForm>().read() == before.settings);
        for (int place = 0; const auto& snapshot : before.snapshots) {
            again.find<QSlider>("generationSlider").setValue(place++);
            QVERIFY(again.find<ui::TreeView>().program() == snapshot->filter.program);
            QVERIFY(again.find<ui::FrontView>().front() == snapshot->population.front);
        }
        QTest::keyClick(&again.find<QSlider>("generationSlider"), Qt::Key_End);
        QTest::keyClick(&again.find<ui::FrontView>(), Qt::Key_Return);
        QVERIFY(again.run()->file() == best);
    }

    void everyTreeFitsWithoutOverlaps_data() {
        QTest::addColumn<QString>("formula");
        QTest::newRow("one") << "p";
        QTest::newRow("uneven") << "select(p[3,3] > abs(dev7), 0.123456, min(p, red) / median3)";
        QTest::newRow("widest") << bushyFormula(8);
        QTest::newRow("deepest") << "p" + QString(" + 1").repeated(127);
    }
    void everyTreeFitsWithoutOverlaps() {
        QFETCH(const QString, formula);
        ProgramFixture app;
        const Program program = parseFormula(formula.toStdString());
        ui::TreeView& tree = app.tree();
        tree.setProgram(program);
        for (std::size_t node = 0; node < program.size(); ++node)
            QVERIFY(tree.viewport()->rect().contains(tree.placeOf(node).center()));
        QTest::keyClick(&tree, Qt::Key_Return);
        for (std::size_t node = 0; node < program.size(); ++node)
            for (std::size_t other = 0; other < node; ++other)
                QVERIFY(!tree.placeOf(node).intersects(tree.placeOf(other)));
    }

    void aTerminalIsExplained() {
        ProgramFixture app;
        app.enter("median5[1,-1] + p");
        const QGraphicsItem* item = app.tree().itemAt(app.tree().placeOf(0).center());
        VERIFY_CONTAINS(item->topLevelItem()->toolTip(),
                        "median of the 5 × 5 window around the pixel 1 to the right and 1 up");
    }

    void theCommandLineRefusesAnotherModelsFlag() {
        QVERIFY_THROWS_EXCEPTION(UsageError, ui::parseLaunch({"evofilter", "--nodes", "9"}));
        QVERIFY_THROWS_EXCEPTION(
            UsageError, ui::parseLaunch({"evofilter", "--example", "despeckle", "--separable"}));
        const ui::Launch launch =
            ui::parseLaunch({"evofilter", "--model", "program", "--nodes", "9"});
        WindowDriver app(openCpu, launch.settings);
        QVERIFY(app.find<ui::FormulaField>().isVisible());
        QCOMPARE(app.find<QLineEdit>("nodes").text(), "9");
    }
};

EVOFILTER_TEST(ProgramsTest)

} // namespace evofilter::test

#include "programs_test.moc"

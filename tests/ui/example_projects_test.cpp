// An example is a project of its own, apart from the user's pairs and settings.
#include "core/examples/examples.h"
#include "tests/support/suites.h"
#include "tests/ui/label_fixture.h"
#include "ui/launch.h"
#include "ui/settings/settings_form.h"
#include "ui/support/text.h"

namespace evofilter::test {
namespace {

using ui::Role;

void chooseExample(WindowDriver& app, const Example& chosen) {
    app.choose("examples", ui::toQt(chosen.title));
    app.settle();
}

} // namespace

class ExampleProjectsTest : public QObject {
    Q_OBJECT

private slots:
    void unsavedWorkIsAskedAboutAndLeftBehind() {
        LabelFixture app;
        const Example& blur = example("blur");
        app.paintBothAndTrain();
        app.saveAs(app.path("mine.evoproj"));
        app.paint({70, 30});
        chooseExample(app, blur);
        VERIFY_CONTAINS(app.question(), "Save the changes to mine");
        app.answer("keepWorking");
        app.settleProject();
        QCOMPARE(app.labelAt({70, 30}), 2);

        chooseExample(app, blur);
        app.answer("saveWork");
        app.settleProject();
        QCOMPARE(app.workspace().pair().example(), &blur);
        QCOMPARE(app.document().name(), "Untitled");
        QVERIFY(app.runs().empty() && !app.document().unsaved());
        QVERIFY(!app.workspace().history().canUndo() && !app.labelling().active());
        QVERIFY(app.find<ui::SettingsForm>().read() == blur.settings);

        app.open(app.path("mine.evoproj"));
        QCOMPARE(app.labelAt({70, 30}), 2);
    }

    void eachHasItsOwnSettingsOnTheUsersMachine() {
        WindowDriver app(openCpu, {{"model", "labels"}, {"engine", "cpu"}});
        app.set("threads", "1");
        for (const Example& each : examples()) {
            app.set("seed", "42");
            chooseExample(app, each);
            QCOMPARE(app.question(), "");
            Settings expected = each.settings;
            expected.engine = {.choice = EngineChoice::Cpu, .threads = 1};
            QVERIFY2(app.find<ui::SettingsForm>().read() == expected, each.name.data());
            QCOMPARE(app.workspace().pair().entries().size(), 1 + each.more().size());
        }
    }

    void theUsersImagesTakeThePlaceOfAllItsPairs() {
        WindowFixture app;
        const Example& streets = example("streets");
        auto& form = app.find<ui::SettingsForm>();
        chooseExample(app, streets);
        app.trigger("addPair");
        app.drop("source", {app.sourceFile});
        app.settle();
        VERIFY_CONTAINS(app.message(), "The example has made way");
        QCOMPARE(app.workspace().pair().entries().size(), 1U);
        QVERIFY(samePixels(app.image(Role::Source).planes[0], app.source));
        QVERIFY(app.image(Role::Target).empty());
        QVERIFY(form.read() == Settings{.start = Start::Mixed});

        app.trigger("undoEdit");
        QCOMPARE(app.workspace().pair().pairs().size(), 6U);
        QVERIFY(form.read() == streets.settings);
    }

    void oneThatTheUserHasPaintedOnStays() {
        WindowFixture app;
        chooseExample(app, example("mosaic"));
        app.workspace().pair().addStroke({.label = Label{{1, 1, 1}}, .points = {{5, 5}}});
        app.trigger("addPair");
        app.drop("source", {app.sourceFile});
        app.settle();
        QCOMPARE(app.workspace().pair().entries().size(), 2U);
        QCOMPARE(app.workspace().pair().entries().front().strokes().size(), 1U);
    }

    void aFilterOnTheCommandLineIsOpenedOnIt() {
        WindowFixture app;
        QFile mask(app.path("mask.csv"));
        QVERIFY(mask.open(QFile::WriteOnly) && mask.write("1,2,1") > 0 && mask.flush());
        ui::parseLaunch({"evofilter", "--example", "blur", "--start", mask.fileName()})
            .loadInto(app.window());
        app.settle();
        QVERIFY(app.workspace().runOnPair() != nullptr);
        QCOMPARE(app.run()->name, "mask.csv");
    }
};

EVOFILTER_TEST(ExampleProjectsTest)

} // namespace evofilter::test

#include "example_projects_test.moc"

// Saving and opening projects, and the questions that guard unsaved work.
#include "core/examples/examples.h"
#include "tests/support/suites.h"
#include "tests/ui/project_fixture.h"
#include "ui/launch.h"
#include "ui/settings/settings_form.h"

#include <QClipboard>

namespace evofilter::test {

using ui::Role;

class ProjectsTest : public QObject {
    Q_OBJECT

private slots:
    void everythingComesBackFromAMovedFolder() {
        ProjectFixture first;
        first.loadPair();
        first.workspace().pair().editRegions(
            [](auto& regions) { regions.push_back({{4, 6, 70, 50}}); });
        first.settle();
        first.set("size", "3");
        first.trainBriefly();
        first.set("loss", "mae");
        first.trainBriefly();
        first.workspace().runs().select(first.runs().front().id);
        first.set("seed", "77");
        QVERIFY(first.document().unsaved());
        first.saveAs(first.path("blur 1.2"));
        QVERIFY(!first.window().isWindowModified());
        VERIFY_CONTAINS(first.window().windowTitle(), "blur 1.2");

        ProjectFixture second;
        QVERIFY(QDir().rename(first.path({}), second.path("moved")));
        second.open(second.path("moved/blur 1.2.evoproj"));
        QVERIFY(samePixels(second.image(Role::Target).planes[0], first.target));
        QCOMPARE(cv::countNonZero(second.workspace().pair().pairs()[0].weight), 70 * 50);
        QVERIFY(second.find<ui::SettingsForm>().read() == first.find<ui::SettingsForm>().read());
        QCOMPARE(second.runs().size(), 2U);
        QCOMPARE(second.workspace().runOnPair(), &second.runs().front());
        for (const std::size_t i : {0U, 1U}) {
            const ui::Run& saved = first.runs()[i];
            const ui::Run& back = second.runs()[i];
            QCOMPARE(back.name, saved.name);
            QVERIFY(back.file() == saved.file());
            QVERIFY(back.settings == saved.settings);
            QCOMPARE(back.history.points().size(), saved.history.points().size());
            QCOMPARE(back.history.points()[3].meanLoss, saved.history.points()[3].meanLoss);
            QCOMPARE(back.snapshots.size(), saved.snapshots.size());
            QVERIFY(back.snapshots[3]->filter == saved.snapshots[3]->filter);
        }
        QVERIFY(second.window().close());
    }

    void pastedImagesAndExamplesAreKept() {
        ProjectFixture first;
        const ui::ImageRecipe builtIn{.example = "blur"};
        first.workspace().pair().restore(
            {{builtIn, builtIn}, {.source = {.path = first.targetFile}}});
        first.settle();
        first.workspace().pair().select(1);
        QApplication::clipboard()->setImage(QImage(first.sourceFile));
        first.workspace().pair().paste(Role::Source);
        first.settle();
        first.saveAs(first.path("a.evoproj"));

        ProjectFixture second;
        QVERIFY(second.drop("target", {first.path("a.evoproj")}));
        second.settleProject();
        second.saveAs(second.path("b.evoproj"));
        QVERIFY(QDir(first.path("a-images")).removeRecursively());

        ui::parseLaunch({"evofilter", second.path("b.evoproj"), "--seed", "5"})
            .loadInto(first.window());
        first.settleProject();
        QCOMPARE(first.document().name(), "b");
        const auto& entries = first.workspace().pair().entries();
        QCOMPARE(entries.size(), 2U);
        QCOMPARE(entries[0].loaded(Role::Target).example, &examples().front());
        QVERIFY(samePixels(entries[1].pair().source.planes[0], first.source));
        QCOMPARE(first.find<QLineEdit>("seed").text(), "5");
    }

    void locatingOneImageFindsThoseThatMovedWithIt() {
        ProjectFixture first;
        first.loadPair();
        first.trainBriefly();
        first.saveAs(first.path("a.evoproj"));
        QDir folder(first.path({}));
        QVERIFY(folder.mkdir("new") && folder.rename("source.png", "new/renamed.png") &&
                folder.rename("target.png", "new/target.png"));

        ProjectFixture second;
        second.open(first.path("a.evoproj"));
        VERIFY_CONTAINS(second.question(), "source.png");
        second.answer("locateImage");
        second.answerDialog(first.path("new/renamed.png"));
        second.settleProject();
        QVERIFY(samePixels(second.image(Role::Target).planes[0], first.target));
        QVERIFY(second.workspace().runOnPair() != nullptr);
        QVERIFY(second.document().unsaved());

        ProjectFixture third;
        third.open(first.path("a.evoproj"));
        third.answer("leaveOutImages");
        third.settleProject();
        QVERIFY(third.image(Role::Source).empty());
        QVERIFY(third.run()->filter == first.run()->filter);
    }

    void closingAsksFirst() {
        ProjectFixture app;
        app.loadPair();
        app.trainEndlessly();
        QVERIFY(!app.window().close());
        app.answer("keepWorking");
        QVERIFY(app.window().isVisible());
        QVERIFY(app.phase() == ui::Phase::Evolving);

        QVERIFY(!app.window().close());
        app.answer("saveWork");
        app.answerDialog(app.path("a.evoproj"));
        waitUntil([&] { return !app.window().isVisible(); });
        ProjectFixture next;
        next.open(app.path("a.evoproj"));
        VERIFY_CONTAINS(next.message(), "Stopped at generation");
    }

    void aFailedSaveKeepsTheWindowOpen() {
        ProjectFixture app;
        app.loadPair();
        QDir().mkdir(app.path("gone"));
        app.saveAs(app.path("gone/a.evoproj"));
        QVERIFY(QDir(app.path("gone")).removeRecursively());
        app.set("seed", "9");
        QVERIFY(!app.window().close());
        app.answer("saveWork");
        app.settleProject();
        QVERIFY(app.showsProblem());
        QVERIFY(app.window().isVisible() && app.document().unsaved());
    }

    void aNewProjectAsksAndThenEndsTheRun() {
        ProjectFixture app;
        app.loadPair();
        app.trainEndlessly();
        app.press("Ctrl+Shift+N");
        app.answer("discardWork");
        app.settleProject();
        QVERIFY(app.runs().empty() && app.image(Role::Source).empty());
        QVERIFY(app.find<ui::SettingsForm>().read() == Settings{.start = Start::Mixed});
        QVERIFY(!app.document().unsaved());
    }

    void aProjectThatCannotBeOpenedChangesNothing() {
        ProjectFixture app;
        app.loadPair();
        app.trainBriefly();
        app.saveAs(app.path("a.evoproj"));
        QFile file(app.path("b.evoproj"));
        QVERIFY(file.open(QFile::WriteOnly));
        file.write(R"({"format": "evofilter-project", "version": 1,
                       "pairs": [{"source": {"file": "a.evoproj"}}]})");
        file.close();
        app.open(file.fileName());
        QVERIFY(app.showsProblem());
        QCOMPARE(app.document().name(), "a");
        QVERIFY(app.workspace().runOnPair() != nullptr);
    }
};

EVOFILTER_TEST(ProjectsTest)

} // namespace evofilter::test

#include "projects_test.moc"

// What outlives a window: unsaved work after a kill, recent projects and the layout.
#include "tests/support/suites.h"
#include "tests/ui/project_fixture.h"
#include "ui/project/profile.h"
#include "ui/support/theme.h"

#include <QDirIterator>
#include <QProcess>
#include <QSplitter>

namespace evofilter::test {
namespace {

class ProfiledWindow : public ProjectFixture {
public:
    explicit ProfiledWindow(const QString& folder) : profile_(window(), folder) {
        profile_.offerRecovery();
    }

private:
    ui::Profile profile_;
};

bool holdsWork(const QString& folder) {
    return QDirIterator(folder, {"work.evoproj"}, QDir::Files, QDirIterator::Subdirectories)
        .hasNext();
}

} // namespace

class ProfileTest : public QObject {
    Q_OBJECT

private slots:
    void aKilledRunIsOfferedBackButALiveOneIsNot() {
        // This program runs again as the window to be killed.
        if (const QString folder = qEnvironmentVariable("PROFILE_TO_CRASH"); !folder.isEmpty()) {
            ProfiledWindow doomed(folder);
            QMimeData pasted;
            pasted.setImageData(QImage(doomed.targetFile));
            doomed.drop("source", {doomed.sourceFile});
            doomed.drop("target", pasted);
            doomed.settle();
            doomed.trainEndlessly();
            waitUntil([] { return false; });
        }
        const QTemporaryDir folder;
        QProcess child;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("PROFILE_TO_CRASH", folder.path());
        environment.insert("TMPDIR", folder.path());
        child.setProcessEnvironment(environment);
        child.start(QApplication::applicationFilePath(),
                    {"profile_test", QTest::currentTestFunction()});
        waitUntil([&] {
            QDirIterator work(folder.path(), {"work.evoproj"}, QDir::Files,
                              QDirIterator::Subdirectories);
            QFile file(work.next());
            return file.exists() && file.open(QFile::ReadOnly) && file.readAll().contains("curve");
        });
        QCOMPARE(ProfiledWindow(folder.path()).question(), "");
        child.kill();
        QVERIFY(child.waitForFinished());
        QCOMPARE(child.exitStatus(), QProcess::CrashExit);

        ProfiledWindow(folder.path()).answer("restoreLater");
        {
            ProfiledWindow app(folder.path());
            QCOMPARE(ProfiledWindow(folder.path()).question(), "");
            app.answer("restoreWork");
            app.settleProject();
            QVERIFY(app.workspace().runOnPair() != nullptr && app.generation() > 0);
            QVERIFY(samePixels(app.image(ui::Role::Target).planes[0], app.target));
            QCOMPARE(app.find<QLineEdit>("patience").text(), "0");
            QVERIFY(holdsWork(folder.path()));
            QVERIFY(!app.window().close());
            app.answer("discardWork");
            waitUntil([&] { return !app.window().isVisible(); });
        }
        QVERIFY(QDir(folder.filePath("recovery")).isEmpty());
    }

    void savedWorkIsNotOfferedAndIsListedAsRecent() {
        const QTemporaryDir folder;
        ProfiledWindow first(folder.path());
        first.loadPair();
        waitUntil([&] { return holdsWork(folder.path()); });
        first.saveAs(first.path("a.evoproj"));
        waitUntil([&] { return !holdsWork(folder.path()); });

        ProfiledWindow second(folder.path());
        second.find<QAction>("recentProject").trigger();
        second.settleProject();
        QCOMPARE(second.document().path(), first.path("a.evoproj"));
    }

    void theLayoutAndTheThemeAreRemembered() {
        const QTemporaryDir folder;
        ui::applyTheme(ui::Theme::Light);
        QByteArray layout;
        {
            ProfiledWindow first(folder.path());
            first.click("Advanced");
            first.press("Ctrl+Shift+T");
            first.find<QSplitter>().setSizes({400, 600, 400});
            layout = first.find<QSplitter>().saveState();
            QVERIFY(first.window().close());
        }
        ui::applyTheme(ui::Theme::Light);
        ProfiledWindow second(folder.path());
        QVERIFY(ui::themeIsDark());
        QVERIFY(second.button("Advanced").isChecked());
        QCOMPARE(second.find<QSplitter>().saveState(), layout);
    }

    void cleanupTestCase() { ui::applyTheme(); }
};

EVOFILTER_TEST(ProfileTest)

} // namespace evofilter::test

#include "profile_test.moc"

// Taking the filter to another image and to a folder.
#include "core/base/files.h"
#include "tests/support/suites.h"
#include "tests/ui/window_fixture.h"
#include "ui/apply/batch_dialog.h"
#include "ui/apply/trial_dialog.h"
#include "ui/support/text.h"

#include <QPlainTextEdit>

namespace evofilter::test {
namespace {

struct TrainedWindow : WindowFixture {
    TrainedWindow() {
        loadPair();
        trainAtFullSpeed();
    }

    template <typename Dialog>
    QString messageOf() {
        return find<Dialog>().template findChild<ui::MessageBar*>()->text();
    }

    void startBatch(int images, const cv::Mat& pixels, const QString& results = {}) {
        QDir().mkpath(path("in"));
        for (int image = 0; image < images; ++image)
            write(QString("in/%1.bmp").arg(image), pixels);
        choose("apply", "A folder");
        find<QLineEdit>("batchInputs").setText(path("in"));
        find<QLineEdit>("batchOutputs").setText(results);
        click("runBatch");
    }

    void awaitBatch() {
        waitUntil([this] { return button("runBatch").isEnabled(); });
    }

    double errorOf(const QString& name) const {
        return cv::norm(cv::imread(path(name).toStdString(), cv::IMREAD_UNCHANGED), target,
                        cv::NORM_INF);
    }
};

} // namespace

class ApplyingTest : public QObject {
    Q_OBJECT

private slots:
    void needsAFilter() {
        WindowFixture app;
        QVERIFY(!app.button("apply").isEnabled());
    }

    void anotherImageIsShownAndSavedButNeverOverwritten() {
        TrainedWindow app;
        const QString other = app.write("other.png", app.source);
        app.choose("apply", "Another image");
        app.answerDialog(other);
        waitUntil([&] { return app.button("saveTrial").isEnabled(); });
        QCOMPARE_LE(
            difference(app.find<QLabel>("trialAfter").pixmap().toImage(), QImage(app.targetFile)),
            1);

        app.click("saveTrial");
        app.answerDialog(app.path("result"));
        waitUntil([&] { return app.messageOf<ui::TrialDialog>().startsWith("Saved"); });
        QCOMPARE_LE(app.errorOf("result.png"), 1.0);

        ui::Saver saver;
        QString problem;
        connect(&saver, &ui::Saver::failed, [&](const QString& message) { problem = message; });
        saver.saveOutput(app.run()->filter, app.image(ui::Role::Source), app.sourceFile);
        waitUntil([&] { return !problem.isEmpty(); });
        VERIFY_CONTAINS(problem, "would be overwritten");
    }

    void oneBadFileDoesNotStopAFolder() {
        TrainedWindow app;
        QDir().mkpath(app.path("in"));
        writeFile(ui::toPath(app.path("in/1-broken.png")), "not a picture");
        app.startBatch(3, app.source);
        app.awaitBatch();
        VERIFY_CONTAINS(app.messageOf<ui::BatchDialog>(), "Wrote 3 of 4. 1 failed");
        VERIFY_CONTAINS(app.find<QPlainTextEdit>("batchLog").toPlainText(), "1-broken.png");
        QCOMPARE_LE(app.errorOf("in/filtered/2.bmp"), 1.0);
    }

    void aFolderIsNotFilteredOntoItself() {
        TrainedWindow app;
        app.startBatch(2, app.target, app.path("in"));
        app.awaitBatch();
        VERIFY_CONTAINS(app.messageOf<ui::BatchDialog>(), "would be overwritten");
        QCOMPARE(app.errorOf("in/0.bmp"), 0.0);
    }

    void stoppingKeepsWhatIsWritten() {
        TrainedWindow app;
        app.startBatch(400, app.source, app.path("v1.2"));
        app.click("stopBatch");
        app.awaitBatch();
        const auto written = QDir(app.path("v1.2")).entryList(QDir::Files).size();
        VERIFY_CONTAINS(app.messageOf<ui::BatchDialog>(), QString("Wrote %1 of 400.").arg(written));
        QCOMPARE_LT(written, 400);
    }
};

EVOFILTER_TEST(ApplyingTest)

} // namespace evofilter::test

#include "applying_test.moc"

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

        for (const QString& input : {other, app.targetFile}) {
            const std::string bytes = readFile(ui::toPath(input));
            app.click("saveTrial");
            app.answerDialog(input.chopped(4));
            app.answer("replaceFile");
            waitUntil([&] { return app.messageOf<ui::TrialDialog>().contains(input); });
            VERIFY_CONTAINS(app.messageOf<ui::TrialDialog>(), "would be overwritten");
            QCOMPARE(readFile(ui::toPath(input)), bytes);
        }
    }

    void resultsReplaceFilesOnlyWhenTheUserSaysSo_data() {
        QTest::addColumn<QString>("answer");
        QTest::addColumn<QString>("summary");
        QTest::newRow("cancel") << "cancelBatch" << "Nothing has been written.";
        QTest::newRow("skip") << "skipExisting" << "Wrote 2 of 2.";
        QTest::newRow("overwrite") << "overwriteExisting" << "Wrote 3 of 3.";
    }
    void resultsReplaceFilesOnlyWhenTheUserSaysSo() {
        QFETCH(const QString, answer);
        QFETCH(const QString, summary);
        TrainedWindow app;
        QDir().mkpath(app.path("out"));
        app.write("out/1.bmp", app.source);
        const double errorOfTheOldFile = app.errorOf("out/1.bmp");
        app.startBatch(3, app.source, app.path("out"));
        app.awaitBatch();
        VERIFY_CONTAINS(app.question(), "would replace a file");
        QCOMPARE(QDir(app.path("out")).entryList(QDir::Files), QStringList{"1.bmp"});

        app.answer(answer);
        app.awaitBatch();
        QCOMPARE(app.messageOf<ui::BatchDialog>(), summary);
        QCOMPARE(QDir(app.path("out")).entryList(QDir::Files).size(),
                 answer == "cancelBatch" ? 1 : 3);
        if (answer == "overwriteExisting")
            QCOMPARE_LE(app.errorOf("out/1.bmp"), 1.0);
        else
            QCOMPARE(app.errorOf("out/1.bmp"), errorOfTheOldFile);
        QCOMPARE(app.find<QPlainTextEdit>("batchLog").toPlainText().contains("1.bmp"),
                 answer == "skipExisting");
    }

    void aFolderNeverReplacesAnImageOfTheProject() {
        TrainedWindow app;
        QDir().mkpath(app.path("in"));
        app.write("in/target.png", app.target);
        app.startBatch(1, app.source, app.path({}));
        app.awaitBatch();
        VERIFY_CONTAINS(app.messageOf<ui::BatchDialog>(), "target.png' is an input");
        QCOMPARE(app.errorOf("target.png"), 0.0);
        QVERIFY(app.question().isEmpty() && !QFile::exists(app.path("0.bmp")));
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

// evofilter-cli train, from its flags to the file that it saves.
#include "app/cli/train.h"
#include "core/base/files.h"
#include "core/filter/filter_file.h"
#include "core/formats/image_file.h"
#include "tests/app/workspace.h"
#include "tests/support/suites.h"
#include "tests/support/tampered_engine.h"

#include <QRegularExpression>
#include <opencv2/core.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

namespace evofilter::test {
namespace {

constexpr const char* train3 = "train source.png target.png --size 3 --engine cpu ";
constexpr const char* endless = "-o f.json --json --patience 0 --generations 2000000000";

/// A terminal of the test's own, for a program to write to.
class Terminal {
public:
    Terminal() : descriptor_(posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)) {
        unlockpt(descriptor_);
    }
    ~Terminal() { close(descriptor_); }

    void attach(QProcess& process) const {
        auto environment = QProcessEnvironment::systemEnvironment();
        environment.insert("TERM", "xterm");
        process.setProcessEnvironment(environment);
        process.setStandardErrorFile(ptsname(descriptor_));
    }

    const QByteArray& shown() {
        std::array<char, 4096> buffer{};
        for (ssize_t count = 0; (count = read(descriptor_, buffer.data(), buffer.size())) > 0;)
            shown_.append(buffer.data(), count);
        return shown_;
    }

private:
    int descriptor_;
    QByteArray shown_;
};

/// Scores like the CPU for a few calls, and then fails like a GPU.
std::shared_ptr<Engine> failingEngine() {
    return std::make_shared<TamperedEngine>(
        "failing", [callsLeft = 10](std::span<double>, TileRange, const std::stop_token&) mutable {
            if (--callsLeft < 0)
                throw Error("The GPU failed.");
        });
}

} // namespace

class TrainCommandTest : public QObject {
    Q_OBJECT

private slots:
    void recoversAndPrintsTheMask() {
        const Workspace folder;
        const Outcome outcome = folder.run(QString(train3) + "-o f.json");
        VERIFY_STATUS(outcome, 0);
        QVERIFY(folder.weightError("f.json") < 0.005);
        VERIFY_CONTAINS(outcome.output,
                        QRegularExpression(R"(\n +-0\.3\d{3} +0\.1\d{3} +-?0\.00\d\d\n)"));
        VERIFY_CONTAINS(outcome.output, "PSNR");
        VERIFY_CONTAINS(outcome.output, "f.json");
        QVERIFY(!outcome.messages.contains('\r'));
    }

    void reportsJsonThatAgreesWithApply() {
        const Workspace folder;
        const Outcome outcome = folder.run(
            QString(train3) + "-o f.json --json --start random --generations 7 --seed 5");
        VERIFY_STATUS(outcome, 0);
        const QJsonObject report = outcome.json();
        QCOMPARE(report["generations"].toInt(), 7);
        QCOMPARE(report["engine"].toString(), "cpu");
        QVERIFY(report["seconds"].toDouble() > 0);
        QVERIFY(report["search_loss"].toDouble() < report["start_loss"].toDouble());
        QCOMPARE(loadFilterFile(folder / "f.json").settings.at("seed"), "5");

        QCOMPARE(folder.run("apply f.json source.png -o output.png").status, 0);
        const cv::Mat output = readImage(folder / "output.png").planes[0];
        const cv::Mat target = readImage(folder / "target.png").planes[0];
        QVERIFY(std::abs(report["loss"].toDouble() -
                         cv::norm(output, target, cv::NORM_L1) / target.total()) < 1e-4);
        QVERIFY(std::abs(report["psnr"].toDouble() - cv::PSNR(output, target)) < 1e-3);
    }

    void reportsTheChosenLoss() {
        const Workspace folder;
        const QString train = QString(train3) + "-o f.json --start random --generations 2 ";
        const QJsonObject mse = folder.run(train + "--json --loss mse").json();
        QCOMPARE(mse["loss"].toDouble(), std::pow(mse["rmse"].toDouble(), 2));
        QVERIFY(mse["mae"].toDouble() > 0 && mse["ssim"].isNull());
        const QJsonObject ssim = folder.run(train + "--json --loss ssim").json();
        QVERIFY(ssim["ssim"].toDouble() > 0);
        QCOMPARE(ssim["loss"].toDouble(), 1 - ssim["ssim"].toDouble());
    }

    void anExactMatchHasNoPsnr() {
        const QJsonObject report =
            Workspace().run("train source.png source.png -o f.json --json").json();
        QVERIFY(report["psnr"].isNull());
        QCOMPARE(report["loss"].toDouble(-1), 0);
    }

    void learnsFromEveryPair() {
        const Workspace folder;
        const Image flat{.planes = {cv::Mat1b(9, 9, 100)}};
        writeImage(folder / "flat.png", flat);
        writeImage(folder / "flat target.png", filteredByOpenCv(flat));
        const Outcome outcome = folder.run(
            R"(train flat.png "flat target.png" source.png target.png --size 3 -o f.json)");
        VERIFY_STATUS(outcome, 0);
        QVERIFY(folder.weightError("f.json") < 0.005);
    }

    void standardOutputGetsTheFilterAlone() {
        const Outcome outcome = Workspace().run(QString(train3) + "-o -");
        QCOMPARE(parseFilterFile(outcome.output.toStdString(), "").filter.masks[0].size.width, 3);
    }

    void savesWhenInterrupted_data() {
        QTest::addColumn<int>("number");
        QTest::newRow("Ctrl-C") << SIGINT;
        QTest::newRow("kill") << SIGTERM;
    }

    void savesWhenInterrupted() {
        QFETCH(int, number);
        const Workspace folder;
        Terminal terminal;
        QProcess process;
        terminal.attach(process);
        folder.start(process, QString(train3) + endless);
        QTRY_VERIFY_WITH_TIMEOUT(terminal.shown().contains("---] generation"), 60'000);
        QVERIFY(process.processId() > 0);
        kill(static_cast<pid_t>(process.processId()), number);
        const Outcome outcome = outcomeOf(process);
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.json()["ending"].toString(), "stopped");
        QVERIFY(folder.weightError("f.json") < 0.005);
    }

    void printsTheFilterIfItCannotBeSaved() {
        const Workspace folder;
        Terminal terminal;
        QProcess process;
        terminal.attach(process);
        folder.start(process, QString(train3) + endless);
        QTRY_VERIFY_WITH_TIMEOUT(terminal.shown().contains("generation"), 60'000);
        std::filesystem::create_directory(folder / "f.json");
        process.terminate();
        const Outcome outcome = outcomeOf(process);
        QCOMPARE(outcome.status, 1);
        writeFile(folder / "printed.json", outcome.output.toStdString());
        QVERIFY(folder.weightError("printed.json") < 0.005);
    }

    void savesWhenTheEngineFails() {
        const Workspace folder;
        const cli::TrainOptions options{.inputs = {{folder / "source.png", folder / "target.png"}},
                                        .output = folder / "f.json",
                                        .settings = {.size = {3, 3}, .patience = 0}};
        const auto open = [](const EngineSettings&) { return OpenedEngine{failingEngine()}; };
        QCOMPARE(cli::train(options, open, {}), cli::Exit::Failure);
        QVERIFY(folder.weightError("f.json") < 0.005);
    }

    void refuses_data() {
        const auto row = refusalTable();
        row("source.png target.png", 2, "--output is required");
        row("source.png -o true.json", 2, "'source.png' has no target");
        row("source.png target.png -o true.json --size 4", 2, "'size' must be auto, an odd number");
        row("source.png target.png -o true.json --seed -1", 2, "'seed' must be");
        row("source.png target.png -o true.json --elites 300", 2, "less than 'population'");
        row("source.png target.png -o true.json --colour", 2, "--colour");
        row("source.png target.png -o ./target.png", 2, "is an input");
        row("source.png target.png -o mask.csv", 2, "'export'");
        row("source.png gone.png -o true.json", 1, "'gone.png': No such file");
        row("source.png small.png -o true.json", 1, "96 x 64.*7 x 5");
        row("source.png gone.png -o nowhere/f.json", 1,
            "'nowhere/f.json': its folder does not exist");
    }

    void refuses() {
        QFETCH(QString, arguments);
        QFETCH(int, status);
        QFETCH(QString, message);
        const Workspace folder;
        writeImage(folder / "small.png", noiseImage({7, 5}, 1, Depth::UInt8));
        const Outcome outcome = folder.run("train " + arguments);
        VERIFY_STATUS(outcome, status);
        VERIFY_CONTAINS(outcome.messages, QRegularExpression(message));
        QCOMPARE(outcome.output, "");
        QCOMPARE(folder.weightError("true.json"), 0);
        QCOMPARE(folder.entries(), 4);
    }
};

EVOFILTER_TEST(TrainCommandTest)

} // namespace evofilter::test

#include "train_command_test.moc"

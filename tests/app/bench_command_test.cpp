// evofilter-cli bench, and the settings that choose an engine.
#include "tests/app/workspace.h"
#include "tests/support/suites.h"

#include <QJsonArray>

#include <csignal>

namespace evofilter::test {
namespace {

constexpr const char* tiny = "bench --seconds 0 --image 70x33 ";
constexpr const char* train = "train source.png target.png --size 3 -o f.json --json ";

} // namespace

class BenchCommandTest : public QObject {
    Q_OBJECT

private slots:
    void jsonHasEveryField() {
        const Outcome outcome = Workspace().run(
            QString(tiny) + "--size 3x13 --population 6,9 --channels 3 --depth uint16 --engine cpu "
                            "--method sbm --threads 1 --json");
        VERIFY_STATUS(outcome, 0);
        const QJsonArray results = outcome.json()["results"].toArray();
        QCOMPARE(results.size(), 2);
        QJsonObject last = results.last().toObject();
        QCOMPARE(last.take("seconds").toDouble() * last.take("evaluations_per_second").toDouble(),
                 70.0 * 33 * 3 * 9);
        QVERIFY(last.take("error").toDouble(1) < 1e-5);
        QVERIFY(last.take("timed_candidates").toInt() >= 1);
        QVERIFY(last.take("device").toString().endsWith("1 thread)"));
        const QJsonObject rest{{"width", 70},       {"height", 33},    {"mask_width", 3},
                               {"mask_height", 13}, {"population", 9}, {"channels", 3},
                               {"depth", "uint16"}, {"loss", "mae"},   {"engine", "cpu"},
                               {"method", "sbm"},   {"threads", 1},    {"speed_up", {}}};
        QCOMPARE(last, rest);
    }

    void tableComparesWithTheBaseline() {
        const Outcome outcome = Workspace().run(QString(tiny) + "--size 3 --population 4");
        VERIFY_STATUS(outcome, 0);
        const QStringList lines = outcome.output.split('\n');
        VERIFY_CONTAINS(lines.value(1).simplified(), "70x33 3x3 4 sequential 1 thread");
        QCOMPARE(lines.value(1).indexOf("1.00x") + 5, lines[0].indexOf("Speed-up") + 8);
        VERIFY_CONTAINS(lines.value(2), " sbm ");
    }

    void timesPrograms() {
        const Outcome outcome =
            Workspace().run(QString(tiny) + "--model program --engine cpu --json");
        VERIFY_STATUS(outcome, 0);
        const QJsonArray results = outcome.json()["results"].toArray();
        QStringList methods;
        for (const QJsonValue result : results) {
            methods.append(result["method"].toString());
            QCOMPARE(result["nodes_per_second"].toDouble() * result["seconds"].toDouble(),
                     70.0 * 33 * 1024 * result["nodes"].toDouble());
        }
        QCOMPARE(methods.join(' '), "sequential opencv sbm generations");
        QVERIFY(results[3]["kernel_nodes_per_second"].toDouble() > 0);
    }

    void timesApply() {
        const QJsonObject json = Workspace().run(QString(tiny) + "--task apply --json").json();
        QCOMPARE(json["task"].toString(), "apply");
        QCOMPARE(json["results"].toArray().size(), 5);
        QVERIFY(json["results"][0]["seconds"].toDouble() > 0);
    }

    void keepsWhatIsDoneWhenInterrupted() {
        const Workspace folder;
        QProcess process;
        folder.start(process, "bench --image 8,4096 --size 63 --population 2 --seconds 0 "
                              "--method sequential");
        QTRY_VERIFY_WITH_TIMEOUT(process.peek(4096).contains("sequential"), 60'000);
        QVERIFY(process.processId() > 0);
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        const Outcome outcome = outcomeOf(process);
        VERIFY_STATUS(outcome, 1);
        VERIFY_CONTAINS(outcome.messages, "Stopped after 1 of 2");
        VERIFY_CONTAINS(outcome.output, "8x8");
    }

    void refusesWhatCannotRun() {
        const Workspace folder;
        const auto refuses = [&](const QString& arguments, int status, const char* why) {
            const Outcome outcome = folder.run(arguments);
            VERIFY_STATUS(outcome, status);
            VERIFY_CONTAINS(outcome.messages, why);
            QCOMPARE(outcome.output, "");
        };
        refuses("bench --image 20000", 2, "268435456 pixels");
        refuses(QString(train) + "--engine cuda --method sequential", 2, "runs on the CPU");
        const bool hasGpu = folder.run("engines --json").json()["engines"][1]["available"].toBool();
        for (const QString command : {tiny, train}) {
            refuses(command + "--engine cpu --method dm", 2, "'dm' needs a GPU");
            refuses(command + "--gpu 63", 1, "evofilter-cli: ");
            if (!hasGpu)
                refuses(command + "--method bbm", 1, "'bbm' needs a GPU");
        }
    }

    void trainsWithTheMethodAndThreadsThatItNames() {
        const Workspace folder;
        const auto device = [&](const char* flags) {
            return folder.run(QString(train) + flags).json()["device"].toString();
        };
        VERIFY_CONTAINS(device("--engine cpu --method sbm --threads 1"), "1 thread), method sbm");
        QCOMPARE(device("--method sequential --generations 3"), "CPU (sequential)");
        QVERIFY(folder.weightError("f.json") < 0.05);
    }
};

EVOFILTER_TEST(BenchCommandTest)

} // namespace evofilter::test

#include "bench_command_test.moc"

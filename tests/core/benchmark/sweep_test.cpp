// Benchmark sweeps: what they run, what they report, and that they catch a wrong engine.
#include "core/benchmark/results.h"
#include "core/benchmark/sweep_options.h"
#include "core/cpu/cpu_engine.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"
#include "tests/support/tampered_engine.h"

#include <thread>

namespace evofilter::test {
namespace {

OpenedEngine openWithoutGpu(const EngineSettings& settings) {
    if (settings.choice == EngineChoice::Cuda)
        throw Error("There is no GPU.");
    return {.engine =
                settings.method == Method::Sequential ? makeSequentialEngine() : makeCpuEngine(),
            .hardware = "CPU, small"};
}

/// The options change a tiny sweep.
std::vector<Measurement> measure(SweepOptions options, const EngineOpener& open = openWithoutGpu) {
    options.insert({{"image", "150x40"}, {"seconds", "0"}});
    const Sweep sweep = parseSweep(options);
    std::vector<Measurement> results;
    runSweep(sweep, openLineup(sweep.task, options, open),
             [&](const Measurement& result) { results.push_back(result); });
    return results;
}

Measurement measureTampered(const Tamper& tamper, const char* model = "mask") {
    return measure({{"model", model}, {"method", "auto"}, {"population", "12"}},
                   [&](const EngineSettings&) {
                       return OpenedEngine{std::make_shared<TamperedEngine>("cpu", tamper)};
                   })
        .front();
}

} // namespace

class SweepTest : public QObject {
    Q_OBJECT

private slots:
    void timesSsimOnWholeWindows() {
        const auto results = measure({{"loss", "ssim"}, {"population", "7"}, {"engine", "cpu"}});
        QCOMPARE(results.size(), 2);
        QCOMPARE(results.back().workload.evaluations(), 7 * 140 * 30);
        QVERIFY(results.back().timing.error < 1e-5);
        QVERIFY_THROWS_EXCEPTION(UsageError, measure({{"loss", "ssim"}, {"image", "10x40"}}));
    }

    void timesEveryCombinationWithTheBaselineFirst() {
        const auto results = measure({{"size", "3, 1X5,3"},
                                      {"population", "4"},
                                      {"channels", "1,3"},
                                      {"depth", "uint8,uint16,float32"},
                                      {"method", "sbm,sequential"}});
        QCOMPARE(results.size(), 2 * 2 * 3 * 2);
        for (std::size_t i = 0; i < results.size(); i += 2) {
            QCOMPARE(results[i].contender.method, Method::Sequential);
            QVERIFY(results[i].workload == results[i + 1].workload);
            QCOMPARE(results[i + 1].speedUp,
                     results[i].timing.seconds / results[i + 1].timing.seconds);
            QVERIFY(results[i + 1].timing.error < 1e-5);
        }
        const Measurement& last = results.back();
        QVERIFY(last.workload == (Workload{{150, 40}, {1, 5}, 4, 3, Depth::Float32}));
        QCOMPARE(last.evaluationsPerSecond() * last.timing.seconds, 150.0 * 40 * 4 * 3);
    }

    void timesProgramsBesideOpenCv() {
        for (const char* loss : {"mae", "mse"}) {
            const auto results = measure({{"model", "program"},
                                          {"loss", loss},
                                          {"size", "3,7x1"},
                                          {"population", "8"},
                                          {"channels", "3"},
                                          {"depth", "uint8,uint16,float32"},
                                          {"method", "sbm,opencv"}});
            QCOMPARE(results.size(), 12);
            for (std::size_t i = 0; i < results.size(); i += 2) {
                const Timing& peer = results[i].timing;
                const Timing& ours = results[i + 1].timing;
                QCOMPARE(results[i].contender.trial, Trial::OpenCv);
                QVERIFY(peer.error < 1e-5 && ours.error < 1e-5);
                QVERIFY(std::abs(ours.nodes / (150 * 40 * 3 * 8) - 44) <= 1);
                QCOMPARE(results[i + 1].overOpenCv, ours.nodesPerSecond() / peer.nodesPerSecond());
            }
        }
    }

    void countsTheNodesOfWholeGenerations() {
        const auto results =
            measure({{"model", "program"}, {"loss", "ssim"}, {"population", "64"}});
        QCOMPARE(results.size(), 3);
        const Measurement& last = results.back();
        QCOMPARE(last.contender.trial, Trial::Generations);
        QCOMPARE(std::fmod(last.timing.nodes, 140 * 30), 0);
        QVERIFY(last.timing.nodes > last.workload.evaluations());
        QVERIFY(last.timing.kernelNodesPerSecond > 0);
    }

    void allIsWhatCanRun() {
        const Lineup lineup = openLineup(Task::Score, {}, openWithoutGpu);
        QCOMPARE(lineup.contenders.size(), 2);
        VERIFY_CONTAINS(QString::fromStdString(lineup.note), "There is no GPU.");
        QCOMPARE(errorOf([] { measure({{"engine", "cuda"}}); }), "There is no GPU.");

        const auto openAny = [](const EngineSettings& settings) {
            return OpenedEngine{std::make_shared<TamperedEngine>(
                settings.choice == EngineChoice::Cuda ? "cuda" : "cpu")};
        };
        QCOMPARE(openLineup(Task::Score, {}, openAny).contenders.size(), 6);
        QCOMPARE(openLineup(Task::Score, {{"model", "program"}}, openAny).contenders.size(), 8);
        const SweepOptions onGpu{{"engine", "cuda"}, {"threads", "1,2"}};
        QCOMPARE(openLineup(Task::Score, onGpu, openAny).contenders.size(), 5);
    }

    void catchesWrongSums() {
        for (const Tamper& tamper : std::vector<Tamper>{
                 [](std::span<double> sums, TileRange, auto&) { sums.back() *= 1.01; },
                 [](std::span<double> sums, TileRange, auto&) { sums.front() = std::nan(""); },
                 [](std::span<double> sums, TileRange tiles, auto&) { sums[0] /= tiles.count; }})
            for (const char* model : {"mask", "program"})
                VERIFY_CONTAINS(errorOf([&] { measureTampered(tamper, model); }),
                                "away from the reference");
    }

    void scalesUpTheTimeOfASlowCpuEngine() {
        const Measurement result = measureTampered([](std::span<double> sums, TileRange, auto&) {
            std::this_thread::sleep_for(std::chrono::milliseconds(60) * sums.size());
        });
        QCOMPARE(result.timing.timedCandidates, 1);
        QVERIFY(result.timing.seconds >= 12 * 0.06);
        QCOMPARE(resultColumns(Task::Score, ModelKind::Masks).back().cell(result), "scaled from 1");
    }

    void appliesAtEveryDepthAndShape() {
        const auto results = measure({{"task", "apply"},
                                      {"image", "1,150x40"},
                                      {"size", "3x13"},
                                      {"channels", "3"},
                                      {"depth", "uint8,uint16,float32"}});
        QCOMPARE(results.size(), 6);
        for (const Measurement& result : results) {
            QCOMPARE(result.workload.population, 1);
            QVERIFY(result.timing.seconds > 0 && result.timing.error < 1e-5);
        }
    }

    void writesCsv() {
        const Measurement result{.contender = {makeCpuEngine(), "CPU, small", Method::SubImages},
                                 .timing = {.seconds = 0.5, .timedCandidates = 64, .error = 0.25}};
        QCOMPARE(
            formatResultsCsv({&result, 1}),
            "width,height,mask_width,mask_height,population,channels,depth,loss,engine,device,"
            "method,threads,seconds,evaluations_per_second,speed_up,error,timed_candidates\n"
            R"(512,512,5,5,256,1,"uint8","mae","cpu","CPU, small","sbm",,0.5,134217728.0,,0.25,64)"
            "\n");
    }

    void refusesAValue() {
        const std::vector<std::pair<std::string, std::string>> wrong{
            {"image", "0"},      {"image", "16385"},      {"image", "65536x65536"},
            {"image", "512,"},   {"size", "5,4"},         {"population", "65537"},
            {"channels", "2"},   {"depth", "int8"},       {"method", "fast"},
            {"engine", "gpu"},   {"gpu", "0,1"},          {"threads", "-1"},
            {"seconds", "nan"},  {"task", "score,apply"}, {"model", "tree"},
            {"method", "opencv"}};
        for (const auto& option : wrong)
            VERIFY_CONTAINS(errorOf<UsageError>([&] { measure({option}); }),
                            QString::fromStdString("'" + option.first + "' must be"));
        for (const auto& option : SweepOptions{{"method", "dm"}, {"size", "9"}})
            VERIFY_CONTAINS(errorOf<UsageError>([&] { measure({{"model", "program"}, option}); }),
                            "program");
        VERIFY_CONTAINS(errorOf<UsageError>([] { measure({{"task", "apply"}, {"method", "dm"}}); }),
                        "takes no");
    }
};

EVOFILTER_TEST(SweepTest)

} // namespace evofilter::test

#include "sweep_test.moc"

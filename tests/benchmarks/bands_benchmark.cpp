// Times the virtual dimension of a cube that is in memory: bands-benchmark CUBE cpu|cuda
#include "app/engines.h"
#include "core/base/names.h"
#include "core/benchmark/harness.h"
#include "core/formats/image_file.h"
#include "core/learn/spectral_stage.h"

#include <fmt/core.h>

#include <ctime>

int main(int argc, char** argv) try {
    using namespace evofilter;
    if (argc != 3)
        throw std::invalid_argument("Usage: bands-benchmark CUBE cpu|cuda");
    const Image cube = readImage(argv[1]);
    const auto engine = openEngine({.choice = fromName<EngineChoice>(argv[2]).value()}).engine;

    const ChannelOptions options;
    BandStatistics statistics;
    int dimension = 0;
    int calls = 0;
    const auto test = [&] {
        dimension =
            virtualDimension(eigenvalueTest(statistics, options.estimator, options.falseAlarm));
    };
    const auto estimate = [&] {
        statistics = measureBands({&cube, 1}, *engine, {});
        test();
        ++calls;
    };
    const double first = secondsOf(estimate);
    const std::clock_t start = std::clock();
    const double seconds = medianSeconds(0.2, estimate);
    const double cpuSeconds = 1.0 * (std::clock() - start) / CLOCKS_PER_SEC / (calls - 1);
    fmt::print(R"({{"dimension": {}, "seconds": {}, "cpu_seconds": {}, "first": {}, "test": {}}})"
               "\n",
               dimension, seconds, cpuSeconds, first, medianSeconds(0, test));
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}

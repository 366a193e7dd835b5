// Runs a benchmark sweep off the GUI thread, and collects its measurements as they come.
#include "ui/model/benchmark_runner.h"

namespace evofilter::ui {

BenchmarkRunner::BenchmarkRunner(EngineOpener opener) : opener_(std::move(opener)) {}

BenchmarkRunner::~BenchmarkRunner() {
    stop();
}

void BenchmarkRunner::checkGpu(int gpu) {
    jobs_.add(
        [this, gpu](const std::stop_token&) {
            return failureOf([&] { opener_({.choice = EngineChoice::Cuda, .gpu = gpu}); });
        },
        [this](const QString& problem) { emit gpuChecked(problem); });
}

void BenchmarkRunner::start(const Sweep& sweep, const std::vector<Entrant>& methods) {
    if (running_)
        return;
    running_ = true;
    results_.clear();
    total_ = static_cast<int>(sweep.workloads().size() * methods.size());
    stop_ = {};
    const auto report = [this](const Measurement& result) {
        jobs_.post([this, result] { add(result); });
    };
    const auto work = [this, sweep, methods, report, stop = stop_.get_token()] {
        Lineup lineup;
        for (const Entrant& method : methods)
            lineup.add(method, opener_);
        runSweep(sweep, lineup, report, stop);
    };
    jobs_.add([work](const std::stop_token&) { return failureOf(work); },
              [this](const QString& failure) { finish(failure); });
    emit changed();
}

void BenchmarkRunner::add(const Measurement& result) {
    results_.push_back(result);
    emit changed();
}

void BenchmarkRunner::finish(const QString& failure) {
    running_ = false;
    emit changed();
    if (!failure.isEmpty())
        emit failed(failure);
}

} // namespace evofilter::ui

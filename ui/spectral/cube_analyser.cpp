// Measures a cube's bands and tests its dimension, off the GUI thread.
#include "ui/spectral/cube_analyser.h"

#include "core/cpu/cpu_engine.h"
#include "core/learn/spectral_stage.h"

namespace evofilter::ui {

CubeAnalyser::CubeAnalyser() {
    connect(&jobs_, &JobQueue::failed, this, [this](const QString& message) {
        failure_ = message;
        emit changed();
    });
}

void CubeAnalyser::setCube(const Image& cube) {
    if (cube.size() == cube_.size() &&
        std::ranges::equal(cube.planes, cube_.planes, {}, &cv::Mat::data, &cv::Mat::data))
        return;
    cube_ = cube;
    statistics_.reset();
    test_.clear();
    failure_.clear();
    jobs_.cancel();
    if (!cube.empty())
        jobs_.add(
            [cube](const std::stop_token& stop) {
                return std::make_shared<const BandStatistics>(
                    measureBands({&cube, 1}, *makeCpuEngine(), stop));
            },
            [this](const std::shared_ptr<const BandStatistics>& statistics) {
                statistics_ = statistics;
                startTest();
            });
    emit changed();
}

void CubeAnalyser::setOptions(const ChannelOptions& options) {
    if (std::exchange(options_, options) != options && statistics_)
        startTest();
}

void CubeAnalyser::startTest() {
    test_.clear();
    jobs_.cancel();
    jobs_.add(
        [statistics = statistics_, options = options_](const std::stop_token&) {
            return eigenvalueTest(*statistics, options.estimator, options.falseAlarm);
        },
        [this](const std::vector<EigenvaluePair>& test) {
            test_ = test;
            emit changed();
        });
    emit changed();
}

} // namespace evofilter::ui

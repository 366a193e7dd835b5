// How the Benchmark dialog names and colours the methods, and what it can vary.
#include "ui/benchmark/series.h"

#include "core/base/names.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"

#include <QObject>

namespace evofilter::ui {
namespace {

Series seriesOf(const EngineSettings& settings) {
    const auto series = [&](const QString& title, const QString& help, const QColor& colour) {
        return Series{settings, toQt(nameOf(settings.choice)) + '-' + toQt(nameOf(settings.method)),
                      title, help, &colour};
    };
    if (settings.method == Method::Sequential)
        return series(QObject::tr("Sequential, CPU"),
                      QObject::tr("The baseline: one thread, one pixel at a time"), colours::muted);
    if (settings.choice == EngineChoice::Cpu)
        return series(QObject::tr("Sub-images, CPU"),
                      QObject::tr("Tiles that stay in the cache, on the vector units"),
                      colours::meanCurve);
    if (settings.method == Method::Direct)
        return series(QObject::tr("Direct (dm)"),
                      QObject::tr("One launch for each candidate, a thread for each pixel"),
                      colours::coral);
    if (settings.method == Method::PopulationBased)
        return series(QObject::tr("Population-based (pbm)"),
                      QObject::tr("One launch for all candidates"), colours::baselineCurve);
    if (settings.method == Method::BlockBased)
        return series(QObject::tr("Block-based (bbm)"),
                      QObject::tr("A block of threads for each candidate"), colours::orchid);
    return series(QObject::tr("Sub-images (sbm)"),
                  QObject::tr("A block of threads for each tile, which all candidates share"),
                  colours::accent);
}

QString sides(int width, int height) {
    return QStringLiteral("%1×%2").arg(width).arg(height);
}

} // namespace

bool Series::holds(const Measurement& result) const {
    return result.contender.method == settings.method &&
           result.contender.engine->name() == nameOf(settings.choice);
}

const std::vector<Series>& allSeries() {
    static const std::vector<Series> table = [] {
        std::vector<Series> all;
        std::ranges::transform(everyMethod(), std::back_inserter(all), seriesOf);
        return all;
    }();
    return table;
}

const std::vector<Variable>& allVariables() {
    using Load = const Workload&;
    static const std::vector<Variable> table{
        {"image", QObject::tr("Image size"), "128, 256, 512, 1024, 2048", "512",
         [](Load load) -> double { return load.image.area(); },
         [](Load load) { return sides(load.image.width, load.image.height); }},
        {"size", QObject::tr("Mask size"), "3, 5, 7, 11, 15", "5",
         [](Load load) -> double { return load.mask.taps(); },
         [](Load load) { return sides(load.mask.width, load.mask.height); }},
        {"population", QObject::tr("Population"), "16, 64, 256, 1024", "256",
         [](Load load) -> double { return load.population; },
         [](Load load) { return formatCount(load.population); }}};
    return table;
}

} // namespace evofilter::ui

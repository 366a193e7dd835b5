// How the Benchmark dialog names and colours the methods, and what it can vary.
#include "ui/benchmark/series.h"

#include "core/base/names.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"

#include <QObject>

namespace evofilter::ui {
namespace {

Series seriesOf(const Entrant& entrant, ModelKind model) {
    const EngineSettings& settings = entrant.settings;
    const bool programs = model == ModelKind::Programs;
    const auto series = [&](const QString& title, const QString& help, const QColor& colour) {
        return Series{entrant,
                      toQt(nameOf(settings.choice)) + '-' +
                          toQt(methodName(settings.method, entrant.trial)),
                      title, help, &colour};
    };
    if (entrant.trial == Trial::OpenCv)
        return series(QObject::tr("OpenCV, CPU"),
                      QObject::tr("The peer: a whole-image operation for each node"),
                      colours::coral);
    if (entrant.trial == Trial::Generations) {
        const QString help = QObject::tr("Breeding and scoring in a real run; the dashed curve");
        return settings.choice == EngineChoice::Cpu
                   ? series(QObject::tr("Whole generations, CPU"), help, colours::meanCurve)
                   : series(QObject::tr("Whole generations, GPU"), help, colours::accent);
    }
    if (settings.method == Method::Sequential)
        return series(QObject::tr("Sequential, CPU"),
                      QObject::tr("The baseline: one thread, one pixel at a time"), colours::muted);
    if (settings.choice == EngineChoice::Cpu)
        return series(QObject::tr("Sub-images, CPU"),
                      QObject::tr("Tiles that stay in the cache, on the vector units"),
                      colours::meanCurve);
    const QString published = QObject::tr("A scheme of Robilliard, Marion and Fonlupt (2009)");
    if (programs && settings.method == Method::PopulationBased)
        return series(QObject::tr("A program per thread (pbm)"), published, colours::baselineCurve);
    if (programs && settings.method == Method::BlockBased)
        return series(QObject::tr("A program per block (bbm)"), published, colours::orchid);
    if (programs)
        return series(QObject::tr("A program per warp (sbm)"),
                      QObject::tr("The tuned interpreter, on tiles that all programs share"),
                      colours::accent);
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

std::vector<Series> seriesFor(ModelKind model) {
    std::vector<Series> all;
    for (const Entrant& entrant : everyMethod(model))
        all.push_back(seriesOf(entrant, model));
    return all;
}

std::vector<Variable> variablesFor(ModelKind model) {
    using Load = const Workload&;
    const bool masks = model == ModelKind::Masks;
    return {{"image", QObject::tr("Image size"),
             masks ? "128, 256, 512, 1024, 2048" : "128, 256, 512", "512",
             [](Load load) -> double { return load.image.area(); },
             [](Load load) { return sides(load.image.width, load.image.height); }},
            {"size", masks ? QObject::tr("Mask size") : QObject::tr("Neighbourhood"),
             masks ? "3, 5, 7, 11, 15" : "3, 5, 7", masks ? "5" : "3",
             [](Load load) -> double { return load.mask.taps(); },
             [](Load load) { return sides(load.mask.width, load.mask.height); }},
            {"population", QObject::tr("Population"), "16, 64, 256, 1024", masks ? "256" : "1024",
             [](Load load) -> double { return load.population; },
             [](Load load) { return formatCount(load.population); }}};
}

} // namespace

bool Series::holds(const Measurement& result) const {
    const Contender& contender = result.contender;
    return contender.method == entrant.settings.method && contender.trial == entrant.trial &&
           contender.engine->name() == nameOf(entrant.settings.choice);
}

const std::vector<Series>& allSeries(ModelKind model) {
    static const std::array tables{seriesFor(ModelKind::Masks), seriesFor(ModelKind::Programs)};
    return tables[static_cast<std::size_t>(model)];
}

const std::vector<Variable>& allVariables(ModelKind model) {
    static const std::array tables{variablesFor(ModelKind::Masks),
                                   variablesFor(ModelKind::Programs)};
    return tables[static_cast<std::size_t>(model)];
}

} // namespace evofilter::ui

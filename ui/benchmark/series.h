// How the Benchmark dialog names and colours the methods, and what it can vary.
#pragma once

#include "core/benchmark/sweep.h"

#include <QColor>
#include <QString>

namespace evofilter::ui {

/// One method on one engine: a check box, and a curve in each plot.
struct Series {
    Entrant entrant;
    /// Such as "cuda-dm".
    QString name;
    QString title;
    QString help;
    /// One of the theme's.
    const QColor* colour;

    [[nodiscard]] bool onGpu() const { return entrant.settings.choice == EngineChoice::Cuda; }
    [[nodiscard]] bool holds(const Measurement& result) const;
};

const std::vector<Series>& allSeries(ModelKind model);

/// What can run along the plots' x axis.
struct Variable {
    /// As parseSweep knows it.
    std::string option;
    QString title;
    /// What its field starts with when it varies, and when it does not.
    QString list;
    QString single;
    /// In proportion to the work.
    double (*position)(const Workload&);
    QString (*label)(const Workload&);
};

/// The same options in the same order for either model.
const std::vector<Variable>& allVariables(ModelKind model);

} // namespace evofilter::ui

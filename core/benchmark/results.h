// A sweep's measurements as a table for people, and as JSON or CSV for programs.
#pragma once

#include "core/benchmark/sweep.h"

#include <map>

namespace evofilter {

struct ResultColumn {
    std::string_view title;
    /// In characters: room for the usual values.
    int width;
    bool isNumber;
    std::string (*cell)(const Measurement&);
};

std::vector<ResultColumn> resultColumns(Task task, ModelKind model);

/// What the results ran on, by the name of the engine.
std::map<std::string, std::string> hardwareOf(std::span<const Measurement> results);

/// One object with the list `results`.
std::string formatResultsJson(Task task, std::span<const Measurement> results);

/// The same fields, with a line for each measurement.
std::string formatResultsCsv(std::span<const Measurement> results);

} // namespace evofilter

// A sweep's measurements as a table for people, and as JSON or CSV for programs.
#pragma once

#include "core/benchmark/sweep.h"

namespace evofilter {

struct ResultColumn {
    std::string_view title;
    /// In characters: room for the usual values.
    int width;
    bool isNumber;
    std::string (*cell)(const Measurement&);
};

std::vector<ResultColumn> resultColumns(Task task);

/// Such as "41.2 us", "3.05 ms" or "12.1 s".
std::string formatDuration(double seconds);

/// One object with the list `results`.
std::string formatResultsJson(Task task, std::span<const Measurement> results);

/// The same fields, with a line for each measurement.
std::string formatResultsCsv(std::span<const Measurement> results);

} // namespace evofilter

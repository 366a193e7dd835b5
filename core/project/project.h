// A project: pairs, settings and runs, as plain values.
#pragma once

#include "core/base/array_of.h"
#include "core/learn/population.h"
#include "core/learn/progress.h"
#include "core/pairs/pixel_regions.h"
#include "core/pairs/strokes.h"
#include "core/settings/settings.h"

namespace evofilter {

/// Has a file, an example or pixels; or nothing, in a pair that is not complete.
struct ProjectImage {
    /// Absolute. It ends in any choice in brackets.
    std::string file{};
    /// The built-in pair whose source or target this is.
    std::string example{};
    /// The file is the project's own copy of `pixels`.
    bool pasted = false;
    Image pixels{};
};

struct ProjectPair {
    ProjectImage source{};
    ProjectImage target{};
    /// Only ever a file.
    ProjectImage weights{};
    std::vector<PixelRegion> regions{};
    std::optional<Alignment> alignment{};
    /// Over the target, or in its place.
    std::vector<Stroke> strokes{};
    /// In version 1, the name of a stack stands for its first page.
    bool firstPagesOnly = false;
};

enum class RunKind : std::uint8_t { Trained, Opened, Edited };

constexpr auto names(RunKind /*tag*/) {
    return arrayOf<std::string_view>({"trained", "opened", "edited"});
}

struct ProjectSnapshot {
    int generation = 0;
    /// In place of those of the run's filter.
    std::vector<Mask> masks{};
    double diversity = 0;
    /// For a program, whose masks do not change.
    Program program{};
    Front front{};
};

/// The program of the front that the user prefers to the run's best.
struct ProjectPick {
    FilterFile file{};
    double loss = 0;
};

struct ProjectRun {
    std::string name{};
    RunKind kind = RunKind::Trained;
    bool overlaid = true;
    /// Whether it was trained on the project's pairs as they now are.
    bool onPairs = false;
    /// As they were asked for, with any `auto`.
    Settings settings{};
    std::optional<Filter> from{};
    /// Only a trained run has more than the file. One that was going on counts as stopped.
    Result result{};
    /// How many of the result's notes, from the first, are choices and not warnings.
    std::size_t choices = 0;
    std::vector<Progress> curve{};
    std::vector<ProjectSnapshot> snapshots{};
    Population population{};
    std::optional<ProjectPick> picked{};
};

struct Project {
    std::vector<ProjectPair> pairs{};
    Settings settings{};
    std::vector<ProjectRun> runs{};
    /// An index into the runs, if there are any.
    std::size_t selectedRun = 0;
    /// Those that the user has added, named or coloured.
    std::vector<ClassLook> classes{};
};

} // namespace evofilter

// How a run is told from the others: its colour, and a few words on its settings.
#pragma once

#include "ui/model/run_list.h"

#include <QColor>

namespace evofilter::ui {

/// Of its curve. The selected run has the accent.
QColor colourOf(const Run& run, const RunList& runs);

/// Whether their losses are the same measure, and so can share an axis.
bool comparable(const Run& a, const Run& b);

/// The names of the settings in which the trained runs differ.
std::vector<std::string> varyingSettings(const RunList& runs);

/// Such as "seed 2 · 5×5 · MAE 0.251 · 212 generations", with the `varying` settings first.
QString summaryOf(const Run& run, const std::vector<std::string>& varying);

/// Rich text with its images, its scores and all its settings that are not the defaults.
QString detailsOf(const Run& run, const RunList& runs);

} // namespace evofilter::ui

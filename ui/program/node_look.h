// How the nodes of a program are coloured and explained, in its formula and its tree alike.
#pragma once

#include "core/program/program.h"

#include <QColor>
#include <QStringList>

namespace evofilter::ui {

QColor colourOf(Op op);

/// Shorter than in a formula, for a constant.
QString labelOf(const Node& node);

/// A tooltip that says what the node reads or computes. `channels` names c1, c2 and so on.
QString explanationOf(const Node& node, const QStringList& channels);

/// Such as "1 node" or "17 nodes".
QString formatNodes(std::size_t count);

} // namespace evofilter::ui

// Says in a sentence where the work stands, and what to do next.
#pragma once

#include "ui/widgets/message_bar.h"

namespace evofilter::ui {

class Workspace;

Guidance guidanceFor(Workspace& workspace);

} // namespace evofilter::ui

// The window's command line: `evofilter [SOURCE TARGET | --example NAME] [settings]`.
#pragma once

#include "core/training/typed_settings.h"

#include <QStringList>

namespace evofilter {
struct Example;
}

namespace evofilter::ui {

class PairModel;

struct Launch {
    /// For `--help` and `--version`: what to print in place of opening the window.
    QString reply{};
    /// The source, then the target.
    QStringList files{};
    const Example* example = nullptr;
    TypedSettings settings{};

    void loadInto(PairModel& pair) const;
};

/// `arguments` starts with the program's name. Throws a UsageError.
Launch parseLaunch(const QStringList& arguments);

} // namespace evofilter::ui

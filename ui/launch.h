// The window's command line: `evofilter [SOURCE TARGET ... | PROJECT | --example NAME] [settings]`.
#pragma once

#include "core/settings/typed_settings.h"

#include <QStringList>

namespace evofilter {
struct Example;
}

namespace evofilter::ui {

class MainWindow;

struct Launch {
    /// For `--help` and `--version`: what to print in place of opening the window.
    QString reply{};
    /// A source, its target, the next source, and so on. Two folders stand for their pairs.
    QStringList files{};
    QString project{};
    const Example* example = nullptr;
    TypedSettings settings{};
    /// The filter file after `--start`.
    QString filter{};

    void loadInto(MainWindow& window) const;
};

/// `arguments` starts with the program's name. Throws a UsageError.
Launch parseLaunch(const QStringList& arguments);

} // namespace evofilter::ui

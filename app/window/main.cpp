// The `evofilter` program: opens the window.
#include "app/engines.h"
#include "core/base/error.h"
#include "core/base/memory.h"
#include "ui/launch.h"
#include "ui/main_window.h"
#include "ui/project/profile.h"
#include "ui/support/theme.h"

#include <QApplication>

#include <cstdio>

namespace {

using namespace evofilter;

/// Read before there is a QApplication, so that help and usage errors need no display.
ui::Launch readCommandLine(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return ui::parseLaunch(QCoreApplication::arguments());
}

int run(int argc, char** argv) {
    const ui::Launch launch = readCommandLine(argc, argv);
    if (!launch.reply.isEmpty()) {
        fmt::print("{}", launch.reply.toStdString());
        return 0;
    }
    const QApplication application(argc, argv);
    ui::applyTheme();
    ui::MainWindow window(openEngine, launch.settings);
    ui::Profile profile(window, ui::Profile::userFolder());
    launch.loadInto(window);
    window.show();
    profile.offerRecovery();
    return QApplication::exec();
}

} // namespace

int main(int argc, char** argv) {
    keepFreedMemory();
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        fmt::print(stderr, "evofilter: {}\n", error.what());
        return dynamic_cast<const UsageError*>(&error) != nullptr ? 2 : 1;
    }
}
